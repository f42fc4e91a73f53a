import { randomUUID } from 'node:crypto';
import pLimit from 'p-limit';
import type { Task } from '../../../shared/task.ts';
import { text } from '../../../shared/text.ts';
import { range } from '../../../shared/vector.ts';
import { Graph } from '../../graph/graph.ts';
import { inSharedMemory } from '../../graph/runner.ts';
import { rowOf, takeRows } from '../../learn/matrix.ts';
import { randomViews } from '../../learn/network/randomAugmentation.ts';
import { Random } from '../../learn/random.ts';
import { fitViewRidge } from '../../learn/viewRidge.ts';
import { TASKS_AT_ONCE } from '../../threads.ts';
import { layoutOf } from '../inputs.ts';
import { picturesOf, readCrops } from '../networks/crops.ts';
import type { Samples, Trainer } from '../recipe.ts';
import { atMost } from '../trainingSet.ts';
import type { Embeddings } from './embeddings.ts';

/** Of samples and views together. A fit holds them all. */
const MOST_ROWS = 20_000;

/** Each sample's embedding under `count` random views, one after another. */
async function embedViews(
  { embedder }: Embeddings,
  samples: Samples,
  count: number,
  task: Task,
): Promise<Float32Array[]> {
  const [input] = embedder.inputs;
  const [height, width] = layoutOf(input).shape;
  const all = range(samples.count);
  const viewOf = randomViews(picturesOf(await readCrops(samples, input, task), all), samples.subject !== 'whole');
  const graph = new Graph('views');
  const pixels = graph.transpose(graph.input('planes', 'uint8', ['batch', 3, height, width]), [0, 2, 3, 1]);
  graph.output('features', embedder.toGraph(graph, [pixels]).features, ['batch', 'features']);
  const job = { key: randomUUID(), model: inSharedMemory(graph.toBytes()), threads: 1 };
  const stage = text('Turning and relighting the samples', '正在变换样本的角度与光照');
  return pLimit(TASKS_AT_ONCE).map(all, async (sample) => {
    task.report({ stage, done: sample, total: samples.count });
    const random = new Random(sample);
    const data = Buffer.concat(range(count).map(() => viewOf(sample, { width, height }, random).data));
    const planes = { data, dims: [count, 3, height, width] };
    return (await samples.runGraph({ ...job, inputs: { planes } })).features.data;
  });
}

/**
 * A linear head that learns from each sample as it is and from `count` augmented views of it. It takes next to no time
 * on the line, and leans on nothing that turning a piece or changing the lamp would move.
 */
export async function viewHead(
  embeddings: Embeddings,
  samples: Samples,
  count: number,
  task: Task,
): Promise<Trainer['fit']> {
  const { embedder, rows } = embeddings;
  const views = await embedViews(embeddings, samples, count, task);
  const viewsOf = (sample: number): ArrayLike<number>[] => [
    rowOf(rows, sample),
    ...range(count).map((view) => views[sample].subarray(view * rows.columns, (view + 1) * rows.columns)),
  ];
  return async (trainingSet, task) => {
    task.signal.throwIfAborted();
    const some = atMost(MOST_ROWS / (1 + count), trainingSet);
    const head = await fitViewRidge(some.samples.map(viewsOf), some);
    return {
      inputs: embedder.inputs,
      predict: async (some) => head.apply(takeRows(rows, some)),
      describe: async (some) => takeRows(rows, some),
      toGraph(graph, inputs) {
        const { features } = embedder.toGraph(graph, inputs);
        return { result: head.toGraph(graph, features), description: features };
      },
      findings: async () => ({}),
    };
  };
}
