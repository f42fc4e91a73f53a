import { resolve } from 'node:path';
import type { Command } from 'commander';
import { removeBackbone } from '../../models/backbones.ts';
import { fetchBackbones, listBackbones } from '../../training/backbones/operations.ts';
import { commandGroup, plainCommand } from '../context.ts';
import { print, t, watched } from '../terminal.ts';

interface Options {
  json?: boolean;
}

function printList(options: Options): void {
  const all = listBackbones();
  const lines = all.map(({ name, bytes, licence, stored }) =>
    [
      name.padEnd(26),
      `${Math.round(bytes / 1e6)} MB`.padStart(6),
      (licence ?? '').padEnd(10),
      stored ? t('ready', '已就绪') : t('not fetched', '未下载'),
    ].join('  '),
  );
  print(options, all, lines);
}

/** Scripts give every command their workspace, so it is accepted, though backbones belong to none. */
const subcommand = (name: string, description: string): Command =>
  plainCommand(name, description).option(
    '-w, --workspace <folder>',
    t('ignored: every workspace finds the same backbones', '无需指定：所有工作区共用预训练网络'),
  );

const fetch = subcommand('fetch', t('download from Hugging Face, or a mirror of it', '从 Hugging Face 或其镜像站下载'))
  .argument('[names...]', t('by default, those that auto does best with', '默认下载 auto 效果最好时所用的全部'))
  .action(async (names: string[], options: Options) => {
    await watched((task) => fetchBackbones(names, task));
    printList(options);
  });

const add = subcommand('add', t('take weights from this computer', '从本机导入权重'))
  .argument('<path>', t('a safetensors file, or a folder of them', 'safetensors 文件或其所在文件夹'))
  .action(async (path: string, options: Options) => {
    const { addBackbones } = await import('../../training/backbones/add.ts');
    await addBackbones(resolve(path));
    printList(options);
  });

const remove = subcommand('remove', t('delete stored weights', '删除已保存的权重'))
  .argument('<name>')
  .action((name: string, options: Options) => {
    removeBackbone(name);
    printList(options);
  });

const list = subcommand('list', t('show which are ready', '查看哪些已就绪')).action(printList);

export const backboneCommand = commandGroup(
  'backbone',
  t(
    'pretrained networks, for a more accurate auto and for outlining by a click',
    '预训练网络，用于提高 auto 的准确率和单击勾画轮廓',
  ),
  [fetch, add, list, remove],
);
