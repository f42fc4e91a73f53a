// The parts of a piece, such as a shoot's bud or a leaf's lesions, and how well a model measures them.

/** In a project. Each is a map of the network's. */
export const MOST_PART_CLASSES = 16;

export const PART_MEASURES = ['share', 'count', 'length'] as const;
export type PartMeasure = (typeof PART_MEASURES)[number];

/** A piece's parts of one class: their share of its area, their number, and the length of the longest, in pixels. */
export type PartFigures = Record<PartMeasure, number>;

/** One class of part on held-out pieces, against what people marked. */
export interface PartScores {
  /** How many parts were marked on those pieces. */
  marked: number;
  /** Of the share. Null where all pieces had the same. */
  r2: number | null;
  /** Shared pixels over the pixels of either. */
  iou: number;
  /** Of the model less the marks, piece by piece. Lengths are in shares of the mean marked length. */
  errors: Record<PartMeasure, { mean: number; rms: number }>;
}

export interface PartsReport {
  /** How many pieces it learned from in the end. */
  pieces: number;
  /** Those that it was scored on before it learned from them too, and what they were new in. */
  heldOut: number;
  unit: 'lot' | 'capture';
  /** In the order of the model's part classes. None where nothing could be held out. */
  scores: PartScores[];
}
