import { z } from 'zod';
import { idSchema, nameSchema, nothing } from '../../shared/schemas.ts';
import { text } from '../../shared/text.ts';
import { db } from '../store/query.ts';
import { found } from '../workspace/found.ts';
import { type Context, command, inWorker, type Operation, query } from '../workspace/operation.ts';
import { now } from '../workspace/workspace.ts';
import { beginTasting, tastingOrder } from './beginTasting.ts';
import { passOnResults } from './grades/passOn.ts';
import { listNotes } from './notes.ts';
import { correctScore, listCorrections, reasonSchema, requiredReason, writeScore } from './scores.ts';
import { phoneListener } from './scoring/listener.ts';
import { listSeats } from './scoring/seats.ts';
import { gradesOrder, setGrades } from './setGrades.ts';
import {
  assertNameFree,
  assertOpen,
  getTasting,
  isLargeTasting,
  MANY_CUPS,
  ofTasting,
  readScored,
  type Tasting,
} from './tastings.ts';

interface Listed extends Pick<Tasting, 'id' | 'name' | 'heldAt' | 'closedAt'> {
  deletedAt: string | null;
  tasters: number;
  samples: number;
}

/** A command that ends a tasting. Phones are shut out a while after the last one. */
function ending(end: (context: Context, tasting: Tasting) => void): Operation<'command', typeof ofTasting, void> {
  const ends = command('staff', ofTasting, (context, { tastingId }) =>
    context.workspace.transact(() => {
      end(context, getTasting(context.workspace, tastingId));
      passOnResults(context, tastingId);
    }),
  );
  return {
    ...inWorker(ends, isLargeTasting),
    afterwards: async ({ service }) => service(phoneListener).windDown(),
  };
}

export const tastingOperations = {
  /** The newest first, with those in the bin. */
  'tastings.list': query('staff', nothing, ({ workspace }) =>
    workspace.all<Listed>(
      `SELECT id, name, held_at AS heldAt, closed_at AS closedAt, deleted_at AS deletedAt,
              (SELECT count(*) FROM seats WHERE tasting_id = t.id) AS tasters,
              (SELECT count(*) FROM samples WHERE tasting_id = t.id) AS samples
       FROM tastings t ORDER BY held_at DESC, id DESC`,
    ),
  ),

  'tastings.begin': inWorker(
    command('staff', tastingOrder, ({ workspace }, order) => beginTasting(workspace, order)),
    ({ lotIds, tasters, replicates }) => lotIds.length * tasters.length * replicates > MANY_CUPS,
  ),

  /** With no scores in it, since the leader shows it to tasters for their links. */
  'tastings.get': query('staff', ofTasting, ({ workspace }, { tastingId }) => ({
    ...getTasting(workspace, tastingId),
    seats: listSeats(workspace, tastingId),
    notes: listNotes(workspace, tastingId),
  })),

  'tastings.scores': inWorker(
    query('staff', ofTasting, ({ workspace }, { tastingId }) => ({
      ...readScored(workspace, tastingId),
      corrections: listCorrections(workspace, tastingId),
    })),
    isLargeTasting,
  ),

  /** For the leader: to type in a paper sheet, or with a reason to correct a closed tasting. */
  'tastings.setScore': inWorker(
    command(
      'staff',
      ofTasting.extend({
        cupId: idSchema,
        attribute: z.int().min(0),
        value: z.number().nullable(),
        reason: reasonSchema.optional(),
      }),
      (context, { tastingId, reason, ...change }) =>
        context.workspace.transact(() => {
          const { workspace } = context;
          const tasting = getTasting(workspace, tastingId);
          const sql = 'SELECT 1 FROM cups JOIN seats ON seats.id = seat_id WHERE cups.id = ? AND tasting_id = ?';
          found(workspace.get(sql, change.cupId, tastingId), text('cup', '样杯'));
          if (tasting.closedAt === null) return writeScore(workspace, tasting, change);
          correctScore(context, tasting, change, requiredReason(reason));
          passOnResults(context, tastingId);
        }),
    ),
    isLargeTasting,
  ),

  'tastings.setGrades': inWorker(command('staff', gradesOrder, setGrades), isLargeTasting),

  'tastings.close': ending(({ workspace }, tasting) => {
    assertOpen(tasting);
    workspace.run('UPDATE tastings SET closed_at = ? WHERE id = ?', now(), tasting.id);
    workspace.run('UPDATE seats SET token = NULL, key = NULL WHERE tasting_id = ?', tasting.id);
  }),

  /** Into the bin, open or closed as it is. Labels that it gave stay, and the label history can undo them. */
  'tastings.delete': ending(({ workspace }, { id }) => {
    workspace.run('UPDATE tastings SET deleted_at = ? WHERE id = ?', now(), id);
  }),

  /** Under a new `name`, if another tasting has taken its own. */
  'tastings.restore': inWorker(
    command('staff', ofTasting.extend({ name: nameSchema.optional() }), (context, { tastingId, name: newName }) =>
      context.workspace.transact(() => {
        const { workspace } = context;
        const tastings = db.selectFrom('tastings').select(['name', 'deletedAt']);
        const binned = found(workspace.get(tastings.where('id', '=', tastingId)), text('tasting', '审评'));
        if (binned.deletedAt === null) return;
        const name = newName ?? binned.name;
        assertNameFree(workspace, name);
        workspace.run('UPDATE tastings SET deleted_at = NULL, name = ? WHERE id = ?', name, tastingId);
        passOnResults(context, tastingId);
      }),
    ),
    isLargeTasting,
  ),
};
