import type { Segmentation } from '../../shared/segmentation.ts';
import { backgroundOf } from './background.ts';
import { type Colour, colourAt, levelOf, medianColour } from './colour.ts';
import { componentsOf } from './components.ts';
import type { Picture } from './picture.ts';
import type { Region } from './region.ts';
import {
  type ColourGrid,
  type Cut,
  type Foreground,
  pixelsOf,
  type Scoring,
  sampledBetween,
  sampledScores,
  scoreAt,
} from './scoring.ts';
import { contrastThreshold, histogramOf, noiseFloor, otsuThreshold } from './threshold.ts';

type Choices = Pick<Segmentation, 'polarity' | 'threshold'>;

/** Weights of red, green and blue in 256ths, then an offset. The level is their sum, rounded down. */
const PLANES: Record<Exclude<Segmentation['channel'], 'auto'>, number[]> = {
  red: [256, 0, 0, 0],
  green: [0, 256, 0, 0],
  blue: [0, 0, 256, 0],
  grey: [77, 150, 29, 128],
  'green-red': [-128, 128, 0, 128 * 256],
};

const SIGNS = { auto: 0, dark: -1, light: 1 };
/** Otsu's threshold also parts the noise of an empty frame. Pieces lie further than this from the border's level. */
const LEAST_PLANE_CONTRAST = 6;
const BORDER_STEPS = 32;
const CLEAR_FACTOR = 1.25;
/** The body of a faint thing has this many times the contrast of the noise's floor. */
const FAINT_FACTOR = 1.5;

function borderColour(picture: Picture): Colour {
  const [right, bottom] = [picture.width - 1, picture.height - 1];
  const colours: Colour[] = [];
  for (let step = 0; step < BORDER_STEPS; step++) {
    const [x, y] = [right, bottom].map((last) => Math.round((last * step) / BORDER_STEPS));
    colours.push(colourAt(picture, x, 0), colourAt(picture, x, bottom));
    colours.push(colourAt(picture, 0, y), colourAt(picture, right, y));
  }
  return medianColour(colours);
}

function planeForeground(picture: Picture, weights: number[], { polarity, threshold }: Choices): Foreground {
  const [red, green, blue, offset] = weights;
  const sumOf = (colour: Colour): number =>
    red * levelOf(colour, 0) + green * levelOf(colour, 1) + blue * levelOf(colour, 2);
  const border = borderColour(picture);
  const ground = { shift: 16, columns: 1, rows: 1, cells: Int32Array.of(border) };
  const plane: Scoring = { picture, ground, rule: [0, red, green, blue] };
  const level = threshold ?? otsuThreshold(histogramOf(sampledScores(plane), (sum) => (sum + offset) >> 8));
  const parting = (level + 1) * 256 - offset - 0.5;
  const sign = SIGNS[polarity] || Math.sign(parting - sumOf(border));
  const borderScore = sign * sumOf(border);
  const limit = Math.max(sign * parting, threshold === null ? borderScore + 256 * LEAST_PLANE_CONTRAST : -Infinity);
  return {
    picture,
    ground,
    rule: [0, sign * red, sign * green, sign * blue],
    limit,
    clearLimit: limit,
    quiet: Math.floor((limit - borderScore) / 256),
  };
}

const contrastOf = (score: number): number => Math.min(255, Math.sqrt(score) | 0);
const cutAt = (contrast: number): Cut => ({ limit: contrast ** 2, quiet: Math.ceil(contrast / Math.sqrt(3)) });

/** About 8,000 scores, evenly spread over a region. */
function scoresIn({ runs, area }: Region, scoring: Scoring): Float32Array {
  const step = Math.ceil(area / 8192);
  const scores: number[] = [];
  for (let i = 0, skip = 0; i < runs.length; i += 3) {
    let x = runs[i + 1] + skip;
    for (; x < runs[i + 2]; x += step) scores.push(scoreAt(scoring, x, runs[i]));
    skip = x - runs[i + 2];
  }
  return new Float32Array(scores);
}

/** @param within The part of the picture whose contrasts set the threshold; by default all of it. */
export function contrastForeground(
  picture: Picture,
  { polarity, threshold }: Choices,
  ground: ColourGrid,
  within?: Region,
): Foreground {
  const scoring: Scoring = { picture, ground, rule: [SIGNS[polarity], 0, 0, 0] };
  const at = (contrast: number): Foreground => ({
    ...scoring,
    ...cutAt(contrast),
    clearLimit: (CLEAR_FACTOR * contrast) ** 2,
  });
  if (threshold !== null) return at(threshold);
  const scores = within ? scoresIn(within, scoring) : sampledScores(scoring);
  const counts = histogramOf(scores, contrastOf);
  const foreground = at(contrastThreshold(counts));
  if (within) return foreground;
  const [edge, body] = [1, FAINT_FACTOR].map((factor) => cutAt(factor * noiseFloor(counts)));
  const points = sampledBetween(scores, body.limit, foreground.clearLimit, picture.width);
  return { ...foreground, faint: { edge, body, points } };
}

export function foregroundOf(picture: Picture, segmentation: Segmentation): Foreground {
  const { channel } = segmentation;
  return channel === 'auto'
    ? contrastForeground(picture, segmentation, backgroundOf(picture))
    : planeForeground(picture, PLANES[channel], segmentation);
}

/** False for a pencil line, a crease or a stain: fewer than a third of its runs are clear in their middle. */
function standsOut({ runs }: Region, foreground: Foreground): boolean {
  let wanted = runs.length / 9;
  for (let i = 0; i < runs.length && wanted > 0; i += 3) {
    if (scoreAt(foreground, (runs[i + 1] + runs[i + 2]) >> 1, runs[i]) > foreground.clearLimit) wanted--;
  }
  return wanted <= 0;
}

/** The connected parts of the foreground that are neither specks nor marks, in reading order. */
export function blobsOf(foreground: Foreground, minArea: number): Region[] {
  return componentsOf(pixelsOf(foreground), { minArea }).filter((blob) => standsOut(blob, foreground));
}
