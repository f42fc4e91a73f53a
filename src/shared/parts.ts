// The parts of a piece, such as a shoot's bud or a leaf's lesions, and how well a model measures them.
import { z } from 'zod';
import type { Outline } from './geometry/outline.ts';
import { type Text, text } from './text.ts';

/** In a project. Each is a map of the network's. */
export const MOST_PART_CLASSES = 16;

export const PART_MEASURES = ['share', 'count', 'length'] as const;
export type PartMeasure = (typeof PART_MEASURES)[number];

export const PART_MEASURE_NAMES: Record<PartMeasure, Text> = {
  share: text('share of the area', '面积占比'),
  count: text('number a piece', '平均个数'),
  length: text('length', '长度'),
};

export function partFigureName(part: string, measure: PartMeasure): Text {
  const { en, zh } = PART_MEASURE_NAMES[measure];
  return text(`${part}, ${en}`, `${part}（${zh}）`);
}

/** A piece's parts of one class: their share of its area, their number, and the length of the longest, in pixels. */
export type PartFigures = Record<PartMeasure, number>;

export interface NamedPart extends PartFigures {
  class: string;
  /** Where the picture or the model has a scale. */
  lengthMm?: number;
}

export function namedParts(
  classes: readonly { name: string }[] = [],
  figures: readonly PartFigures[] | undefined,
  mmPerPixel?: number | null,
): NamedPart[] | undefined {
  return figures?.map((own, kind) => ({
    class: classes[kind].name,
    ...own,
    lengthMm: mmPerPixel ? mmPerPixel * own.length : undefined,
  }));
}

/** All that a model found of one class of part in a picture. */
export interface DrawnParts {
  name: string;
  colour: string;
  outline: Outline;
}

export function drawnParts(classes: readonly Omit<DrawnParts, 'outline'>[] = [], outlines: Outline[]): DrawnParts[] {
  return outlines.map((outline, kind) => ({ name: classes[kind].name, colour: classes[kind].colour, outline }));
}

/** One class of part on held-out pieces, against what people marked. */
const partScoresSchema = z.object({
  /** How many parts were marked on those pieces. */
  marked: z.number(),
  /** Of the share. Null where all pieces had the same. */
  r2: z.number().nullable(),
  /** Shared pixels over the pixels of either. */
  iou: z.number(),
  /** Of the model less the marks, piece by piece. Lengths are in shares of the mean marked length. */
  errors: z.record(z.enum(PART_MEASURES), z.object({ mean: z.number(), rms: z.number() })),
});
export type PartScores = z.infer<typeof partScoresSchema>;

export const partsReportSchema = z.object({
  /** How many pieces it learned from in the end. */
  pieces: z.number(),
  /** Those that it was scored on before it learned from them too, and what they were new in. */
  heldOut: z.number(),
  unit: z.enum(['lot', 'capture']),
  /** In the order of the model's classes of part. Null for one that no held-out piece has. */
  scores: z.array(partScoresSchema.nullable()),
});
export type PartsReport = z.infer<typeof partsReportSchema>;
