import type { Command } from 'commander';
import { explain } from '../../../shared/errors.ts';
import { UNWATCHED } from '../../../shared/task.ts';
import type { CheckReport } from '../../upkeep/check.ts';
import { upkeepOperations as operations } from '../../upkeep/operations.ts';
import { restore } from '../../upkeep/restore.ts';
import { supportFile } from '../../upkeep/support.ts';
import { plainCommand, type WorkspaceOptions, withWorkspace, workspaceCommand } from '../door.ts';
import { print, t } from '../terminal.ts';

async function check(options: WorkspaceOptions): Promise<void> {
  const report = await withWorkspace(options, ({ perform }) => perform(operations['workspace.check'], {})).catch(
    (error): CheckReport => ({ ok: false, captures: 0, files: 0, problems: [explain(error)] }),
  );
  const { ok, captures, files, problems } = report;
  for (const problem of problems) console.error(t(problem));
  const verdict = ok
    ? t(`All is whole: ${captures} captures, ${files} stored files.`, `一切完好：${captures} 条采集，${files} 个文件。`)
    : t(`Problems found: ${problems.length}.`, `发现 ${problems.length} 个问题。`);
  print(options, report, [verdict]);
  if (!ok) process.exitCode = 1;
}

async function backup(options: WorkspaceOptions & { out?: string }): Promise<void> {
  const result = await withWorkspace(options, ({ perform }) =>
    options.out
      ? perform(operations['backups.write'], { folder: options.out })
      : perform(operations['backups.snapshot'], {}),
  );
  print(options, result, [t(`Backed up to ${result.path}`, `已备份到 ${result.path}`)]);
}

async function bringBack(backup: string | undefined, options: WorkspaceOptions): Promise<void> {
  const { from, replaced } = await restore(options.workspace, backup, UNWATCHED);
  const lines = [t(`Restored from ${from}`, `已从 ${from} 恢复`)];
  if (replaced) lines.push(t(`The database that was there is kept as ${replaced}`, `原数据库已保留为 ${replaced}`));
  print(options, { from, replaced }, lines);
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

  plainCommand('support', t('print versions and the log, without secrets', '输出版本信息和日志（不含密钥）')).action(
    (options) => {
      const report = supportFile();
      print(options, { report }, [report]);
    },
  ),
];
