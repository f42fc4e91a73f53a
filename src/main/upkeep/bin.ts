import { appendFileSync, existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { Database } from 'better-sqlite3';
import { z } from 'zod';
import { LabError } from '../../shared/errors.ts';
import type { Task } from '../../shared/task.ts';
import { text } from '../../shared/text.ts';
import type { BinContents, Emptied } from '../../shared/upkeep.ts';
import { remove } from '../durableWrite.ts';
import { log } from '../log.ts';
import { databaseIn, withDatabase } from '../workspace/databaseFile.ts';
import { unlistedCubes } from '../workspace/earlierCubes.ts';
import { withSoleUse } from '../workspace/engineLock.ts';
import { type Original, originalPath } from '../workspace/originals.ts';
import { keepingNumbers, NUMBERS_GIVEN } from '../workspace/usedNumbers.ts';
import { Workspace } from '../workspace/workspace.ts';
import { type DeleteRows, deleting, referencesTo } from './deleteRows.ts';
import { takeSnapshot } from './snapshots.ts';

export const binSchema = z.object({ projects: z.int(), captures: z.int(), runs: z.int(), tastings: z.int() });

/** In `backups/`, a line for each original that was deleted on purpose, which older copies of the database still name. */
const EMPTIED_LIST = 'emptied.txt';

const OF_BINNED_PROJECT = 'project_id IN (SELECT id FROM projects WHERE deleted_at IS NOT NULL)';
const BINNED = 'deleted_at IS NOT NULL';

export function binContents(workspace: Workspace): BinContents {
  return workspace.get(`SELECT
    (SELECT count(*) FROM projects WHERE ${BINNED}) AS projects,
    (SELECT total(count) FROM capture_tallies WHERE state = 'bin' OR ${OF_BINNED_PROJECT}) AS captures,
    (SELECT count(*) FROM runs WHERE version > 0 AND (${BINNED} OR ${OF_BINNED_PROJECT})) AS runs,
    (SELECT count(*) FROM tastings WHERE ${BINNED}) AS tastings`) as BinContents;
}

/**
 * Deletes what is in the bin for good, with the originals that nothing else needs. Nothing else may be using the
 * workspace: an import that has found a file already stored, or a run in training, has yet to say that it needs it.
 * @param agreed What the person was asked about. If the bin holds anything else by now, nothing is deleted.
 */
export async function emptyBin(folder: string, task: Task, agreed?: BinContents): Promise<Emptied> {
  databaseIn(folder);
  return withSoleUse(folder, async () => {
    const workspace = new Workspace(folder, { isLocked: true });
    try {
      const contents = binContents(workspace);
      if (agreed && !isDeepStrictEqual(agreed, contents)) {
        throw new LabError(
          'What is in the bin has changed, so nothing was deleted. Look at it again.',
          '回收站的内容已有变化，因此未删除任何内容。请重新查看。',
        );
      }
      task.report({ stage: text('Emptying the bin', '正在清空回收站') });
      const unneeded = deleting(workspace.database, (deleteRows) => {
        deleteBinned(workspace, deleteRows);
        return releaseOriginals(workspace);
      });

      // The rows have gone first, so that a crash can leave a file too many but never one too few.
      for (const [done, { hash }] of unneeded.entries()) {
        task.report({ stage: text('Deleting files', '正在删除文件'), done, total: unneeded.length });
        await remove(originalPath(workspace, hash));
      }
      const bytes = unneeded.reduce((sum, original) => sum + original.bytes, 0) + (await compact(workspace));
      return { ...contents, files: unneeded.length, bytes };
    } finally {
      workspace.close();
    }
  });
}

function deleteBinned(workspace: Workspace, deleteRows: DeleteRows): void {
  workspace.run(keepingNumbers(`SELECT * FROM (${NUMBERS_GIVEN}) WHERE true`));
  for (const table of ['captures', 'runs']) deleteRows(table, `${BINNED} OR ${OF_BINNED_PROJECT}`);
  for (const table of ['projects', 'tastings']) deleteRows(table, BINNED);
  deleteRows('stored_samples', 'key NOT IN (SELECT sample_key FROM run_samples)');
  deleteRows('cube_files', 'picture NOT IN (SELECT hash FROM captures UNION SELECT picture FROM stored_samples)');
  forgetChanges(workspace.database, deleteRows);
}

/** The label history names its rows without a foreign key. */
function forgetChanges(database: Database, deleteRows: DeleteRows): void {
  for (const table of database.prepare<[], string>('SELECT DISTINCT target FROM changes').pluck().all()) {
    deleteRows('changes', `target = '${table}' AND row_id NOT IN (SELECT id FROM ${table})`);
  }
}

/** Takes out of `originals` those that no row, run or cube needs, and lists them as emptied. */
function releaseOriginals(workspace: Workspace): Original[] {
  const uses = referencesTo(workspace.database, 'originals').map(
    ({ child, column }) => `SELECT "${column}" FROM "${child}"`,
  );
  const sql = ['SELECT hash FROM originals', 'SELECT picture FROM stored_samples', ...uses].join(' EXCEPT ');
  const unneeded = workspace.all<{ hash: string }>(sql).map(({ hash }) => hash);
  const [picture] = unlistedCubes(workspace.database);
  if (picture) {
    throw new LabError(
      `The stored picture ${originalPath(workspace, picture)} is missing or altered, so it is not known which cube files are still needed. Nothing was deleted. Restore a backup, or delete that cube.`,
      `已存储的图片 ${originalPath(workspace, picture)} 已丢失或被改动，无法确定哪些高光谱文件仍需保留，因此未删除任何内容。请从备份恢复，或删除该高光谱数据。`,
    );
  }
  const lines = unneeded.map((hash) => `${hash}\n`).join('');
  appendFileSync(join(workspace.subfolder('backups'), EMPTIED_LIST), lines, { flush: true });
  return workspace.all(
    'DELETE FROM originals WHERE hash IN (SELECT value FROM json_each(?)) RETURNING hash, bytes',
    JSON.stringify(unneeded),
  );
}

/** Gives the database's free pages back to the disk, and renews today's copy. @returns The bytes freed. */
async function compact(workspace: Workspace): Promise<number> {
  const size = (): number => {
    workspace.database.pragma('wal_checkpoint(TRUNCATE)');
    return statSync(workspace.database.name).size;
  };
  try {
    const before = size();
    workspace.database.exec('VACUUM');
    await takeSnapshot(workspace);
    return Math.max(0, before - size());
  } catch (error) {
    // Both need room for a second database. The bin is empty all the same, and the pages will be used again.
    log('Could not compact the database:', error);
    return 0;
  }
}

/**
 * An older database names originals that have since been emptied from the bin. Takes those out of `faults`, and their
 * captures out of the database, so that it is whole.
 * @returns The number of captures.
 */
export function emptyAgain(file: string, folder: string, faults: Map<string, unknown>): number {
  const list = join(folder, 'backups', EMPTIED_LIST);
  const emptied = existsSync(list) ? readFileSync(list, 'utf8').split('\n') : [];
  const gone = emptied.filter((hash) => faults.delete(hash));
  if (gone.length === 0) return 0;
  return withDatabase(file, (database) =>
    deleting(database, (deleteRows) => {
      const isGone = 'hash IN (SELECT value FROM json_each(?))';
      const captures = deleteRows('captures', isGone, JSON.stringify(gone));
      deleteRows('originals', isGone, JSON.stringify(gone));
      forgetChanges(database, deleteRows);
      return captures;
    }),
  );
}
