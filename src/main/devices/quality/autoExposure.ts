import { LabError } from '../../../shared/errors.ts';
import type { StationSettings } from '../../../shared/station.ts';
import type { Picture } from '../../vision/picture.ts';
import { lightOf } from '../calibration/correct.ts';
import { meanColour } from '../calibration/window.ts';
import type { Range } from '../cameras/camera.ts';
import { levelsOf } from './levels.ts';

/** The highlights' aim, and how near is near enough, in camera values. */
const [AIM, NEAR] = [232, 5];
const MOST_TRIES = 16;
/** Longer than this, a preview is no longer live. */
const LONGEST_MS = 1000;

/** Finds the exposure that puts the highlights just under clipping. `shoot` takes a picture at an exposure. */
export async function findExposure(
  { start, range, linear }: { start: number; range: Range; linear: boolean },
  shoot: (exposureMs: number) => Promise<Picture>,
): Promise<number> {
  for (let [tries, exposureMs] = [0, start]; tries < MOST_TRIES; tries++) {
    const { highlight } = levelsOf(await shoot(exposureMs));
    if (Math.abs(highlight - AIM) <= NEAR) return exposureMs;
    // A clipped picture does not say by how much.
    const factor = highlight >= 254 ? 0.4 : Math.min(8, lightOf(AIM, linear) / lightOf(highlight, linear));
    const next = Math.max(range.min, Math.min(range.max, LONGEST_MS, Number((exposureMs * factor).toPrecision(3))));
    if (next === exposureMs) break;
    exposureMs = next;
  }
  throw new LabError(
    'No exposure gives a well-lit picture. Check the lamps, the lens cap and the aperture, or change the gain.',
    '找不到合适的曝光时间。请检查光源、镜头盖和光圈，或调整增益。',
  );
}

/** The gains that make a picture of something grey or white neutral. */
export function findWhiteBalance(picture: Picture, linear: boolean): StationSettings['whiteBalance'] {
  const means = meanColour(picture);
  const [red, green, blue] = means.map((mean) => lightOf(mean, linear));
  const gains = [green / red, green / blue].map((gain) => Number(gain.toFixed(3)));
  const usable = means[1] >= 60 && levelsOf(picture).clipped < 0.05 && gains.every((gain) => gain >= 0.25 && gain <= 4);
  if (usable) return { red: gains[0], blue: gains[1] };
  throw new LabError(
    'White balance needs a white or grey sheet that fills the region, neither dark nor clipped.',
    '白平衡需要铺满取样区域的白板或灰板，且不能过暗或过曝。',
  );
}
