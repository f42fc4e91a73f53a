import { randomBytes, randomInt } from 'node:crypto';
import { nameKey } from '../../../shared/names.ts';
import { operatorName } from '../../workspace/operators.ts';
import type { Workspace } from '../../workspace/workspace.ts';

export interface Seat {
  id: number;
  tastingId: number;
  taster: string;
}

export interface SeatStatus extends Seat {
  /** The secret in their link, and the digits that admit them at the workstation. Null once the tasting is closed. */
  token: string | null;
  key: string | null;
  cups: number;
  scores: number;
}

const SEAT = 'id, tasting_id AS tastingId, taster';

/** A tasting in the bin keeps its links and keys, and honours them again once it is brought back. */
const OUT_OF_BIN = '(SELECT deleted_at FROM tastings WHERE id = tasting_id) IS NULL';

/** Any earlier link and key of this seat stop working. */
export function issuePass(workspace: Workspace, seatId: number): void {
  const [token, key] = [randomBytes(18).toString('base64url'), String(randomInt(1000, 10_000))];
  const sql = `UPDATE seats SET token = ?, key = ?
               WHERE id = ? AND (SELECT closed_at FROM tastings WHERE id = tasting_id) IS NULL`;
  workspace.run(sql, token, key, seatId);
}

export function linkOf(origin: string, token: string): string {
  return `${origin}/${token}/`;
}

export function seatOfToken(workspace: Workspace, token: string): Seat | undefined {
  return workspace.get(`SELECT ${SEAT} FROM seats WHERE token = ? AND ${OUT_OF_BIN}`, token);
}

/** A person's seats at open tastings, the newest first. A tasting's name is left out, since it may name the lots. */
export function ownSeats(workspace: Workspace, operatorId: number | null): { token: string; heldAt: string }[] {
  const name = operatorName(workspace, operatorId);
  const sql = `SELECT taster, token, held_at AS heldAt FROM seats JOIN tastings ON tastings.id = tasting_id
               WHERE token IS NOT NULL AND deleted_at IS NULL ORDER BY tasting_id DESC`;
  return workspace
    .all<{ taster: string; token: string; heldAt: string }>(sql)
    .flatMap(({ taster, ...seat }) => (name && nameKey(taster) === nameKey(name) ? seat : []));
}

export function isAnyoneAdmitted(workspace: Workspace): boolean {
  return workspace.get(`SELECT 1 FROM seats WHERE token IS NOT NULL AND ${OUT_OF_BIN}`) !== undefined;
}

export function listSeats(workspace: Workspace, tastingId: number): SeatStatus[] {
  return workspace.all(
    `SELECT ${SEAT}, token, key, (SELECT count(*) FROM cups WHERE seat_id = seats.id) AS cups,
            (SELECT count(value) FROM cups JOIN scores ON cup_id = cups.id WHERE seat_id = seats.id) AS scores
     FROM seats WHERE tasting_id = ? ORDER BY id`,
    tastingId,
  );
}
