import type { Workspace } from '../../workspace/workspace.ts';
import type { Table } from './edit.ts';

/** Changes in a row that gave rows of one table the same values. */
interface Run {
  target: Table;
  after: string;
  first: number;
  last: number;
}

function runsOf({ database }: Workspace, editId: number): Run[] {
  const runs: Run[] = [];
  const sql = 'SELECT id, target, after FROM changes WHERE edit_id = ? ORDER BY id';
  for (const [id, target, after] of database.prepare<[number], [number, Table, string]>(sql).raw().iterate(editId)) {
    const run = runs.at(-1);
    if (run?.target === target && run.after === after && run.last === id - 1) run.last = id;
    else runs.push({ target, after, first: id, last: id });
  }
  return runs;
}

/** Makes an edit's changes again, or takes them back, but for rows that something outside the history has changed. */
export function replay(workspace: Workspace, editId: number, back: boolean): void {
  const runs = runsOf(workspace, editId);
  const [from, to] = back ? ['after', 'before'] : ['before', 'after'];
  for (const { target, after, first, last } of back ? runs.reverse() : runs) {
    const columns = Object.keys(JSON.parse(after));
    const valuesIn = (state: string): string => columns.map((column) => `c.${state} ->> '${column}'`).join();
    workspace.run(
      `UPDATE OR IGNORE ${target} AS t SET (${columns}) = (${valuesIn(to)}) FROM changes c
       WHERE c.id BETWEEN ? AND ? AND t.id = c.row_id
         AND (${columns.map((column) => `+t.${column}`)}) IS (${valuesIn(from)})`,
      first,
      last,
    );
  }
}
