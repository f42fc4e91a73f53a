import { sql } from 'kysely';
import { z } from 'zod';
import { idSchema, nameSchema, ofProject } from '../../shared/schemas.ts';
import { PORTION } from '../store/live.ts';
import { among, db } from '../store/query.ts';
import { ensureLot } from '../workspace/lots.ts';
import { type Context, command, inWorker, query } from '../workspace/operation.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { areMany, MOST_CHANGED_AT_ONCE, someCaptures } from './captures.ts';

const MOVES_KEPT = 50;

interface Move {
  id: number;
  /** Where they went. */
  lot: string | null;
  captures: number;
}

/** Triggers then settle each portion's number and name. */
function move({ workspace, windowId = null }: Context, ids: number[], lot: string | null): number {
  const lotId = lot === null ? null : ensureLot(workspace, lot);
  const moving = db.selectFrom('captures').where('id', 'in', among(ids)).where('lotId', 'is not', lotId);
  const first = workspace.get(moving.select('projectId'));
  if (!first) return 0;
  const moveId = workspace.insert('moves', { projectId: first.projectId, windowId, toLotId: lotId });
  workspace.run('DELETE FROM moves WHERE id <= ?', moveId - MOVES_KEPT);
  const places = moving.select([sql.val(moveId).as('moveId'), 'id', 'lotId', PORTION.as('portion')]);
  workspace.run(
    db.insertInto('movedCaptures').columns(['moveId', 'captureId', 'fromLotId', 'portion']).expression(places),
  );
  return workspace.run(db.updateTable('captures').set({ lotId }).where('id', 'in', moving.select('id')));
}

/** A capture that someone has moved on since stays where it is. */
function undo(workspace: Workspace, moveId: number): number {
  const returned = workspace.run(
    `UPDATE captures SET lot_id = from_lot_id, settings = iif(portion IS NULL, settings, json_set(settings, '$.portion', portion))
     FROM moves JOIN moved_captures ON move_id = moves.id
     WHERE moves.id = ? AND captures.id = capture_id AND lot_id IS to_lot_id`,
    moveId,
  );
  workspace.run('DELETE FROM moves WHERE id = ?', moveId);
  return returned;
}

export const moveOperations = {
  /** To the lot with this code, which is added if new, or to none. */
  'captures.move': inWorker(
    command('staff', someCaptures.extend({ lot: nameSchema.nullable() }), (context, { ids, lot }) =>
      context.workspace.transact(() => move(context, ids, lot)),
    ),
    areMany,
  ),

  /** This window's newest move that has not been undone. */
  'captures.lastMove': query(
    'staff',
    ofProject,
    ({ workspace, windowId = null }, { projectId }) =>
      workspace.get<Move>(
        `SELECT moves.id, code AS lot, (SELECT count(*) FROM moved_captures WHERE move_id = moves.id) AS captures
         FROM moves LEFT JOIN lots ON lots.id = to_lot_id
         WHERE project_id = ? AND window_id IS ? AND captures > 0 ORDER BY moves.id DESC LIMIT 1`,
        projectId,
        windowId,
      ) ?? null,
  ),

  'captures.undoMove': inWorker(
    command('staff', z.object({ moveId: idSchema }), ({ workspace }, { moveId }) =>
      workspace.transact(() => undo(workspace, moveId)),
    ),
    ({ moveId }, workspace) =>
      !!workspace.get('SELECT 1 FROM moved_captures WHERE move_id = ? LIMIT 1 OFFSET ?', moveId, MOST_CHANGED_AT_ONCE),
  ),
};
