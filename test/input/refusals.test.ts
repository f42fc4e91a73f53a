import { homedir } from 'node:os';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { userPathSchema } from '../../src/main/workspace/userPath.ts';
import { errorOf, failureOf } from '../../src/shared/errors.ts';
import { FIELD_NAMES } from '../../src/shared/fieldNames.ts';
import { nameSchema } from '../../src/shared/schemas.ts';
import { parseInput, requirement } from '../../src/shared/validation.ts';
import { runCli } from '../support/leaflab.ts';
import { scratchFolder } from '../support/scratch.ts';

const schema = z.object({
  name: nameSchema,
  budgetMs: z.number().positive().optional(),
  bins: z.array(z.int().refine((bin) => bin !== 13, requirement('cannot be 13', '不能为 13'))).optional(),
});

function refusalOf(input: object) {
  try {
    parseInput(schema, input, FIELD_NAMES);
  } catch (error) {
    return errorOf(structuredClone(failureOf(error)));
  }
}

test.each([
  [{}, 'name', 'The name must be filled in.', '名称不能为空。'],
  [{ name: '  ' }, 'name', 'The name must be filled in.', '名称不能为空。'],
  [{ name: 'x'.repeat(201) }, 'name', 'The name takes at most 200 characters.', '名称最多 200 个字符。'],
  [{ name: 'a', budgetMs: 0 }, 'budgetMs', 'The time budget must be more than 0.', '耗时上限须大于 0。'],
  [{ name: 'a', bins: [1.5] }, 'bins.0', '"bins.0" must be a whole number.', '“bins.0”须为整数。'],
  [{ name: 'a', bins: [1, 13] }, 'bins.1', '"bins.1" cannot be 13.', '“bins.1”不能为 13。'],
])('%j is refused in plain words, for good', (input, field, en, zh) => {
  expect(refusalOf(input)).toMatchObject({ field, text: { en, zh }, retryable: false });
});

test('the command line names the option, whether its parser or the operation refuses', async () => {
  const workspace = ['-w', scratchFolder()];
  const [port, count, project] = await Promise.all([
    runCli(['serve', ...workspace, '--port', '70000']),
    runCli(['capture', ...workspace, '-p', 'a', '--count', 'many'], { LEAFLAB_LANG: 'zh' }),
    runCli(['classes', ...workspace, '-p', ' ']),
  ]);
  expect(port.stderr).toBe('--port must be at most 65535.\n');
  expect(count.stderr).toBe('--count 须为数字。\n');
  expect(project.stderr).toBe('--project must be filled in.\n');
});

test.each([
  ['trian', /没有命令“trian”。\n是否要用 train？/],
  ['sorters', /^用法：leaflab sorters.*命令：.*显示帮助/s],
  ['runs -w lab', /缺少必填选项 -p/],
  ['runs -w lab -p Spring tea', /只接受 0 个参数，收到的是：tea。/],
  ['sorters add -w lab', /缺少参数 <name>/],
  ['import a -w lab -p b --subject leaf', /不能为“leaf”。须为以下之一：whole, single, many。/],
])('the usage error of "%s" is in the user’s language', async (line, words) => {
  expect((await runCli(line.split(' '), { LEAFLAB_LANG: 'zh' })).stderr).toMatch(words);
});

test('a typed path may begin with ~ or stand in quotes', () => {
  const typed = ['~', '~/models', '"~/my models"', '~lock', 'a/~/b'];
  const meant = [homedir(), `${homedir()}/models`, `${homedir()}/my models`, '~lock', 'a/~/b'];
  expect(typed.map((path) => userPathSchema.parse(path))).toEqual(meant);
});
