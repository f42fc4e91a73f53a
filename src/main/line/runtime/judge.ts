import type { Point } from '../../../shared/geometry/outline.ts';
import type { Bins } from '../../../shared/line/bins.ts';
import type { Place } from '../../../shared/line/motion.ts';
import { fieldAnswers } from '../../bundle/fields.ts';
import type { Manifest } from '../../bundle/manifest.ts';
import type { Verdict } from '../../bundle/open.ts';

/** A verdict without its pixels: small enough to pass between threads for every piece. */
export interface Judged extends Place {
  classIndex: number;
  confidence: number;
  unknown: boolean;
  eject: boolean;
  bin: number;
  /** What a model of a numeric target predicts. */
  value?: number;
  /** The answers in the model's fields, if it has any. */
  fields?: (number | null)[];
}

/** Before the answers in the fields. */
const COLUMNS = 10;

/** Copying a few hundred objects between threads would take a tenth of a frame's time; one array takes none. */
export function packed(pieces: Judged[]): Float64Array {
  const table = new Float64Array(pieces.length * (COLUMNS + (pieces[0]?.fields?.length ?? 0)));
  let at = 0;
  for (const { x, y, size, classIndex, confidence, unknown, eject, bin, value = NaN, fields } of pieces) {
    const row = [x, y, size.width, size.height, classIndex, confidence, Number(eject), bin, value, Number(unknown)];
    for (let column = 0; column < COLUMNS; column++) table[at++] = row[column];
    if (fields) for (const answer of fields) table[at++] = answer ?? NaN;
  }
  return table;
}

export function unpacked(table: Float64Array, { fields }: Pick<Manifest, 'fields'>): Judged[] {
  const pieces: Judged[] = [];
  for (let at = 0; at < table.length; at += COLUMNS + (fields?.length ?? 0)) {
    pieces.push({
      x: table[at],
      y: table[at + 1],
      size: { width: table[at + 2], height: table[at + 3] },
      classIndex: table[at + 4],
      confidence: table[at + 5],
      eject: table[at + 6] === 1,
      bin: table[at + 7],
      value: Number.isNaN(table[at + 8]) ? undefined : table[at + 8],
      unknown: table[at + 9] === 1,
      fields: fields?.map((_, place) =>
        Number.isNaN(table[at + COLUMNS + place]) ? null : table[at + COLUMNS + place],
      ),
    });
  }
  return pieces;
}

/**
 * A threshold or a novelty limit can eject a piece whose likeliest class is kept, or keep one whose likeliest class
 * is ejected. It then goes with the likeliest class on the side that was decided.
 */
export function binOf(
  classes: Manifest['classes'],
  bins: Bins,
  eject: boolean,
  probabilities?: ArrayLike<number>,
): number {
  let best = -1;
  for (let index = 0; probabilities && index < classes.length; index++) {
    if (classes[index].eject === eject && (best < 0 || probabilities[index] > probabilities[best])) best = index;
  }
  if (best >= 0) return bins[best].bin;
  let spare = eject ? 1 : 0;
  while (bins.some(({ bin }) => bin === spare)) spare++;
  return spare;
}

/** `origin` is where the judged picture begins in the camera's frame. */
export function judged(manifest: Manifest, bins: Bins, verdict: Verdict, origin: Point): Judged {
  const { region, measurements, classIndex, confidence, unknown, eject, outputs } = verdict;
  const bin = binOf(manifest.classes, bins, eject, outputs.probabilities);
  const [x, y] = [origin.x + measurements.x, origin.y + measurements.y];
  const [value, fields] = [outputs.value?.[0], fieldAnswers(manifest, outputs)];
  return { x, y, size: region.box, classIndex, confidence, unknown, eject, bin, value, fields };
}
