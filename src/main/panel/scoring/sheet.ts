import { z } from 'zod';
import { LabError } from '../../../shared/errors.ts';
import type { Entry, Sheet } from '../../../shared/panel/sheet.ts';
import { text } from '../../../shared/text.ts';
import { found } from '../../workspace/found.ts';
import { preferences } from '../../workspace/preferences.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { writeScore } from '../scores.ts';
import { cupsAt, getTasting } from '../tastings.ts';
import type { Seat } from './seats.ts';

export const entrySchema: z.ZodType<Entry, Entry> = z.object({
  code: z.string().length(3),
  factor: z.int().min(0),
  value: z.number().nullable(),
  terms: z.array(z.string()).max(60),
  page: z.string().min(1).max(40),
  sequence: z.int().positive(),
});

export function sheetOf(workspace: Workspace, seat: Seat): Sheet {
  const { scheme, attributes } = getTasting(workspace, seat.tastingId);
  return {
    taster: seat.taster,
    language: preferences.read(workspace).language,
    factors: (scheme?.factors ?? []).map(({ weight, ...factor }) => factor),
    cups: cupsAt(workspace, seat.id, attributes).map(({ code, values, terms }) => ({
      code: String(code),
      marks: values.map((value, factor) => ({ value, terms: terms[factor] })),
    })),
  };
}

/** Sending an entry again, or after a later one from the same page, changes nothing. */
export function enter(workspace: Workspace, seat: Seat, { code, factor, value, terms, page, sequence }: Entry): void {
  workspace.transact(() => {
    const isNew = workspace.run(
      `INSERT INTO entry_marks VALUES (?, ?, ?)
       ON CONFLICT DO UPDATE SET sequence = excluded.sequence WHERE sequence < excluded.sequence`,
      ...[seat.id, page, sequence],
    );
    if (!isNew) return;
    const tasting = getTasting(workspace, seat.tastingId);
    const cup = workspace.get<{ id: number }>('SELECT id FROM cups WHERE seat_id = ? AND code = ?', seat.id, code);
    const cupId = found(cup, text('cup', '样杯')).id;
    writeScore(workspace, tasting, { cupId, attribute: factor, value });

    const offered = tasting.scheme?.factors[factor].terms ?? [];
    if (terms.some((term) => !offered.includes(term))) {
      throw new LabError('The scheme has no such term.', '方案中没有该评语。');
    }
    const chosen = JSON.stringify(offered.filter((term) => terms.includes(term)));
    workspace.run('UPDATE scores SET terms = ? WHERE cup_id = ? AND attribute = ?', chosen, cupId, factor);
  });
}
