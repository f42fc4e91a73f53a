import type { Command } from 'commander';
import { explain } from '../../../shared/errors.ts';
import { binLine, freedLine, restoredLines } from '../../../shared/upkeep.ts';
import { parseInput } from '../../../shared/validation.ts';
import { backUp } from '../../upkeep/backup.ts';
import { emptyBin } from '../../upkeep/bin.ts';
import type { CheckReport } from '../../upkeep/check.ts';
import { upkeepOperations as operations } from '../../upkeep/operations.ts';
import { restore } from '../../upkeep/restore.ts';
import { supportFile } from '../../upkeep/support.ts';
import { userPathSchema } from '../../workspace/userPath.ts';
import { plainCommand, type WorkspaceOptions, withWorkspace, workspaceCommand } from '../context.ts';
import { print, t, watched } from '../terminal.ts';

const typedPath = (path: string): string => parseInput(userPathSchema, path);

async function check(options: WorkspaceOptions): Promise<void> {
  const report = await withWorkspace(options, ({ perform }) => perform(operations['workspace.check'], {})).catch(
    (error): CheckReport => ({ ok: false, captures: 0, files: 0, problems: [explain(error)] }),
  );
  const { ok, captures, files, problems } = report;
  for (const problem of problems) console.error(t(problem));
  const verdict = ok
    ? t(`All is whole: ${captures} pictures, ${files} stored files.`, `一切完好：${captures} 张图片，${files} 个文件。`)
    : t(`Problems found: ${problems.length}.`, `发现 ${problems.length} 个问题。`);
  print(options, report, [verdict]);
  if (!ok) process.exitCode = 1;
}

async function backup(options: WorkspaceOptions & { out?: string }): Promise<void> {
  const { workspace, out } = options;
  const result = await (out === undefined
    ? withWorkspace(options, ({ perform }) => perform(operations['backups.snapshot'], {}))
    : watched((task) => backUp(workspace, typedPath(out), task)));
  print(options, result, [t(`Backed up to ${result.path}`, `已备份到 ${result.path}`)]);
}

async function bringBack(backup: string | undefined, options: WorkspaceOptions): Promise<void> {
  const restored = await watched((task) => restore(options.workspace, backup && typedPath(backup), task));
  for (const problem of restored.problems) console.error(t(problem));
  const { length } = restored.problems;
  const lost = length > 0 ? [t(`Files that are lost: ${length}.`, `有 ${length} 个文件丢失。`)] : [];
  print(options, restored, [...restoredLines(restored).map((line) => t(line)), ...lost]);
  if (!restored.ok) process.exitCode = 1;
}

async function bin(options: WorkspaceOptions & { empty?: boolean }): Promise<void> {
  if (options.empty) {
    const emptied = await watched((task) => emptyBin(options.workspace, task));
    return print(options, emptied, [t(binLine(emptied)), t(freedLine(emptied))]);
  }
  const contents = await withWorkspace(options, ({ perform }) => perform(operations['bin.contents'], {}));
  print(options, contents, [t(binLine(contents)), t('--empty deletes them for good.', '加 --empty 可将其彻底删除。')]);
}

export const upkeepCommands: Command[] = [
  workspaceCommand('check', t('verify the database and every stored file', '校验数据库和所有已存储的文件')).action(
    check,
  ),

  workspaceCommand('backup', t('back up a workspace, also while it is in use', '备份工作区（使用中亦可）'))
    .option(
      '--out <folder>',
      t(
        'copy everything here; otherwise only the database is copied, inside the workspace',
        '完整备份到此文件夹；不指定则仅在工作区内复制数据库',
      ),
    )
    .action(backup),

  workspaceCommand(
    'restore',
    t('bring a backup back into a closed or new workspace', '将备份恢复到已关闭的或新的工作区'),
  )
    .argument(
      '[backup]',
      t(
        'a backup folder or database copy; the newest daily copy if absent',
        '备份文件夹或数据库副本；默认为最新的每日副本',
      ),
    )
    .action(bringBack),

  workspaceCommand('bin', t('count what is in the bin, or empty it', '统计回收站中的内容，或将其清空'))
    .option('--empty', t('delete it all for good; close the window first', '彻底删除全部内容；请先关闭窗口'))
    .action(bin),

  plainCommand('support', t('print versions and the log, without secrets', '输出版本信息和日志（不含密钥）')).action(
    (options) => {
      const report = supportFile();
      print(options, { report }, [report]);
    },
  ),
];
