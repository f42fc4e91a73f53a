import { existsSync } from 'node:fs';
import type { Task } from '../../shared/task.ts';
import { type Text, text } from '../../shared/text.ts';
import { hashOfFile, originalPath } from '../workspace/originals.ts';
import type { Workspace } from '../workspace/workspace.ts';

export interface CheckReport {
  ok: boolean;
  captures: number;
  files: number;
  problems: Text[];
}

/** Reads the whole database, and every stored file against its hash. */
export async function checkWorkspace(workspace: Workspace, task: Task): Promise<CheckReport> {
  task.report({ stage: text('Checking the database', '正在检查数据库') });
  const problems = databaseProblems(workspace);
  if (problems.length > 0) return { ok: false, captures: 0, files: 0, problems };

  const originals = workspace.all<{ hash: string }>('SELECT hash FROM originals');
  const faults = new Map<string, 'missing' | 'altered'>();
  for (const [done, { hash }] of originals.entries()) {
    task.signal.throwIfAborted();
    task.report({ stage: text('Checking stored files', '正在检查已存储的文件'), done, total: originals.length });
    const path = originalPath(workspace, hash);
    if (!existsSync(path)) faults.set(hash, 'missing');
    else if ((await hashOfFile(path)) !== hash) faults.set(hash, 'altered');
  }

  const captures = workspace.all<{ name: string; hash: string; binned: number }>(
    'SELECT name, hash, deleted_at IS NOT NULL AS binned FROM captures',
  );
  const byHash = Map.groupBy(captures, ({ hash }) => hash);
  for (const [hash, fault] of faults) {
    const names = byHash.get(hash)?.map(({ name }) => name) ?? [];
    const file = [...names, originalPath(workspace, hash)].join(', ');
    problems.push(
      text(
        `${file}: the stored file is ${fault}. Import it again, or restore a backup.`,
        `${file}：已存储的文件${fault === 'missing' ? '已丢失' : '已被改动'}。请重新导入或从备份恢复。`,
      ),
    );
  }
  const kept = captures.filter(({ binned }) => !binned);
  return { ok: problems.length === 0, captures: kept.length, files: originals.length, problems };
}

function databaseProblems({ database }: Workspace): Text[] {
  const damage = database.prepare<[], string>('PRAGMA integrity_check(5)').pluck().all();
  const orphans = database.prepare<[], string>('SELECT DISTINCT "table" FROM pragma_foreign_key_check').pluck().all();
  return [...damage.filter((line) => line !== 'ok'), ...orphans.map((table) => `FOREIGN KEY, ${table}`)].map((detail) =>
    text(
      `The database is damaged (${detail}). Bring back a backup with "leaflab restore".`,
      `数据库已损坏（${detail}）。请用“leaflab restore”从备份恢复。`,
    ),
  );
}
