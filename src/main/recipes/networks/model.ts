import { Graph, type Value } from '../../graph/graph.ts';
import { openSession } from '../../graph/session.ts';
import { type Matrix, matrix, stackRows } from '../../learn/matrix.ts';
import type { Pictures } from '../../learn/network/batches.ts';
import { exportScores, type Network } from '../../learn/network/network.ts';
import type { Trained } from '../../learn/network/train.ts';
import type { Settings } from '../../learn/settings.ts';
import { batchesOf, type Input, layoutOf } from '../inputs.ts';
import type { Model, Reading } from '../recipe.ts';
import { MAPS_ATTACHMENT, mapsModel } from './maps.ts';

/** A project's samples as square crops. */
export interface Crops {
  readonly input: Extract<Input, { kind: 'crop' }>;
  readonly reading: Reading;
}

export interface TrainedNetwork extends Trained {
  network: Network;
  /** How many of the crop's mirror images, itself included, are classified and averaged. */
  views: number;
  /** The settings as they were worked out for this project. */
  chosen: Settings;
}

export interface NetworkModel extends Model {
  readonly trained: TrainedNetwork;
}

/** `targets` has a row for each of `samples`. */
export function picturesOf({ input, reading }: Crops, samples: readonly number[], targets: Matrix): Pictures {
  return { targets, pictureOf: (place) => ({ data: reading.take([samples[place]]) as Uint8Array, side: input.side }) };
}

/** The axes of [batch, rows, columns, 3] that each view reverses. */
const VIEWS = [[], [1, 2], [1], [2]];

function probabilitiesOf(
  graph: Graph,
  { network, weights, views }: TrainedNetwork,
  pixels: Value,
  side: number,
): Value {
  const mirrored = (view: Value, axis: number): Value => graph.slice(view, axis, -1, -side - 1, -1);
  const stacked = graph.concat(
    VIEWS.slice(0, views).map((axes) => axes.reduce(mirrored, pixels)),
    0,
  );
  const probabilities = graph.op('Softmax', [exportScores(graph, network, weights, views > 1 ? stacked : pixels)], {
    axis: 1,
  });
  return views > 1 ? graph.op('Mean', graph.ops(views, 'Split', [probabilities], { axis: 0 })) : probabilities;
}

export function networkModel({ input, reading }: Crops, trained: TrainedNetwork): NetworkModel {
  const { shape } = layoutOf(input);
  return {
    trained,
    inputs: [input],
    attachments: { [MAPS_ATTACHMENT]: mapsModel(trained, input.side) },
    toGraph: (graph, [pixels]) => ({ result: probabilitiesOf(graph, trained, pixels, input.side) }),
    findings: async () => ({ curves: trained.curves, chosen: trained.chosen }),
    async predict(samples) {
      const graph = new Graph();
      const pixels = graph.input('pixels', 'uint8', ['batch', ...shape]);
      graph.output('result', probabilitiesOf(graph, trained, pixels, input.side), ['batch', 'classes']);
      const session = await openSession(graph.toBytes());
      const parts: Matrix[] = [];
      for (const batch of batchesOf(samples, [input])) {
        const { result } = await session.run({ pixels: { data: reading.take(batch), dims: [batch.length, ...shape] } });
        parts.push(matrix(batch.length, result.dims[1], result.data));
      }
      await session.close();
      return stackRows(parts);
    },
  };
}
