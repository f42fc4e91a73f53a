import type { Segmentation, Subject } from '../../shared/segmentation.ts';
import { inSharedMemory } from '../graph/runner.ts';
import { hashOf } from '../hash.ts';
import { version } from '../installation.ts';
import type { Input } from '../recipes/inputs.ts';
import type { Extractor } from '../recipes/recipe.ts';
import type { Sample } from './sample.ts';

/** What is to be computed from a sample, as plain data that can go to another thread. */
export type Extraction =
  /** A model's input tensor. */
  | { kind: 'input'; input: Input }
  /** These outputs of an extractor, one after the other. */
  | ({ kind: 'graph'; hash: string; outputs: string[] } & Extractor)
  /** float32: the assistant's measures of size, shape, colour and texture. */
  | { kind: 'appearance' }
  /** float32: the piece's traits, then its picture's backdrop. */
  | { kind: 'profile'; subject: Subject; segmentation: Segmentation }
  /** The picture's `PictureConditions`, as JSON. */
  | { kind: 'conditions' };

const RELEASE = version();

const graphs = new WeakMap<Extractor, Extractor & { hash: string }>();

export function graphExtraction(extractor: Extractor, outputs = ['features']): Extraction {
  let graph = graphs.get(extractor);
  if (!graph) {
    const { inputs, model } = extractor;
    graph = { hash: hashOf(model), inputs, model: inSharedMemory(model) };
    graphs.set(extractor, graph);
  }
  return { kind: 'graph', outputs, ...graph };
}

/** Begins the keys of its results in a cache. Another release may decode or crop differently. */
export const cachePrefixOf = (extraction: Extraction, modelScale: number | null): string =>
  hashOf(JSON.stringify([RELEASE, modelScale, { ...extraction, model: undefined }])).slice(0, 16);

/** The key of a sample's input tensor among the cached features. */
export const inputKey = (input: Input, modelScale: number | null, sample: Pick<Sample, 'key'>): string =>
  cachePrefixOf({ kind: 'input', input }, modelScale) + sample.key;
