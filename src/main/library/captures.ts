import { z } from 'zod';
import { idSchema } from '../../shared/schemas.ts';
import type { Flag } from '../../shared/station.ts';
import { type Capture, findCapture, getCapture, twinsOf, updateCaptures } from '../store/captures.ts';
import { filterSchema, findCaptures } from '../store/findCaptures.ts';
import { objectsIn } from '../store/live.ts';
import { compiledOnce, rowCount } from '../store/query.ts';
import { getLot } from '../workspace/lots.ts';
import { command, inWorker, query } from '../workspace/operation.ts';
import { operatorName } from '../workspace/operators.ts';
import { now, type Workspace } from '../workspace/workspace.ts';

/** Beyond these, the work leaves the event loop. */
const MOST_FOUND_AT_ONCE = 20_000;
export const MOST_CHANGED_AT_ONCE = 100;

export const someCaptures = z.object({ ids: z.array(idSchema) });
export const areMany = ({ ids }: { ids: number[] }): boolean => ids.length > MOST_CHANGED_AT_ONCE;

export interface CaptureCard {
  id: number;
  name: string;
  hash: string;
  state: 'open' | 'done' | 'empty';
  lot: string | null;
  isTwin: boolean;
  /** What the station found wrong with it. */
  flags: Flag[];
  /** A watched file's own name. */
  file: string | null;
  /** Its objects by class, the commonest first; null for the unlabelled. */
  classes: { classId: number | null; count: number }[];
}

const classesIn = compiledOnce((id: number) =>
  objectsIn(id)
    .select(['classId', rowCount.as('count')])
    .groupBy('classId')
    .orderBy('count', 'desc'),
);

function cardOf(workspace: Workspace, capture: Capture): CaptureCard {
  const { id, name, hash, state, lotId, settings } = capture;
  const { quality, file = null } = settings as { quality?: { flags: Flag[] }; file?: string };
  const lot = lotId === null ? null : getLot(workspace, lotId).code;
  const [classes, isTwin] = [workspace.all(classesIn(id)), twinsOf(workspace, capture).length > 0];
  return { id, name, hash, state, lot, classes, file, flags: quality?.flags ?? [], isTwin };
}

export const captureOperations = {
  'captures.find': inWorker(
    query(
      'staff',
      filterSchema.extend({ limit: z.int().positive().optional() }),
      ({ workspace }, { limit, ...filter }) => findCaptures(workspace, filter, limit),
    ),
    ({ limit = Infinity }) => limit > MOST_FOUND_AT_ONCE,
  ),

  'captures.cards': query('staff', z.object({ ids: z.array(idSchema).max(500) }), ({ workspace }, { ids }) =>
    // A window may still list captures that were emptied from the bin.
    ids.flatMap((id) => findCapture(workspace, id) ?? []).map((capture) => cardOf(workspace, capture)),
  ),

  'captures.details': query('staff', z.object({ id: idSchema }), ({ workspace }, { id }) => {
    const capture = getCapture(workspace, id);
    return {
      ...capture,
      ...cardOf(workspace, capture),
      operator: operatorName(workspace, capture.operatorId),
      twins: twinsOf(workspace, capture),
    };
  }),

  'captures.delete': inWorker(
    command('staff', someCaptures, ({ workspace }, { ids }) => updateCaptures(workspace, ids, { deletedAt: now() })),
    areMany,
  ),

  'captures.restore': inWorker(
    command('staff', someCaptures, ({ workspace }, { ids }) => updateCaptures(workspace, ids, { deletedAt: null })),
    areMany,
  ),
};
