import { CLASS_FIELD } from '../../../shared/fields.ts';
import { nameKey } from '../../../shared/names.ts';
import { fieldOfClass, listClasses } from '../../workspace/classes.ts';
import { listFields } from '../../workspace/fields.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import type { EditedTable } from './edit.ts';

interface Change {
  id: number;
  target: EditedTable;
  rowId: number;
  after: string;
  /** The picture that the row is, or lies in. */
  captureId: number | null;
  /** The object that the row is, or labels. */
  objectId: number | null;
  fieldId: number;
}

/** Changes in a row that gave rows of one table the same values. */
interface Run extends Pick<Change, 'target' | 'after'> {
  first: number;
  last: number;
}

export interface Replayed {
  /** The objects that it changed. */
  ids: number[];
  /** The field of the first label that it changed. */
  fieldId?: number;
  /** How much of the edit could be replayed. The rest has been changed since, and stays as it is. */
  extent: 'all' | 'part' | 'none';
}

const NOTHING: Replayed = { ids: [], extent: 'none' };

/** Rolls back a replay that would leave the classes in disorder. */
class Clash extends Error {}

function changesOf(workspace: Workspace, editId: number): Change[] {
  return workspace.all(
    `SELECT c.id, target, row_id AS rowId, after, iif(target = 'captures', row_id, ifnull(o.capture_id, p.capture_id)) AS captureId,
            ifnull(o.id, l.object_id) AS objectId, ifnull(l.field_id, ${CLASS_FIELD}) AS fieldId
     FROM changes c LEFT JOIN objects o ON target = 'objects' AND o.id = row_id
     LEFT JOIN field_labels l ON target = 'field_labels' AND l.id = row_id
     LEFT JOIN parts p ON target = 'parts' AND p.id = row_id WHERE edit_id = ? ORDER BY c.id`,
    editId,
  );
}

function runsOf(changes: Change[]): Run[] {
  const runs: Run[] = [];
  for (const { id, target, after } of changes) {
    const run = runs.at(-1);
    if (run?.target === target && run.after === after && run.last === id - 1) run.last = id;
    else runs.push({ target, after, first: id, last: id });
  }
  return runs;
}

/** SQL for a run's columns in the table `t`, and for their values before and after the change `c`. */
function sqlOf(run: Run, back: boolean): Record<'columns' | 'isUntouched' | 'wanted', string> {
  const columns = Object.keys(JSON.parse(run.after));
  const valuesIn = (state: string): string => columns.map((column) => `c.${state} ->> '${column}'`).join();
  return {
    columns: columns.join(),
    isUntouched: `(${columns.map((column) => `+t.${column}`)}) IS (${valuesIn(back ? 'after' : 'before')})`,
    wanted: valuesIn(back ? 'before' : 'after'),
  };
}

/** A label in a field depends on its outline, as the class does by lying in the same row. */
function dependentChange({ target, after }: Run): string {
  const later = `CROSS JOIN changes o CROSS JOIN edits e ON e.id = o.edit_id
    WHERE o.id > c.id AND +e.id != c.edit_id AND e.state = 'done'`;
  if (target === 'field_labels')
    return 'EXISTS (SELECT 1 FROM objects WHERE id = t.object_id AND deleted_at IS NOT NULL)';
  if (target !== 'objects' || !after.includes('"deleted_at":')) return 'false';
  return `EXISTS (SELECT 1 FROM field_labels l ${later} AND l.object_id = t.id AND o.target = 'field_labels' AND o.row_id = l.id)`;
}

/** The changes whose row a later edit has changed, or something outside the history, such as an import. */
function outdatedIn(workspace: Workspace, run: Run, back: boolean): number[] {
  const ofRow = 'changes o JOIN edits e ON e.id = o.edit_id WHERE o.target = c.target AND o.row_id = c.row_id';
  return workspace
    .all<{ id: number }>(
      `SELECT c.id FROM changes c LEFT JOIN ${run.target} t ON t.id = c.row_id WHERE c.id BETWEEN ? AND ? AND (
         EXISTS (SELECT 1 FROM ${ofRow} AND o.id > c.id AND +e.id != c.edit_id AND e.state = 'done') OR
         ${dependentChange(run)} OR
         NOT ${sqlOf(run, back).isUntouched}
           AND NOT EXISTS (SELECT 1 FROM ${ofRow} AND o.id ${back ? '>' : '<'} c.id AND +e.id = c.edit_id))`,
      run.first,
      run.last,
    )
    .map(({ id }) => id);
}

