import type { Subject } from '../../../shared/segmentation.ts';
import { fromRows } from '../../learn/matrix.ts';
import { emptyTensor } from '../../recipes/inputs.ts';
import type { Extractor, Samples } from '../../recipes/recipe.ts';
import { hashOf } from '../../workspace/originals.ts';
import { type Sight, scaleOf } from '../dataset.ts';
import type { Reader } from './reader.ts';
import type { Source } from './source.ts';

/** A copy, because a blob need not begin at a multiple of four bytes. */
export const floatsOf = (bytes: Uint8Array): Float32Array => new Float32Array(new Uint8Array(bytes).buffer);

/** The model goes into shared memory, or each task would carry a copy of it. */
function sourceOf({ inputs, model }: Extractor): Source {
  const shared = new Uint8Array(new SharedArrayBuffer(model.length));
  shared.set(model);
  return { kind: 'extractor', hash: hashOf(model), inputs, model: shared };
}

/** Stored sights as a recipe meets them, without their labels. */
export function samplesOf(
  reader: Reader,
  sights: readonly Sight[],
  subject: Subject,
  mmPerPixel = scaleOf(sights),
): Samples {
  return {
    count: sights.length,
    subject,
    runFold: reader.runFold,
    async read(input, task) {
      const [lookup] = await reader.read([{ kind: 'input', input }], sights, mmPerPixel, task);
      return {
        take(samples) {
          const { data } = emptyTensor(input, samples.length);
          const bytes = new Uint8Array(data.buffer);
          for (const [row, sample] of samples.entries())
            bytes.set(lookup(sights[sample]), (row * bytes.length) / samples.length);
          return data;
        },
      };
    },
    async extract(extractors, task) {
      const lookups = await reader.read(extractors.map(sourceOf), sights, mmPerPixel, task);
      return lookups.map((lookup) => fromRows(sights.map((sight) => floatsOf(lookup(sight)))));
    },
  };
}
