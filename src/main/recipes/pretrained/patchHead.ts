import pLimit from 'p-limit';
import type { Graph, Value } from '../../graph/graph.ts';
import type { Tensor } from '../../graph/tensor.ts';
import { takeRows } from '../../learn/matrix.ts';
import { exportMaps } from '../../learn/network/network.ts';
import { patchTraining } from '../../learn/network/patchHead.ts';
import { trainNetwork } from '../../learn/network/train.ts';
import { oneHot } from '../../learn/probabilities.ts';
import { rowsThrough } from '../networks/rowsThrough.ts';
import type { Samples, Trainer } from '../recipe.ts';
import type { Embeddings } from './embeddings.ts';

/** Rounding patches to bytes turns the least difference between runtimes into a whole step, in a few values. */
const TOLERANCE = 0.02;

/** Each training holds over 100 MB, and five folds ask at once. */
const AT_ONCE = 2;

/** A head that learns classes from a sample's patches. The embedder must have them. */
export function patchHead({ embedder, rows, patches }: Embeddings, { runGraph }: Samples): Trainer['fit'] {
  const dims = embedder.patchShape as number[];
  const inTurn = pLimit(AT_ONCE);
  return async ({ samples, targets, classCount = 0, seed }, task) => {
    const patchesOf = (at: number): Tensor<Uint8Array> => ({ data: patches.take([samples[at]]) as Uint8Array, dims });
    const training = patchTraining(patchesOf, oneHot(targets, classCount));
    const { weights } = await inTurn(() => trainNetwork(training, { seed, threads: 1, run: runGraph }, task));
    const classify = (graph: Graph, planes: Value): Value =>
      graph.op('Softmax', [graph.op('Flatten', [exportMaps(graph, training.network, weights, planes).output])]);
    return {
      inputs: embedder.inputs,
      tolerance: TOLERANCE,
      predict: (some) => rowsThrough(classify, patches, dims, some),
      // Its own few detectors would miss whatever they were not taught.
      describe: async (some) => takeRows(rows, some),
      toGraph(graph, inputs) {
        const { features, patches } = embedder.toGraph(graph, inputs);
        return { result: classify(graph, patches?.value as Value), description: features };
      },
      findings: async () => ({}),
    };
  };
}
