import type { Graph, Value } from '../../graph/graph.ts';
import type { Matrix } from '../../learn/matrix.ts';
import { exportMaps, type Network } from '../../learn/network/network.ts';
import type { Trained } from '../../learn/network/train.ts';
import type { Settings } from '../../learn/settings.ts';
import { layoutOf } from '../inputs.ts';
import type { Model } from '../recipe.ts';
import type { Crops } from './crops.ts';
import { MAPS_ATTACHMENT, mapsModel } from './maps.ts';
import { rowsThrough } from './rowsThrough.ts';

export interface TrainedNetwork extends Trained {
  network: Network;
  /** The crop's mirror images that are classified and averaged, as places in `VIEWS`. */
  views: readonly number[];
  /** The settings as they were worked out for this project. */
  chosen: Settings;
}

export interface NetworkModel extends Model {
  readonly trained: TrainedNetwork;
  /** The same network, looking at other mirror images. */
  withViews(views: readonly number[]): NetworkModel;
  describe(samples: readonly number[]): Promise<Matrix>;
}

type NetworkOutputs = Record<'result' | 'description', Value>;

/** The axes of [batch, rows, columns, 3] that each view reverses. */
export const VIEWS = [[], [1, 2], [1], [2]];

/** The probabilities, and the last hidden layer that they rest on, each as its mean over the views. */
function outputsOf(
  graph: Graph,
  { network, weights, views }: TrainedNetwork,
  pixels: Value,
  shape: readonly number[],
): NetworkOutputs {
  const mirrored = (view: Value, axis: number): Value => graph.slice(view, axis, -1, -shape[axis - 1] - 1, -1);
  const stacked = graph.concat(
    views.map((view) => VIEWS[view].reduce(mirrored, pixels)),
    0,
  );
  const planes = graph.transpose(stacked, [0, 3, 1, 2]);
  const layers = Object.values(exportMaps(graph, network, weights, planes));
  const [hidden, scores] = layers.slice(-2).map((maps) => graph.op('Flatten', [maps]));
  const averaged = (rows: Value): Value =>
    views.length > 1 ? graph.op('Mean', graph.ops(views.length, 'Split', [rows], { axis: 0 })) : rows;
  return { result: averaged(graph.op('Softmax', [scores], { axis: 1 })), description: averaged(hidden) };
}

export function networkModel({ input, reading }: Crops, trained: TrainedNetwork): NetworkModel {
  const { shape } = layoutOf(input);
  const rowsOf = (output: keyof NetworkOutputs, samples: readonly number[]): Promise<Matrix> =>
    rowsThrough((graph, pixels) => outputsOf(graph, trained, pixels, shape)[output], reading, shape, samples);
  return {
    trained,
    withViews: (views) => networkModel({ input, reading }, { ...trained, views }),
    inputs: [input],
    attachments: { [MAPS_ATTACHMENT]: mapsModel(trained, shape) },
    predict: (samples) => rowsOf('result', samples),
    describe: (samples) => rowsOf('description', samples),
    toGraph: (graph, [pixels]) => outputsOf(graph, trained, pixels, shape),
    findings: async () => ({ curves: trained.curves, chosen: trained.chosen }),
  };
}
