import { z } from 'zod';
import { LabError } from '../../../shared/errors.ts';
import { idSchema, nothing } from '../../../shared/schemas.ts';
import { command, query } from '../../workspace/operation.ts';
import { setting } from '../../workspace/settings.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { guess, lock, lockedTo, unlock } from '../lock.ts';
import { assertOpen, getTasting, ofTasting } from '../tastings.ts';
import { ownAddresses, phoneListener } from './listener.ts';
import { issuePass, linkOf, listSeats, type Seat, seatOfToken } from './seats.ts';
import { enter, entrySchema, sheetOf } from './sheet.ts';

const ofSeat = z.object({ seatId: idSchema });
const withToken = z.object({ token: z.string().max(100) });
const attempt = z.string().max(100);
const placeSchema = z.object({ address: z.string().max(100), port: z.int().min(0).max(65_535) });

/** Offered again after a restart, so that the links on the tasters' phones still work. */
const lastPlace = setting('phoneListener', placeSchema.default({ address: '', port: 8471 }));

function admitted(workspace: Workspace, token: string): Seat {
  const seat = seatOfToken(workspace, token);
  if (seat) return seat;
  throw new LabError('This tasting has ended. Ask the panel leader.', '本次审评已结束。请联系主评。');
}

export const scoringOperations = {
  /** Null unless the workstation is locked to scoring. */
  'scoring.state': query(nothing, ({ workspace }) => {
    const tastingId = lockedTo(workspace);
    if (!tastingId) return null;
    const factors = getTasting(workspace, tastingId).attributes.length;
    const seats = listSeats(workspace, tastingId);
    return seats.map(({ id, taster, cups, scores }) => ({ id, taster, scores, of: cups * factors }));
  }),

  'scoring.lock': command(ofTasting.extend({ pin: z.string().regex(/^\d{4,12}$/) }), (context, { tastingId, pin }) => {
    assertOpen(getTasting(context.workspace, tastingId));
    lock(context.workspace, tastingId, pin);
    context.emit('locked');
  }),

  'scoring.unlock': command(z.object({ pin: attempt }), ({ workspace, emit }, { pin }) => {
    unlock(workspace, pin);
    // Windows heard nothing of the jobs meanwhile, and catch up as after a lost connection.
    emit('connected');
  }),

  /** Picking a name is not enough, or any taster could read and change the others' sheets. */
  'scoring.sit': command(ofSeat.extend({ key: attempt }), ({ workspace }, { seatId, key }) => {
    const seat = listSeats(workspace, lockedTo(workspace) ?? 0).find(({ id }) => id === seatId);
    guess(workspace, seat?.id ?? 0, () => seat?.key === key);
    return { token: String(seat?.token) };
  }),

  'scoring.sheet': query(withToken, ({ workspace }, { token }) => sheetOf(workspace, admitted(workspace, token))),

  'scoring.enter': command(withToken.extend({ entry: entrySchema }), ({ workspace }, { token, entry }) =>
    enter(workspace, admitted(workspace, token), entry),
  ),

  'phones.state': query(nothing, ({ workspace, resident }) => ({
    origin: resident(phoneListener).origin,
    addresses: ownAddresses(),
    last: lastPlace.read(workspace),
  })),

  'phones.open': command(placeSchema, async ({ workspace, resident }, place) => {
    await resident(phoneListener).open(place.address, place.port);
    lastPlace.write(workspace, place);
  }),

  'phones.close': command(nothing, ({ resident }) => resident(phoneListener).close()),

  /** One taster's link and its QR code, or else everyone's; none while the listener is off. */
  'phones.links': query(
    ofTasting.extend(ofSeat.partial().shape),
    async ({ workspace, resident }, { tastingId, seatId }) => {
      const { origin } = resident(phoneListener);
      const { qrCode } = await import('../../exchange/printable.ts');
      const links = listSeats(workspace, tastingId).flatMap(({ id, token }) =>
        origin && token && id === (seatId ?? id) ? { seatId: id, link: linkOf(origin, token) } : [],
      );
      return Promise.all(links.map(async (seat) => ({ ...seat, qr: await qrCode(seat.link) })));
    },
  ),

  'phones.renew': command(ofSeat, ({ workspace }, { seatId }) => issuePass(workspace, seatId)),
};
