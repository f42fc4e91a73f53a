import { evenlySpaced } from '../../../shared/chunks.ts';
import { LabError } from '../../../shared/errors.ts';
import type { Task } from '../../../shared/task.ts';
import { range } from '../../../shared/vector.ts';
import { Graph, type Value } from '../../graph/graph.ts';
import { joinColumns, type Matrix, matrix, takeRows } from '../../learn/matrix.ts';
import { colourPlanes, type Feature, type PlaneFeatures } from '../features/planes.ts';
import { FEATURE_SETS } from '../features/registry.ts';
import { declareInput, type Input, type PixelInput, pixelInput } from '../inputs.ts';
import type { Extractor, Samples } from '../recipe.ts';
import type { Composition } from './composition.ts';
import { VARIATIONS, variationsOf } from './variations.ts';

/** Every sample's features, and the graph that gives a sorter the same. */
export interface FeatureTable {
  inputs: readonly Input[];
  features: readonly Feature[];
  /** Each sample has `patches` rows in turn. */
  rows: Matrix;
  patches: number;
  /** Further rows to learn from: some samples in other light, or less sharp. */
  varied?: { rows: Matrix; owners: number[] };
  /** float32 [batch × patches, features]. */
  toGraph(graph: Graph, inputs: readonly Value[]): Value;
}

/** Each costs the features' time thrice over. Loose pieces are small, and many share one picture's decoding. */
const MOST_VARIED = { many: 1200, single: 300 };
/** A fitted crop has at most this share of the typical piece's pixels along it: finer ones would show the camera. */
export const DETAIL = 0.6;
const [SIDE_STEP, LEAST_SIDE] = [16, 32];

export function extractorOf(set: Omit<PlaneFeatures, 'title'>, input: PixelInput, masked: boolean): Extractor {
  const graph = new Graph('features');
  const features = set.build(colourPlanes(graph, declareInput(graph, input), input.side, masked));
  graph.output('features', features, ['rows', set.features.length]);
  return { inputs: [input], model: graph.toBytes() };
}

async function pixelTable(
  samples: Samples,
  sets: PlaneFeatures[],
  input: PixelInput,
  task: Task,
): Promise<FeatureTable> {
  // A piece's box can be filled by the piece, so the subject decides, not the pixels.
  const masked = samples.subject !== 'whole';
  const patches = input.kind === 'patches' ? input.grid ** 2 : 1;
  const all: Omit<PlaneFeatures, 'title'> = {
    features: sets.flatMap(({ features }) => features),
    build: (planes) =>
      planes.graph.concat(
        sets.map((set) => set.build(planes)),
        1,
      ),
  };
  // Whole pictures are told by their finest texture: on tea-leaf-age, varied copies cost 16 points.
  const chosen = samples.subject === 'whole' ? [] : evenlySpaced(range(samples.count), MOST_VARIED[samples.subject]);
  const thrice: typeof all = {
    features: range(VARIATIONS).flatMap(() => all.features),
    build: (planes) => planes.graph.reshape(all.build(variationsOf(planes)), [-1, VARIATIONS * all.features.length]),
  };
  const readVaried = chosen.length > 0 && samples.within(chosen).later(extractorOf(thrice, input, masked));
  const { rows, columns, values } = await samples.extract(extractorOf(all, input, masked), task);
  const table: FeatureTable = {
    inputs: [input],
    features: all.features,
    rows: matrix(rows * patches, columns / patches, values),
    patches,
    toGraph: (graph, [pixels]) => all.build(colourPlanes(graph, pixels, input.side, masked)),
  };
  if (!readVaried) return table;
  const varied = await readVaried(task);
  const owners = chosen.flatMap((sample) => new Array<number>(patches * VARIATIONS).fill(sample));
  return { ...table, varied: { rows: matrix(owners.length, all.features.length, varied.values), owners } };
}

/** Every patch of a sample has the sample's outline. */
async function outlineTable(samples: Samples, features: Feature[], patches: number, task: Task): Promise<FeatureTable> {
  const input: Input = { kind: 'measurements', names: features.map(({ name }) => name) };
  const values = (await samples.read(input, task)).take(range(samples.count));
  const owners = range(samples.count * patches).map((row) => Math.floor(row / patches));
  return {
    inputs: [input],
    features,
    rows: takeRows(matrix(samples.count, features.length, values), owners),
    patches,
    toGraph: (graph, [measurements]) =>
      patches === 1
        ? measurements
        : graph.reshape(graph.op('Tile', [measurements, [1, patches]]), [-1, features.length]),
  };
}

function inputFor(samples: Samples, composition: Composition): PixelInput {
  const input = pixelInput(samples.subject, composition);
  if (input.kind !== 'crop' || composition.side !== null) return input;
  const suited = SIDE_STEP * Math.round((DETAIL * samples.typicalSize().width) / SIDE_STEP);
  return { ...input, side: Math.min(input.side, Math.max(LEAST_SIDE, suited)) };
}

/** Features of pixels first, then those of the outline. */
export async function featureTable(samples: Samples, composition: Composition, task: Task): Promise<FeatureTable> {
  const sets = [...new Set(composition.features)].map((name) => FEATURE_SETS[name]);
  const ofPixels = sets.filter((set): set is PlaneFeatures => 'build' in set);
  const ofOutline = [
    ...new Map(sets.flatMap((set) => ('build' in set ? [] : set.features)).map((one) => [one.name, one])).values(),
  ];
  if (samples.subject === 'whole' && ofPixels.length === 0) {
    throw new LabError(
      'These features describe an outline, and a whole picture has none. Choose colour or texture features.',
      '所选特征描述的是轮廓，而整张图片没有轮廓。请改选颜色或纹理特征。',
    );
  }
  if (ofPixels.length === 0) return outlineTable(samples, ofOutline, 1, task);
  const pixels = await pixelTable(samples, ofPixels, inputFor(samples, composition), task);
  if (ofOutline.length === 0 || samples.subject === 'whole') return pixels;
  const outline = await outlineTable(samples, ofOutline, pixels.patches, task);
  const { varied } = pixels;
  const outlinesOf = (owners: number[]): Matrix =>
    takeRows(
      outline.rows,
      owners.map((sample) => sample * pixels.patches),
    );
  return {
    inputs: [...pixels.inputs, ...outline.inputs],
    features: [...pixels.features, ...outline.features],
    rows: joinColumns([pixels.rows, outline.rows]),
    varied: varied && { ...varied, rows: joinColumns([varied.rows, outlinesOf(varied.owners)]) },
    patches: pixels.patches,
    toGraph: (graph, [first, second]) =>
      graph.concat([pixels.toGraph(graph, [first]), outline.toGraph(graph, [second])], 1),
  };
}
