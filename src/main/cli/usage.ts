import type { Command } from 'commander';
import { t } from './terminal.ts';

/** Commander words its own help and refusals, in English only. */
const USAGE_IN_CHINESE: [RegExp, string][] = [
  [/^error: unknown command '(.*)'/, '没有命令“$1”。'],
  [/^error: unknown option '(.*)'/, '没有选项 $1。'],
  [/^error: required option '(.*)' not specified/, '缺少必填选项 $1。'],
  [/^error: option '(.*)' argument missing/, '选项 $1 后须跟一个值。'],
  [/^error: missing required argument '(.*)'/, '缺少参数 <$1>。'],
  [
    /^error: too many arguments.* Expected (\d+) arguments? but got \d+: (.*)\./,
    '此命令只接受 $1 个参数，收到的是：$2。含空格的名称请加引号。',
  ],
  [/^error: option '(.*)' argument '(.*)' is invalid\. /, '$1 不能为“$2”。'],
  [/^error: command-argument value '(.*)' is invalid for argument '(.*)'\. /, '<$2> 不能为“$1”。'],
  [/Allowed choices are (.*)\./, '须为以下之一：$1。'],
  [/\(Did you mean (?:one of )?(.*)\?\)/, '是否要用 $1？'],
  [/^Usage: /, '用法：'],
  [/^Arguments:/m, '参数：'],
  [/^Options:/m, '选项：'],
  [/^Commands:/m, '命令：'],
  [/display help for command/g, '显示帮助'],
  [/output the version number/, '显示版本号'],
  [/\bchoices:\s/g, '可选：'],
  [/\bdefault:\s/g, '默认：'],
];

const inChinese = (usage: string): string => USAGE_IN_CHINESE.reduce((words, [en, zh]) => words.replace(en, zh), usage);

/** Puts the help and the usage errors of a command, and of those below it, in the user's language. */
export function translateUsage(command: Command): void {
  const translated = (words: string): string => t(words, inChinese(words));
  command.configureOutput({
    writeOut: (words) => process.stdout.write(translated(words)),
    writeErr: (words) => process.stderr.write(translated(words)),
  });
  for (const below of command.commands) translateUsage(below);
}
