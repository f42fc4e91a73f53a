import { evenlySpaced } from '../../shared/chunks.ts';
import type { Picture } from '../vision/picture.ts';
import type { Bundle, Verdict } from './open.ts';
import { strangeness } from './scale.ts';

/** Factors on the pieces' size. */
const ZOOMS = [0.5, 2, Math.SQRT1_2, Math.SQRT2];
const PIECES_TRIED = 12;
/** Mean novelties: a lot's usual one is about 0.3. A lone piece must be unknown, and many need only be odd. */
const [ODD, ODD_ALONE] = [0.45, 1];
/** At the right scale, no more than this share of it is left. The more pieces, the less of a fall is chance. */
const [LEFT, LEFT_ALONE] = [0.85, 0.55];
/** A lone piece must then be well within the usual. */
const ORDINARY_ALONE = 0.6;

/** Whether strange pieces would be ordinary ones, were they all larger or smaller by one factor. */
export async function suitsOtherScale(bundle: Bundle, picture: Picture, verdicts: Verdict[]): Promise<boolean> {
  const tried = evenlySpaced(verdicts, PIECES_TRIED);
  const least = ODD + (ODD_ALONE - ODD) / verdicts.length;
  const present = Math.min(strangeness(verdicts), strangeness(tried));
  if (present <= least) return false;
  const left = LEFT - (LEFT - LEFT_ALONE) / Math.sqrt(tried.length);
  const ordinary = Math.min(left * present, verdicts.length > 1 ? 1 : ORDINARY_ALONE);
  const regions = tried.map(({ region }) => region);
  for (const zoom of ZOOMS) {
    if (strangeness(await bundle.classify(picture, { regions, scale: zoom * tried[0].scale })) < ordinary) return true;
  }
  return false;
}
