import { z } from 'zod';
import { nameSchema } from './schemas.ts';
import { type Text, text } from './text.ts';

const MOST_NAMES = 10_000;
const names = z.array(nameSchema).min(1).max(MOST_NAMES).optional();

/** The pictures that a run keeps to: those that meet all that is given. */
export const runLimitSchema = z.strictObject({
  lots: names,
  suppliers: names,
  /** The first and last day on which a picture was taken, or else imported, by the host's clock. */
  since: z.iso.date().optional(),
  until: z.iso.date().optional(),
});
export type RunLimit = z.infer<typeof runLimitSchema>;

/** Such as "lots A1, A2; since 2027-03-01". */
export function describeLimit({ lots, suppliers, since, until }: RunLimit): Text {
  const parts = [
    lots && text(`lots ${lots.join(', ')}`, `批次 ${lots.join('、')}`),
    suppliers && text(`suppliers ${suppliers.join(', ')}`, `供应商 ${suppliers.join('、')}`),
    since && text(`since ${since}`, `${since} 起`),
    until && text(`until ${until}`, `截至 ${until}`),
  ].flatMap((part) => part || []);
  return text(parts.map(({ en }) => en).join('; '), parts.map(({ zh }) => zh).join('；'));
}
