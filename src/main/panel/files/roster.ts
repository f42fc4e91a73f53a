import { LabError } from '../../../shared/errors.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import type { Tasting } from '../tastings.ts';
import { labelKey } from './columns.ts';
import type { FileScore } from './readScores.ts';

type Named = { id: number; name: string };
type CupRow = { id: number; seat: number; sample: number; replicate: string; code: string | null };

/** Finds the cup that a file's score belongs to. An imported tasting grows to fit; one that LeafLab served does not. */
export function cupFinder(workspace: Workspace, tasting: Tasting): (score: FileScore) => number {
  const register = (table: string, column: string): ((name: string) => number | undefined) => {
    const rows = workspace.all<Named>(`SELECT id, ${column} AS name FROM ${table} WHERE tasting_id = ?`, tasting.id);
    const ids = new Map(rows.map(({ id, name }) => [labelKey(name), id]));
    return (name) => {
      const key = labelKey(name);
      if (!ids.has(key) && tasting.imported)
        ids.set(key, workspace.insert(table, { tasting_id: tasting.id, [column]: name }));
      return ids.get(key);
    };
  };
  const [seatOf, sampleOf] = [register('seats', 'taster'), register('samples', 'name')];
  const cups = new Map<string, number>();
  const sql = `SELECT cups.id, seat_id AS seat, sample_id AS sample, replicate, code
               FROM cups JOIN seats ON seats.id = seat_id WHERE tasting_id = ?`;
  for (const { id, seat, sample, replicate, code } of workspace.all<CupRow>(sql, tasting.id)) {
    cups.set(`${seat} ${sample} ${labelKey(replicate)}`, id);
    // Paper sheets bear the blind code and not the lot.
    if (code) cups.set(`${seat} #${code}`, id);
  }

  return ({ taster, sample: name, replicate }) => {
    const [seat, sample] = [seatOf(taster), sampleOf(name)];
    const key = sample ? `${seat} ${sample} ${labelKey(replicate)}` : `${seat} #${name}`;
    if (!cups.has(key) && tasting.imported) {
      cups.set(key, workspace.insert('cups', { seat_id: seat, sample_id: sample, replicate }));
    }
    const id = cups.get(key);
    if (id) return id;
    throw new LabError(
      `"${tasting.name}" did not serve ${name} (replicate ${replicate}) to ${taster}. Check the names, or import under another panel name.`,
      `审评“${tasting.name}”未向 ${taster} 提供样品 ${name}（重复 ${replicate}）。请核对名称，或以其他审评名称导入。`,
    );
  };
}