/**
 * The changes that can be replayed over what has been done since. Labels go piece by piece. A picture whose outlines or
 * state the edit changed goes whole or not at all, and so does an edit of classes.
 */
function replayable(workspace: Workspace, changes: Change[], back: boolean): Change[] {
  const outdatedIds = new Set(runsOf(changes).flatMap((run) => outdatedIn(workspace, run, back)));
  const outdated = changes.filter(({ id }) => outdatedIds.has(id));
  if (outdated.some(({ target }) => ['classes', 'leaf_ranges', 'fields'].includes(target))) return [];

  const picturesOf = (some: Change[]): Set<number | null> => new Set(some.map(({ captureId }) => captureId));
  const restated = picturesOf(changes.filter(({ target }) => target === 'captures'));
  const redrawn = picturesOf(changes.filter(({ after }) => after.includes('"deleted_at":')));
  const isEmpty = (id: number | null): unknown =>
    workspace.get("SELECT 1 FROM captures WHERE id = ? AND state = 'empty'", id);
  const emptiedSince = new Set([...redrawn.difference(restated)].filter(isEmpty));
  const pictures = restated.union(redrawn).intersection(picturesOf(outdated)).union(emptiedSince);
  const rows = new Set(outdated.map(({ target, rowId }) => `${target} ${rowId}`));
  return changes.filter(({ target, rowId, captureId }) => !pictures.has(captureId) && !rows.has(`${target} ${rowId}`));
}

function write(workspace: Workspace, run: Run, back: boolean): void {
  const { columns, isUntouched, wanted } = sqlOf(run, back);
  const written = workspace.run(
    `UPDATE OR IGNORE ${run.target} AS t SET (${columns}) = (${wanted}) FROM changes c
     WHERE c.id BETWEEN ? AND ? AND t.id = c.row_id AND ${isUntouched}`,
    run.first,
    run.last,
  );
  if (['classes', 'part_classes'].includes(run.target) && written <= run.last - run.first) throw new Clash();
}

/** No label may be left in a deleted class, nor two fields with one name. A class that returns to find its key taken goes without one. */
function settleClasses(workspace: Workspace, projectId: number, changes: Change[]): void {
  const isUsedButDeleted = workspace.get(
    `SELECT 1 FROM classes k WHERE project_id = ? AND deleted_name IS NOT NULL AND (
       EXISTS (SELECT 1 FROM objects WHERE project_id = k.project_id AND class_id = k.id AND deleted_at IS NULL) OR
       EXISTS (SELECT 1 FROM field_labels l JOIN objects o ON o.id = object_id WHERE l.class_id = k.id AND deleted_at IS NULL) OR
       EXISTS (SELECT 1 FROM captures WHERE class_id = k.id))`,
    projectId,
  );
  const fields = listFields(workspace, projectId);
  if (isUsedButDeleted || new Set(fields.map(({ name }) => nameKey(name))).size < fields.length) throw new Clash();
  for (const { rowId } of changes.filter(({ target }) => target === 'classes')) {
    const classes = listClasses(workspace, projectId, fieldOfClass(workspace, rowId));
    const key = classes.find(({ id }) => id === rowId)?.key;
    if (key && classes.some((other) => other.id !== rowId && other.key === key))
      workspace.run('UPDATE classes SET key = NULL WHERE id = ?', rowId);
  }
}

/** Makes an edit's changes again, or takes them back. It never overwrites what has been done since. */
export function replay(workspace: Workspace, edit: { id: number; projectId: number }, back: boolean): Replayed {
  const all = changesOf(workspace, edit.id);
  const changes = replayable(workspace, all, back);
  if (changes.length === 0) return NOTHING;
  try {
    workspace.transact(() => {
      const runs = runsOf(changes);
      for (const run of back ? runs.reverse() : runs) write(workspace, run, back);
      settleClasses(workspace, edit.projectId, changes);
    });
  } catch (error) {
    if (error instanceof Clash) return NOTHING;
    throw error;
  }
  const ids = changes.flatMap(({ objectId }) => objectId ?? []);
  const fieldId = changes.find(({ objectId, after }) => objectId && after.includes('"confirmed":'))?.fieldId;
  return { ids, fieldId, extent: changes.length === all.length ? 'all' : 'part' };
}
