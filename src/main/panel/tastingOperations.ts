import { z } from 'zod';
import { LabError } from '../../shared/errors.ts';
import { idSchema, nothing } from '../../shared/schemas.ts';
import { text } from '../../shared/text.ts';
import { found } from '../workspace/found.ts';
import { aside, type Context, command, type Operation, query } from '../workspace/operation.ts';
import { now } from '../workspace/workspace.ts';
import { beginTasting, tastingOrder } from './beginTasting.ts';
import { passOnResults } from './grades/passOn.ts';
import { correctScore, listCorrections, reasonSchema, writeScore } from './scores.ts';
import { phoneListener } from './scoring/listener.ts';
import { listSeats } from './scoring/seats.ts';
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

function close({ workspace }: Context, tastingId: number): void {
  workspace.run('UPDATE tastings SET closed_at = ifnull(closed_at, ?) WHERE id = ?', now(), tastingId);
  workspace.run('UPDATE seats SET token = NULL, key = NULL WHERE tasting_id = ?', tastingId);
}

/** A command that ends a tasting. Phones are shut out once no tasting is open. */
function ending(end: (context: Context, tasting: Tasting) => void): Operation<'command', typeof ofTasting, void> {
  const ends = command(ofTasting, (context, { tastingId }) =>
    context.workspace.transact(() => {
      end(context, getTasting(context.workspace, tastingId));
      passOnResults(context, tastingId);
    }),
  );
  return {
    ...aside(ends, isLargeTasting),
    async afterwards({ workspace, resident }) {
      if (!workspace.get('SELECT 1 FROM seats WHERE token IS NOT NULL')) await resident(phoneListener).close();
    },
  };
}

export const tastingOperations = {
  /** The newest first, with those in the bin. */
  'tastings.list': query(nothing, ({ workspace }) =>
    workspace.all<Listed>(
      `SELECT id, name, held_at AS heldAt, closed_at AS closedAt, deleted_at AS deletedAt,
              (SELECT count(*) FROM seats WHERE tasting_id = t.id) AS tasters,
              (SELECT count(*) FROM samples WHERE tasting_id = t.id) AS samples
       FROM tastings t ORDER BY held_at DESC, id DESC`,
    ),
  ),

  'tastings.begin': aside(
    command(tastingOrder, ({ workspace }, order) => beginTasting(workspace, order)),
    ({ lotIds, tasters, replicates }) => lotIds.length * tasters.length * replicates > MANY_CUPS,
  ),

  /** With no scores in it, since the leader shows it to tasters for their links. */
  'tastings.get': query(ofTasting, ({ workspace }, { tastingId }) => ({
    ...getTasting(workspace, tastingId),
    seats: listSeats(workspace, tastingId),
  })),

  'tastings.scores': aside(
    query(ofTasting, ({ workspace }, { tastingId }) => ({
      ...readScored(workspace, tastingId),
      corrections: listCorrections(workspace, tastingId),
    })),
    isLargeTasting,
  ),

  /** For the leader: to type in a paper sheet, or with a reason to correct a closed tasting. */
  'tastings.setScore': aside(
    command(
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
          if (!reason) {
            throw new LabError(
              'The tasting is closed, so a correction needs a reason.',
              '审评已结束，更正须填写原因。',
            );
          }
          correctScore(context, tasting, change, reason);
          passOnResults(context, tastingId);
        }),
    ),
    isLargeTasting,
  ),

  'tastings.close': ending((context, tasting) => {
    assertOpen(tasting);
    close(context, tasting.id);
  }),

  /** Into the bin, closed. Labels that it gave stay, and the label history can undo them. */
  'tastings.delete': ending((context, { id }) => {
    close(context, id);
    context.workspace.run('UPDATE tastings SET deleted_at = ? WHERE id = ?', now(), id);
  }),

  'tastings.restore': aside(
    command(ofTasting, (context, { tastingId }) =>
      context.workspace.transact(() => {
        const { workspace } = context;
        const binned = workspace.get<{ name: string }>('SELECT name FROM tastings WHERE id = ?', tastingId);
        assertNameFree(workspace, found(binned, text('tasting', '审评')).name);
        workspace.run('UPDATE tastings SET deleted_at = NULL WHERE id = ?', tastingId);
        passOnResults(context, tastingId);
      }),
    ),
    isLargeTasting,
  ),
};
