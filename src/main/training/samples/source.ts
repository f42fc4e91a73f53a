import type { Input } from '../../recipes/inputs.ts';
import type { Extractor } from '../../recipes/recipe.ts';
import type { Basis, Sight } from '../dataset.ts';

/** A way from a sample to bytes that are worth caching. */
export type Source =
  | { kind: 'input'; input: Input }
  | ({ kind: 'extractor'; hash: string } & Extractor)
  /** float32: the piece's traits, then its picture's backdrop. */
  | ({ kind: 'profile' } & Pick<Basis, 'subject' | 'segmentation'>)
  /** A `Glance` at the picture, as JSON. */
  | { kind: 'glance' };

export interface Errand {
  sight: Sight;
  sources: Source[];
}

/** The answer is the bytes of each errand's sources, as [errand][source]. */
export interface ReadJob {
  folder: string;
  /** The model's. */
  mmPerPixel: number | null;
  /** Those of one picture stand together. */
  errands: Errand[];
}
