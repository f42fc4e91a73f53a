import { statSync } from 'node:fs';
import { basename } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { inFile } from '../../../shared/errors.ts';
import { throttled } from '../../../shared/task.ts';
import { type Text, text } from '../../../shared/text.ts';
import { durableWrite, durableWriteAll } from '../../durableWrite.ts';
import { readAhead } from '../../store/catalogue/reader.ts';
import { logAct } from '../../workspace/logbook.ts';
import type { JobContext } from '../../workspace/operation.ts';
import { originalPath } from '../../workspace/originals.ts';
import { findProject, getProject } from '../../workspace/projects.ts';
import { asksPasswords } from '../../workspace/signIns.ts';
import type { TransferNotes } from '../transferLog.ts';
import { damagedPackage, readArchive, verified } from './archive.ts';
import { inBatches } from './batches.ts';
import { followIntoBin } from './binned.ts';
import { Merge } from './merge.ts';
import { isShared } from './scope.ts';
import type { Staged } from './staged.ts';
import { CARRIED } from './tables.ts';

export interface MergeReport extends TransferNotes {
  projectId: number;
  project: string;
  /** What was added. */
  images: number;
  objects: number;
  runs: number;
  reports: number;
  /** Of every kind of record that was added or took their changes. */
  changes: { what: Text; added: number; updated: number }[];
  /** Labels that this import sent to Review. */
  conflicts: number;
}

const DELETED_HERE = text(
  'Pictures and models that were deleted here, and stay so',
  '已在本工作区删除、不再导入的图片和模型',
);
const RESTORED = text('Projects brought back from the bin', '从回收站还原的项目');
/** Small files wait for the disk together. */
const TOGETHER = { files: 200, bytes: 2 ** 24 };

/**
 * Files go in before the rows that name them, and each picture, run or report in one transaction with all that belongs
 * to it. After a cancel or a kill, the same import goes on from there.
 */
export async function importProject(
  context: JobContext,
  staged: Staged,
  { path, project }: { path: string; project?: string },
): Promise<MergeReport> {
  const { workspace, signal } = context;
  const merge = new Merge(workspace, staged, { source: basename(path), project, byEngineer: isEngineer(context) });
  merge.projectId = Number(merge.find('projects', staged.project)?.id ?? 0);
  leaveOutDeleted(merge);
  await copyOriginals(context, merge, path);
  // Before the merge, since one that is cancelled halfway has changed the workspace too.
  const into = merge.projectId ? getProject(workspace, merge.projectId).name : (project ?? String(staged.project.name));
  logAct(context, 'package', { name: basename(path), project: into });
  await inBatches(workspace, mergeRows(merge, context), signal);
  await readAhead(workspace);

  const { projectId, added, updated, conflicts, log } = merge;
  const changes = Object.entries(CARRIED).flatMap(([table, { title }]) =>
    title && (added[table] || updated[table])
      ? { what: title, added: added[table] ?? 0, updated: updated[table] ?? 0 }
      : [],
  );
  const { captures: images = 0, objects = 0, runs = 0, reports = 0 } = added;
  const { name } = getProject(workspace, projectId);
  return { projectId, project: name, images, objects, runs, reports, changes, conflicts, ...log.account };
}

/** Roles limit nothing on the command line, or in a workspace without passwords. */
function isEngineer({ workspace, operatorId }: JobContext): boolean {
  const isOther = workspace.get("SELECT 1 FROM operators WHERE id = ? AND role != 'engineer'", operatorId);
  return !(isOther && asksPasswords(workspace));
}

/** Before any file is copied, so that theirs do not come back either. */
function leaveOutDeleted(merge: Merge): void {
  for (const table of merge.projectId ? Object.keys(CARRIED).filter((name) => CARRIED[name].hasBin) : []) {
    for (const theirs of merge.staged.sql(`SELECT id FROM ${table} ORDER BY id`).iterate()) {
      if (!merge.wasDeleted(table, theirs)) continue;
      merge.staged.sql(`UPDATE ${table} SET deleted_at = '' WHERE id = ?`).run(theirs.id);
      merge.log.note(DELETED_HERE);
    }
  }
}

async function copyOriginals(context: JobContext, { staged, scope }: Merge, path: string): Promise<void> {
  const { workspace, signal } = context;
  const settle = staged.sql('DELETE FROM files WHERE hash = ?');
  staged.database.exec(`DELETE FROM files WHERE hash NOT IN (SELECT hash ${scope.from('originals')})`);
  for (const { hash, bytes } of staged.sql('SELECT * FROM originals').iterate())
    if (statSync(originalPath(workspace, String(hash)), { throwIfNoEntry: false })?.size === bytes) settle.run(hash);
  const total = Number(staged.sql('SELECT count(*) AS count FROM files').get()?.count);
  if (total === 0) return;

  const report = throttled(context.report);
  const changed = (): Error => inFile(path, damagedPackage('it changed while it was read'));
  const waiting = new Map<string, Uint8Array>();
  let [done, bytes] = [0, 0];
  for await (const { name, size, content } of readArchive(path)) {
    signal.throwIfAborted();
    const hash = name.replace('originals/', '');
    if (settle.run(hash).changes === 0) {
      for await (const _ of content);
      continue;
    }
    report({ stage: text('Copying pictures', '正在复制图片'), done: done++, total });
    const [target, checked] = [originalPath(workspace, hash), verified(content, hash, changed)];
    if (size > TOGETHER.bytes) await durableWrite(target, checked);
    else {
      waiting.set(target, await buffer(checked));
      bytes += size;
    }
    if (waiting.size < TOGETHER.files && bytes < TOGETHER.bytes) continue;
    await durableWriteAll(waiting);
    waiting.clear();
    bytes = 0;
  }
  await durableWriteAll(waiting);
  if (done < total) throw changed();
}

function* mergeRows(merge: Merge, { report }: JobContext): Generator {
  const { staged, scope } = merge;
  const tell = throttled(report);
  const total = Number(staged.sql('SELECT count(*) AS count FROM captures').get()?.count);
  let done = 0;
  function* rowsOf(table: string): Generator {
    const { order = CARRIED[table].key ?? CARRIED[table].alike } = CARRIED[table];
    for (const theirs of staged.database
      .prepare<[], Record<string, never>>(`SELECT * ${scope.from(table)} ORDER BY ${order}`)
      .iterate()) {
      if (table === 'captures') tell({ stage: text('Merging', '正在合并'), done: done++, total });
      yield merge.row(table, theirs);
    }
  }

  // A class can be deleted only once its labels have moved, and renamed once its new name is free.
  const twice = ['classes', 'part_classes'];
  for (const [table, { owner, key }] of Object.entries(CARRIED)) {
    const isTakenAlong = owner ? scope.tableOf(table, owner) !== 'projects' : isShared(table) && !key;
    merge.isQuiet = twice.includes(table);
    if (table === 'captures') yield* followIntoBin(merge);
    if (!isTakenAlong) yield* rowsOf(table);
    if (table === 'projects') takeFromBin(merge);
  }
  merge.isQuiet = false;
  for (const table of twice) yield* rowsOf(table);
}

/** Whoever imports a project wants to see it. */
function takeFromBin(merge: Merge): void {
  const { workspace, projectId } = merge;
  const { name, deleted_at } = merge.ours('projects', projectId) ?? {};
  if (!deleted_at) return;
  let free = String(name);
  for (let number = 2; findProject(workspace, free); number++) free = `${name} (${number})`;
  workspace.run('UPDATE projects SET deleted_at = NULL, name = ? WHERE id = ?', free, projectId);
  merge.log.note(RESTORED);
}
