import { z } from 'zod';
import { idSchema, nameSchema } from '../../shared/schemas.ts';
import { getCapture } from '../workspace/captures.ts';
import { ensureLot, getLot } from '../workspace/lots.ts';
import { aside, command, query } from '../workspace/operation.ts';
import { now, type Workspace } from '../workspace/workspace.ts';
import { filterSchema, findCaptures } from './findCaptures.ts';

/** Beyond these, the work leaves the event loop. */
const [MOST_FOUND_AT_ONCE, MOST_CHANGED_AT_ONCE] = [20_000, 100];

const someCaptures = z.object({ ids: z.array(idSchema) });
const areMany = ({ ids }: { ids: number[] }): boolean => ids.length > MOST_CHANGED_AT_ONCE;
const CHOSEN = 'id IN (SELECT value FROM json_each(?))';

export interface CaptureCard {
  id: number;
  name: string;
  hash: string;
  state: 'open' | 'done' | 'empty';
  lot: string | null;
  isTwin: boolean;
  /** Its objects by class, the commonest first; null for the unlabelled. */
  classes: { classId: number | null; count: number }[];
}

function twinsOf(workspace: Workspace, id: number, limit: number): { id: number; name: string }[] {
  return workspace.all(
    `SELECT twin.id, twin.name FROM captures AS own JOIN captures AS twin USING (project_id, hash)
     WHERE own.id = ? AND twin.id != own.id AND twin.deleted_at IS NULL LIMIT ?`,
    id,
    limit,
  );
}

function cardOf(workspace: Workspace, id: number): CaptureCard {
  const { name, hash, state, lotId } = getCapture(workspace, id);
  const classes = workspace.all<CaptureCard['classes'][number]>(
    `SELECT class_id AS classId, count(*) AS count FROM objects
     WHERE capture_id = ? AND deleted_at IS NULL GROUP BY class_id ORDER BY count DESC`,
    id,
  );
  const lot = lotId === null ? null : getLot(workspace, lotId).code;
  return { id, name, hash, state, lot, classes, isTwin: twinsOf(workspace, id, 1).length > 0 };
}

export const captureOperations = {
  'captures.find': aside(
    query(filterSchema.extend({ limit: z.int().positive().optional() }), ({ workspace }, { limit, ...filter }) =>
      findCaptures(workspace, filter, limit),
    ),
    ({ limit = Infinity }) => limit > MOST_FOUND_AT_ONCE,
  ),

  'captures.cards': query(z.object({ ids: z.array(idSchema).max(500) }), ({ workspace }, { ids }) =>
    ids.map((id) => cardOf(workspace, id)),
  ),

  'captures.details': query(z.object({ id: idSchema }), ({ workspace }, { id }) => {
    const capture = getCapture(workspace, id);
    const operator = workspace.get<{ name: string }>('SELECT name FROM operators WHERE id = ?', capture.operatorId);
    return {
      ...capture,
      ...cardOf(workspace, id),
      operator: operator?.name ?? null,
      twins: twinsOf(workspace, id, 20),
    };
  }),

  /** To the lot with this code, which is added if new, or to none. */
  'captures.move': aside(
    command(someCaptures.extend({ lot: nameSchema.nullable() }), ({ workspace }, { ids, lot }) =>
      workspace.transact(() =>
        workspace.run(
          `UPDATE captures SET lot_id = ? WHERE ${CHOSEN}`,
          lot && ensureLot(workspace, lot),
          JSON.stringify(ids),
        ),
      ),
    ),
    areMany,
  ),

  'captures.delete': aside(
    command(someCaptures, ({ workspace }, { ids }) =>
      workspace.run(`UPDATE captures SET deleted_at = ? WHERE ${CHOSEN}`, now(), JSON.stringify(ids)),
    ),
    areMany,
  ),

  'captures.restore': aside(
    command(someCaptures, ({ workspace }, { ids }) =>
      workspace.run(`UPDATE captures SET deleted_at = NULL WHERE ${CHOSEN}`, JSON.stringify(ids)),
    ),
    areMany,
  ),
};
