import { colourMeans, colourMoments } from './colour.ts';
import { greyCooccurrence, leafTexture } from './cooccurrence.ts';
import { greyLevel } from './greyLevel.ts';
import { contour, type OutlineFeatures, shape } from './outline.ts';
import type { PlaneFeatures } from './planes.ts';
import { wavelet } from './wavelet.ts';

export const FEATURE_SETS = {
  shape,
  contour,
  wavelet,
  cooccurrence: greyCooccurrence,
  'leaf-texture': leafTexture,
  'grey-level': greyLevel,
  colour: colourMoments,
  'colour-means': colourMeans,
} satisfies Record<string, OutlineFeatures | PlaneFeatures>;

export type FeatureSetName = keyof typeof FEATURE_SETS;
