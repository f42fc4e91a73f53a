import { z } from 'zod';
import { idSchema, nameSchema, nothing } from '../../../shared/schemas.ts';
import { ownAddresses, placeSchema } from '../../network.ts';
import { type Context, command, query } from '../../workspace/operation.ts';
import { endSignInsAtHost } from '../../workspace/signIns.ts';
import { guess, liftLock, lock, lockedTo, unlock } from '../lock.ts';
import { assertOpen, getTasting, ofTasting } from '../tastings.ts';
import { lastPlace, phoneListener } from './listener.ts';
import { issuePass, linkOf, listSeats, ownSeats, type Seat, seatOfToken } from './seats.ts';
import { enter, entrySchema, sheetOf } from './sheet.ts';

const ofSeat = z.object({ seatId: idSchema });
const withToken = z.object({ token: z.string().max(100) });
const attempt = z.string().max(100);

/** At the host, tasters take turns behind their keys. From another computer a person reaches only their own seats. */
function seatOf({ workspace, remote, operatorId }: Context, token: string): Seat | undefined {
  const isBarred = remote && !ownSeats(workspace, operatorId).some((seat) => seat.token === token);
  return isBarred ? undefined : seatOfToken(workspace, token);
}

export const scoringOperations = {
  /** Null unless the workstation is locked to scoring. */
  'scoring.state': query('anyone', nothing, ({ workspace, service, remote }) => {
    const tastingId = lockedTo(workspace);
    if (!tastingId || remote) return null;
    const factors = getTasting(workspace, tastingId).attributes.length;
    return {
      seats: listSeats(workspace, tastingId).map(({ id, taster, cups, scores }) => ({
        id,
        taster,
        scores,
        of: cups * factors,
      })),
      phoneFault: service(phoneListener).fault,
    };
  }),

  'scoring.lock': command(
    'staff at host',
    ofTasting.extend({ pin: z.string().regex(/^\d{4,12}$/) }),
    (context, { tastingId, pin }) => {
      assertOpen(getTasting(context.workspace, tastingId));
      lock(context.workspace, tastingId, pin);
      context.emit('locked');
    },
  ),

  'scoring.unlock': command('anyone at host', z.object({ pin: attempt }), ({ workspace, emit }, { pin }) => {
    unlock(workspace, pin);
    // Windows heard nothing of the jobs meanwhile, and catch up as after a lost connection.
    emit('connected');
  }),

  /** For a forgotten PIN. Anyone can ask, so what keeps the tasting blind is that it goes on the tasting's record. */
  'scoring.unlockWithoutPin': command(
    'anyone at host',
    z.object({ name: nameSchema }),
    ({ workspace, emit }, { name }) => {
      liftLock(workspace, name);
      // Or whoever asked would go on under the leader's sign-in.
      endSignInsAtHost(workspace);
      emit('connected');
    },
  ),

  /** Picking a name is not enough, or any taster could read and change the others' sheets. */
  'scoring.sit': command('anyone at host', ofSeat.extend({ key: attempt }), ({ workspace }, { seatId, key }) => {
    const seat = listSeats(workspace, lockedTo(workspace) ?? 0).find(({ id }) => id === seatId);
    guess(workspace, seat?.id ?? 0, () => seat?.key === key);
    return { token: String(seat?.token) };
  }),

  /** The open tastings at which the person who has signed in has a seat. */
  'scoring.ownSeats': query('anyone', nothing, ({ workspace, operatorId }) => ownSeats(workspace, operatorId)),

  /** This and the next answer null once the tasting has closed or the key has been replaced. */
  'scoring.sheet': query('anyone', withToken, (context, { token }) => {
    const seat = seatOf(context, token);
    return seat ? sheetOf(context.workspace, seat) : null;
  }),

  'scoring.enter': command('anyone', withToken.extend({ entry: entrySchema }), (context, { token, entry }) => {
    const seat = seatOf(context, token);
    return seat ? enter(context.workspace, seat, entry) : null;
  }),

  'phones.state': query('staff', nothing, ({ workspace, service }) => ({
    origin: service(phoneListener).origin,
    fault: service(phoneListener).fault,
    addresses: ownAddresses(),
    last: lastPlace.read(workspace),
  })),

  'phones.open': command('staff at host', placeSchema, ({ service }, place) => service(phoneListener).start(place)),

  'phones.close': command('staff at host', nothing, ({ service }) => service(phoneListener).stop()),

  /** One taster's link and its QR code, or else everyone's; none while the listener is off. */
  'phones.links': query(
    'staff',
    ofTasting.extend(ofSeat.partial().shape),
    async ({ workspace, service }, { tastingId, seatId }) => {
      const { origin } = service(phoneListener);
      const { qrCode } = await import('../../tables/printable.ts');
      const links = listSeats(workspace, tastingId).flatMap(({ id, token }) =>
        origin && token && id === (seatId ?? id) ? { seatId: id, link: linkOf(origin, token) } : [],
      );
      return Promise.all(links.map(async (seat) => ({ ...seat, qr: await qrCode(seat.link) })));
    },
  ),

  'phones.renew': command('staff', ofSeat, ({ workspace }, { seatId }) => issuePass(workspace, seatId)),
};
