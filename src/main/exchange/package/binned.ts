// A picture in the bin leaves only its history in a package. The other side then bins its copy, or else a retake would
// count there beside the picture that it replaced.
import { text } from '../../../shared/text.ts';
import { now, type Workspace } from '../../workspace/workspace.ts';
import type { History } from './history.ts';
import type { Merge } from './merge.ts';
import type { CarriedRow } from './rule.ts';
import { CARRIED } from './tables.ts';

const BINNED = text(
  'Pictures put in the bin, as they were there. The Library can bring them back',
  '对方已删除、在此一并放入回收站的图片（可在图库中还原）',
);

/** SQL for the ids of a project's pictures that have travelled, and are now in the bin or deleted for good. */
export const binnedIn = (projectId: number): string =>
  `SELECT DISTINCT row_id FROM travelled WHERE target = 'captures' AND project_id = ${projectId}
   AND NOT EXISTS (SELECT 1 FROM captures WHERE id = row_id AND deleted_at IS NULL)`;

export function stampBinned(workspace: Workspace, history: History, projectId: number, id: number): void {
  const row = workspace.get<CarriedRow>('SELECT * FROM captures WHERE id = ?', id) ?? { id, deleted_at: '' };
  history.keep('captures', CARRIED.captures, row, history.of('captures', CARRIED.captures, row), projectId);
}

/** A picture that was brought back here meanwhile stays. */
export function* followIntoBin(merge: Merge): Generator {
  const { workspace, staged, history, projectId } = merge;
  const sql =
    "SELECT DISTINCT row_id AS id FROM travelled WHERE target = 'captures' AND row_id NOT IN (SELECT id FROM captures)";
  for (const theirs of staged.sql(sql).iterate()) {
    const ours = merge.known('captures', theirs);
    if (ours?.project_id !== projectId) continue;
    const stamps = history.of('captures', CARRIED.captures, ours);
    const sent = merge.theirStamps('captures', theirs).deleted_at;
    if (ours.deleted_at === null) {
      if (sent.isSubsetOf(stamps.deleted_at) || !stamps.deleted_at.isSubsetOf(sent)) continue;
      ours.deleted_at = now();
      workspace.run('UPDATE captures SET deleted_at = ? WHERE id = ?', ours.deleted_at, ours.id);
      merge.updated.captures = (merge.updated.captures ?? 0) + 1;
      merge.log.note(BINNED);
    }
    stamps.deleted_at = stamps.deleted_at.union(sent);
    yield history.keep('captures', CARRIED.captures, ours, stamps, projectId);
  }
}
