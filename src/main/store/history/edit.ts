import { LabError } from '../../../shared/errors.ts';
import type { Text } from '../../../shared/text.ts';
import type { Context } from '../../workspace/operation.ts';
import { storedRow } from '../../workspace/rows.ts';
import { now, type Workspace } from '../../workspace/workspace.ts';
import { addObject, type NewObject } from '../objects.ts';
import { abandonUndone, pushEdit, topEdit } from './stacks.ts';

export type EditedTable =
  | 'objects'
  | 'captures'
  | 'classes'
  | 'leaf_ranges'
  | 'projects'
  | 'overrules'
  | 'fields'
  | 'field_labels'
  | 'parts'
  | 'part_classes';
export type Columns = Record<string, unknown>;

/** The most objects that are edited in one turn of the engine's event loop, at up to 0.1 ms each where they lie far apart. */
export const MOST_AT_ONCE = 500;

export interface Heading {
  projectId: number;
  /** Where to look to see it undone. */
  captureId?: number;
  words: Text;
  /** Adds to this edit while it is still the window's latest, so that a long job is undone in one step. */
  continues?: number;
  /** For a gesture that failed and is tried again: when it was made. Whatever has been edited since comes first. */
  madeAt?: string;
}

export function outdatedError(): LabError {
  return new LabError(
    'The unsaved change was left out, because newer work on the same pieces comes first.',
    '这些物料此后已有新的改动，以新的为准，未保存的更改不再写入。',
  );
}

/** Writes to the workspace and remembers what was there. An edit that changes nothing leaves no trace. */
export class Edit {
  readonly workspace: Workspace;
  /** Undefined until something has changed. */
  id: number | undefined;
  readonly #context: Context;
  readonly #heading: Heading;
  readonly #replaced: Record<string, number> = {};
  #changed = 0;
  #added = 0;

  constructor(context: Context, heading: Heading) {
    this.workspace = context.workspace;
    this.#context = context;
    this.#heading = heading;
  }

  /** Gives one row, or many, the same values. */
  set(table: EditedTable, ids: number | readonly number[], change: Columns): void {
    const after = storedRow(change);
    const columns = Object.keys(after);
    const [names, places] = [columns.join(), columns.map((column) => `:${column}`).join()];
    const values = { ...after, ids: JSON.stringify([ids].flat()) };
    const differing = `id IN (SELECT value FROM json_each(:ids)) AND (${names}) IS NOT (${places})`;
    if (!this.workspace.get(`SELECT 1 FROM ${table} WHERE ${differing}`, values)) return;
    if (this.editedSince(table, [ids].flat()).size > 0) throw outdatedError();
    this.id ??= this.#open();
    const holdsLabels = table === 'objects' || table === 'field_labels';
    if (holdsLabels && 'class_id' in after) this.#countReplaced(table, values.ids, after.class_id);
    const changed = this.workspace.run(
      `INSERT INTO changes (edit_id, target, row_id, before, after)
       SELECT :editId, '${table}', id, json_object(${columns.map((column) => `'${column}', ${column}`)}), :after
       FROM ${table} WHERE ${differing}`,
      { ...values, editId: this.id, after: JSON.stringify(after) },
    );
    this.workspace.run(`UPDATE OR IGNORE ${table} SET (${names}) = (${places}) WHERE ${differing}`, values);
    if (holdsLabels) this.#changed += changed;
  }

  /** Those of the rows that have been edited since the heading's `madeAt`. */
  editedSince(table: EditedTable, ids: readonly number[]): Set<number> {
    const { madeAt } = this.#heading;
    if (!madeAt) return new Set();
    const rows = this.workspace.all<{ id: number }>(
      `SELECT row_id AS id FROM changes CROSS JOIN edits e ON e.id = edit_id
       WHERE target = ? AND row_id IN (SELECT value FROM json_each(?)) AND state = 'done' AND made_at > ?`,
      ...[table, JSON.stringify(ids), madeAt],
    );
    return new Set(rows.map(({ id }) => id));
  }

  /** For a row that was just added: `before` is the state that stands for its absence. */
  remember(table: EditedTable, id: number, before: Columns, after: Columns): void {
    this.id ??= this.#open();
    const states = { before: storedRow(before), after: storedRow(after) };
    this.workspace.insert('changes', { editId: this.id, target: table, rowId: id, ...states });
    if (table === 'objects') this.#added++;
  }

  addObject(capture: { id: number; projectId: number }, object: NewObject): number {
    const id = addObject(this.workspace, capture, object);
    this.remember('objects', id, { deletedAt: now() }, { deletedAt: null });
    return id;
  }

  /** @param dismissed A person says that nothing is there, so segmenting again will not bring it back. */
  deleteObject(id: number, dismissed = false): void {
    const time = now();
    this.set('objects', id, { deletedAt: time, ...(dismissed && { dismissedAt: time }) });
  }

  close(): void {
    if (this.id === undefined) return;
    const sql = 'UPDATE edits SET objects = objects + ?, replaced = ? WHERE id = ?';
    // An outline that gives way to another is one piece, not two.
    this.workspace.run(sql, Math.max(this.#changed, this.#added), JSON.stringify(this.#replaced), this.id);
  }

  #countReplaced(table: EditedTable, ids: string, by: Columns[string]): void {
    const lost = this.workspace.all<{ classId: number; count: number }>(
      `SELECT class_id AS classId, count(*) AS count FROM ${table} ${table === 'objects' ? 'INDEXED BY objects_in_brief' : 'NOT INDEXED'}
       WHERE id IN (SELECT value FROM json_each(?)) AND class_id != ifnull(?, 0) GROUP BY class_id`,
      ids,
      by,
    );
    for (const { classId, count } of lost) this.#replaced[classId] = (this.#replaced[classId] ?? 0) + count;
  }

  #open(): number {
    const { projectId, captureId, words, continues, madeAt } = this.#heading;
    abandonUndone(this.#context, projectId);
    if (continues !== undefined && topEdit(this.#context, projectId, 'done') === continues) return continues;
    const { operatorId } = this.#context;
    const id = this.workspace.insert('edits', { projectId, captureId, words, operatorId, madeAt: madeAt ?? now() });
    pushEdit(this.#context, { id, projectId }, 'done');
    return id;
  }
}

/** Runs `work` as one transaction and one step of the window's undo history. */
export function recordEdit<Result>(context: Context, heading: Heading, work: (edit: Edit) => Result): Result {
  return context.workspace.transact(() => {
    const edit = new Edit(context, heading);
    const result = work(edit);
    edit.close();
    return result;
  });
}
