import { Matrix, solve } from 'ml-matrix';
import type { Point } from '../../../shared/geometry/outline.ts';
import { patchCentres } from '../../../shared/station.ts';
import { type Text, text } from '../../../shared/text.ts';
import { mean } from '../../../shared/vector.ts';
import type { Picture } from '../../vision/picture.ts';
import { CHART_COLOURS, clampByte, deltaE } from './chart.ts';
import { type Correction, correct, lightOf } from './correct.ts';
import { encodedOf } from './srgb.ts';
import { cutWindow, meanColour } from './window.ts';

/** Colours are sRGB, 0 to 255. */
export interface Patch {
  sampled: number[];
  corrected: number[];
  reference: number[];
  deltaE: number;
}

export interface ChartFit {
  linear: boolean;
  matrix: number[];
  patches: Patch[];
  meanDeltaE: number;
  worstDeltaE: number;
}

const MOST_MEAN = 4;
const MOST_WORST = 12;
/** The side of the square that is sampled, as a share of the distance between patches. */
const SAMPLED = 0.35;
/** Levelling at half brightness keeps a patch that is whiter than the sheet from clipping. */
const HEADROOM = 0.5;

function sample(picture: Picture, centres: Point[]): number[][] {
  const step = (to: Point): number =>
    Math.hypot((to.x - centres[0].x) * picture.width, (to.y - centres[0].y) * picture.height);
  const side = SAMPLED * Math.min(step(centres[1]), step(centres[6]));
  const [width, height] = [side / picture.width, side / picture.height];
  return centres.map(({ x, y }) =>
    meanColour(cutWindow(picture, { x: x - width / 2, y: y - height / 2, width, height })),
  );
}

/** Least squares in linear light, weighted by the slope of lightness so that dark patches count as the eye counts them. */
function fit(sampled: number[][], levelled: number[][], linear: boolean): ChartFit {
  const seen = new Matrix(levelled.map((colour) => colour.map((value) => lightOf(value, false) / HEADROOM)));
  const wanted = new Matrix(CHART_COLOURS.map((colour) => colour.map((value) => lightOf(value, false))));
  const weights = wanted.mean('row').map((light) => light ** (-2 / 3));
  const mixing = solve(seen.clone().mulColumnVector(weights), wanted.clone().mulColumnVector(weights), true);
  const patches = seen
    .mmul(mixing)
    .to2DArray()
    .map((lights, patch) => {
      const corrected = lights.map((light) => clampByte(255 * encodedOf(light)));
      const reference = CHART_COLOURS[patch];
      return { sampled: sampled[patch], corrected, reference, deltaE: deltaE(corrected, reference) };
    });
  const errors = patches.map((patch) => patch.deltaE);
  const meanDeltaE = mean(errors);
  return { linear, matrix: mixing.transpose().to1DArray(), patches, meanDeltaE, worstDeltaE: Math.max(...errors) };
}

/**
 * The best colour matrix for a picture of the chart, given its corner patches in turn around it.
 * It tries the chart every way up and mirrored, and the camera as linear and as sRGB-encoded.
 */
export function fitChart(picture: Picture, corners: readonly Point[], flat: Correction['flat']): ChartFit {
  const layouts = [corners, corners.toReversed()].flatMap((order) =>
    order.map((_, turn) => patchCentres([...order.slice(turn), ...order.slice(0, turn)])),
  );
  const fits = [false, true].flatMap((linear) => {
    const levelled = { ...picture, data: Uint8Array.from(picture.data) };
    correct(levelled, { linear, flat, matrix: [HEADROOM, 0, 0, 0, HEADROOM, 0, 0, 0, HEADROOM] });
    return layouts.map((centres) => fit(sample(picture, centres), sample(levelled, centres), linear));
  });
  return fits.reduce((best, other) => (other.meanDeltaE < best.meanDeltaE ? other : best));
}

/** Why a fit must not be used, or null for a good one. */
export function refusalOf({ patches, meanDeltaE, worstDeltaE }: ChartFit): Text | null {
  if (patches.some(({ sampled }) => Math.max(...sampled) >= 254)) {
    return text(
      'A patch is clipped, so the fit was refused. Lower the exposure, or tilt the chart out of the glare.',
      '有色块过曝，拟合未被采用。请降低曝光，或调整色卡避开反光。',
    );
  }
  if (meanDeltaE <= MOST_MEAN && worstDeltaE <= MOST_WORST) return null;
  const [mean, worst] = [meanDeltaE.toFixed(1), worstDeltaE.toFixed(1)];
  return text(
    `The fit was refused: mean ΔE ${mean} (limit ${MOST_MEAN}), worst ${worst} (limit ${MOST_WORST}). Put each mark on its patch, and clear the chart of glare and shadow.`,
    `拟合未被采用：平均 ΔE ${mean}（上限 ${MOST_MEAN}），最大 ${worst}（上限 ${MOST_WORST}）。请将每个标记对准色块，并避免色卡上有反光或阴影。`,
  );
}
