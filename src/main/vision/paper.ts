import { type Colour, colourAt, levelOf, medianColour } from './colour.ts';
import { insetRegion } from './combine.ts';
import { measure } from './measure.ts';
import type { Picture } from './picture.ts';
import type { Region } from './region.ts';
import { squaredContrast } from './scoring.ts';

/** Pixels from the edge of a blob, past its blur. */
const INSET = 3;
/** Paper and card are neither dark nor coloured: the span of the channels is at most this share of the highest. */
const GREATEST_SATURATION = 0.15;
const LEAST_BRIGHTNESS = 90;
/** And they are even: this share of the rim lies within this contrast of its median. */
const EVEN_SHARE = 0.7;
const EVEN_CONTRAST = 20;
const SHEET_RECTANGULARITY = 0.9;

/** The colours at the ends of each run. */
function rimColours(picture: Picture, { runs }: Region): Colour[] {
  const colours: Colour[] = [];
  for (let i = 0; i < runs.length; i += 3) {
    colours.push(colourAt(picture, runs[i + 1], runs[i]), colourAt(picture, runs[i + 2] - 1, runs[i]));
  }
  return colours;
}

export const isSheetShaped = (blob: Region): boolean => measure(blob).rectangularity >= SHEET_RECTANGULARITY;

/** If a blob's rim is plain paper, the picture as it would be with that paper everywhere around the blob. */
export function withPaperSpread(picture: Picture, blob: Region): Picture | undefined {
  const { data, width } = picture;
  const inner = insetRegion(blob, INSET);
  const rim = rimColours(picture, inner);
  const paper = medianColour(rim);
  const levels = Uint8Array.of(0, 1, 2).map((channel) => levelOf(paper, channel));
  const brightest = Math.max(...levels);
  if (brightest < LEAST_BRIGHTNESS || brightest - Math.min(...levels) > GREATEST_SATURATION * brightest) return;
  const even = rim.filter((colour) => squaredContrast(colour, paper) < EVEN_CONTRAST ** 2);
  if (even.length < EVEN_SHARE * rim.length) return;
  const spread = Buffer.alloc(data.length, levels);
  const { runs } = inner;
  for (let i = 0; i < runs.length; i += 3) {
    const start = (runs[i] * width + runs[i + 1]) * 3;
    spread.set(data.subarray(start, (runs[i] * width + runs[i + 2]) * 3), start);
  }
  return { ...picture, data: spread };
}
