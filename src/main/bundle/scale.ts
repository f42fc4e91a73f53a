// What a picture's pixels measure, for a model that has to guess.
import type { Size } from '../../shared/geometry/outline.ts';
import { sum } from '../../shared/vector.ts';
import type { Manifest } from './manifest.ts';

/** Sides that differ by less than this factor are the same, but for cropping. */
const SAME_SIDE = 1.05;
/** The share of the training pictures that must be of one size for it to be theirs. */
const USUAL = 0.8;
/** One or two in a hundred of a new lot's pieces have a novelty above 1, and next to none above this. */
export const FOREIGN = 2.5;
/** The novelty, summed over a picture's pieces, by which a less likely scale must do better. */
const DOUBT = 0.5;

/** Whichever way up a picture is. */
const sidesOf = ({ width, height }: Size): number[] => [Math.max(width, height), Math.min(width, height)];
const isNearOne = (ratio: number): boolean => ratio < SAME_SIDE && 1 / ratio < SAME_SIDE;

/** The size that nearly all of these pictures have, if there is one. */
export function usualSize(pictures: readonly Size[]): Size | undefined {
  const { width, height } = pictures.toSorted((a, b) => a.width * a.height - b.width * b.height)[pictures.length >> 1];
  const usual = sidesOf({ width, height });
  const alike = pictures.filter((picture) => sidesOf(picture).every((side, at) => isNearOne(side / usual[at])));
  return alike.length >= USUAL * pictures.length ? { width, height } : undefined;
}

/**
 * What a pixel may measure, the likeliest first: in mm, or in the training pictures' pixels where the model has no
 * scale. A picture in the proportions of those shows, as a rule, the same field at another resolution.
 */
function possibleScales({ mmPerPixel: model, pictureSize }: Manifest, picture: Size, own?: number | null): number[] {
  if (model && own) return [own];
  const trained = model ?? 1;
  if (!pictureSize) return [trained];
  const [long, short] = sidesOf(pictureSize).map((side, at) => side / sidesOf(picture)[at]);
  return isNearOne(long / short) && !isNearOne(long) ? [trained * long, trained] : [trained];
}

type Judged = { outputs: Record<string, Float32Array> };

/** The mean novelty of some pieces, as evidence against the scale at which they were judged. */
export function strangeness(verdicts: readonly Judged[]): number {
  const novelties = verdicts.map(({ outputs }) => Math.min(FOREIGN, outputs.novelty?.[0] ?? 0));
  return verdicts.length > 0 ? sum(novelties) / verdicts.length : FOREIGN;
}

/** Judges a picture at its own scale if the model can use that, and otherwise at the one that suits its pieces. */
export async function atBestScale<Verdict extends Judged>(
  manifest: Manifest,
  picture: Size,
  own: number | null | undefined,
  judgeAt: (scale: number) => Promise<Verdict[]>,
): Promise<Verdict[]> {
  const [likeliest, other] = possibleScales(manifest, picture, own);
  const first = await judgeAt(likeliest);
  // A whole picture has no outline, whose size would tell.
  if (other === undefined || manifest.subject === 'whole') return first;
  const toBeat = strangeness(first) - DOUBT / first.length;
  if (toBeat <= 0) return first;
  const second = await judgeAt(other);
  return strangeness(second) < toBeat ? second : first;
}
