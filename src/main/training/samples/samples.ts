import { chunksOf, evenlySpaced } from '../../../shared/chunks.ts';
import type { Size } from '../../../shared/geometry/outline.ts';
import { upperMedian } from '../../../shared/percentiles.ts';
import type { Subject } from '../../../shared/segmentation.ts';
import { pick } from '../../../shared/vector.ts';
import { fromRows, type Matrix, matrix, stackRows } from '../../learn/matrix.ts';
import { storedBackbones } from '../../models/backbones.ts';
import { emptyTensor } from '../../recipes/inputs.ts';
import type { Samples } from '../../recipes/recipe.ts';
import { floatsOf } from '../../store/cache.ts';
import { graphExtraction } from '../../store/extraction.ts';
import { loadCube } from '../../store/load.ts';
import { regionIn, type Sample } from '../../store/sample.ts';
import { measure } from '../../vision/measure.ts';
import type { FeatureLookup, FeatureStore } from './featureStore.ts';

const MEASURED = 100;
const ROWS_AT_ONCE = 4096;

function tableOf(lookup: FeatureLookup, samples: readonly Sample[]): Matrix {
  const parts = chunksOf(samples, ROWS_AT_ONCE).map((some) => {
    const values = floatsOf(Buffer.concat(lookup(some)));
    return matrix(some.length, values.length / some.length, values);
  });
  return parts.length > 0 ? stackRows(parts) : matrix(0, 0);
}

function typicalSize(samples: readonly Sample[], subject: Subject): Size {
  const sizes = evenlySpaced(samples, MEASURED).map((sample): Size => {
    if (subject === 'whole') return sample;
    const { length, width } = measure(regionIn(sample));
    return { width: length, height: width };
  });
  const median = (side: keyof Size): number => upperMedian(sizes.map((size) => size[side]));
  return { width: median('width'), height: median('height') };
}

/** Stored samples as a recipe meets them, without their labels. */
export function samplesOf(features: FeatureStore, samples: readonly Sample[], subject: Subject): Samples {
  return {
    count: samples.length,
    subject,
    runFold: features.pool.runFold,
    runGraph: features.pool.runGraph,
    insightOf: features.pool.insightOf,
    backbones: storedBackbones(),
    typicalSize: () => typicalSize(samples, subject),
    async cubeFacts() {
      const { wavelengths, numbered, quantity } = await loadCube(features, samples[0].picture);
      const least = (side: keyof Size): number =>
        samples.reduce((size, sample) => Math.min(size, sample[side]), Infinity);
      return { wavelengths, numbered, quantity, width: least('width'), height: least('height') };
    },
    within: (rows) => samplesOf(features, pick(samples, rows), subject),
    async read(input, task) {
      const lookup = await features.extract({ kind: 'input', input }, samples, task);
      return {
        take(rows) {
          const { data } = emptyTensor(input, rows.length);
          const bytes = new Uint8Array(data.buffer);
          for (const [row, blob] of lookup(pick(samples, rows)).entries()) bytes.set(blob, row * blob.length);
          return data;
        },
      };
    },
    async scan(extractor, task) {
      const lookup = await features.extract(graphExtraction(extractor, ['features', 'details']), samples, task);
      return (rows) => lookup(pick(samples, rows));
    },
    async extract(extractor, task) {
      return tableOf(await features.extract(graphExtraction(extractor), samples, task), samples);
    },
    later(extractor) {
      const read = features.later(graphExtraction(extractor), samples);
      return async (task) => fromRows((await read(task)).map(floatsOf));
    },
  };
}
