// The few numbers by which every model tells foreign matter, whatever its classifier reads.
import type { Size } from '../../shared/geometry/outline.ts';
import type { Subject } from '../../shared/segmentation.ts';
import { Graph, type Value } from '../graph/graph.ts';
import { fromRows, type Matrix } from '../learn/matrix.ts';
import { declareInputs, type Input, layoutOf } from './inputs.ts';
import type { Extractor } from './recipe.ts';

/** A line has microseconds for a piece. On real grain, crops of 8 to 24 pixels caught the same share. */
const SIDES = { many: 8, single: 15, whole: 32 };
const OUTLINE = ['width', 'slenderness', 'circularity'];

/**
 * What noise, compression and resolution alone do to each number, as a standard deviation. All are logarithms, so 0.1 is 10%.
 * In turn: red, green, blue, the spread of hue, contrast, then `OUTLINE`. Those three also allow for a chip or a shadow
 * in the outline: such pieces would otherwise set a limit so wide that other colours pass.
 */
const JITTER = [0.01, 0.01, 0.04, 0.2, 0.2, 0.1, 0.1, 0.25];
/** A dimmer lamp, and a cooler one, in red, green and blue. */
const LAMPS = [
  [0.11, 0.11, 0.11],
  [-0.03, 0, 0.03],
];

/** Keeps a black piece from dividing by zero. Levels run to 1, so that sums fit an accelerator's 16 bits. */
const TINY = 1e-4;

export interface Descriptor {
  inputs: readonly Input[];
  /** As `fitNovelty` takes them. */
  allowances: Matrix;
  /** float32 [batch, numbers]. */
  toGraph(graph: Graph, inputs: readonly Value[]): Value;
}

/** Pixels count by their brightness, so the black around a piece counts for nothing, and a shadow for little. */
function ofPixels(graph: Graph, pixels: Value, { width, height }: Size): Value[] {
  const total = (rows: Value): Value => graph.reduce('ReduceSum', rows, [1]);
  const logRatio = (over: Value, under: Value, least: number): Value =>
    graph.op('Log', [graph.add(graph.div(over, graph.add(under, TINY)), least)]);
  const colours = graph.reshape(pixels, [-1, 3]);
  const times = (weights: number[]): Value =>
    graph.reshape(
      graph.op('MatMul', [
        colours,
        graph.floats(
          weights.map((weight) => weight / 255),
          [3, 1],
        ),
      ]),
      [-1, width * height],
    );
  const [grey, redGreen, blueYellow] = [times([1 / 3, 1 / 3, 1 / 3]), times([1, -1, 0]), times([-0.5, -0.5, 1])];
  const energy = total(graph.mul(grey, grey));
  const [red, blue] = [redGreen, blueYellow].map((plane) => total(graph.mul(plane, grey)));
  const toRgb = graph.floats([1, 1, 1, 0.5, -0.5, 0, -1 / 3, -1 / 3, 2 / 3], [3, 3]);
  const colour = logRatio(graph.op('MatMul', [graph.concat([energy, red, blue], 1), toRgb]), total(grey), 2 / 255);

  // What is left of the two hues, once their share of the brightness is taken out. JPEG alone leaves half the least.
  const squares = (a: Value, b: Value): Value => graph.add(graph.mul(a, a), graph.mul(b, b));
  const explained = graph.div(squares(red, blue), graph.add(energy, TINY));
  const left = graph.op('Relu', [graph.sub(total(squares(redGreen, blueYellow)), explained)]);
  const hueSpread = graph.mul(logRatio(left, energy, 5e-3), 0.5);

  // Each 2 × 2 block counts by its darkest pixel, which leaves out those on the outline.
  const brightest = (plane: Value): Value =>
    graph.op('MaxPool', [graph.reshape(plane, [-1, 1, height, width])], { kernel_shape: [2, 2] });
  const blocks = [-1, (width - 1) * (height - 1)];
  const high = graph.reshape(brightest(grey), blocks);
  const low = graph.mul(graph.reshape(brightest(graph.mul(grey, -1)), blocks), -1);
  const weights = graph.mul(low, low);
  // The thinner a stalk, the more contrast, so one that fills no block must have the most, and not none.
  const steps = graph.add(total(graph.mul(weights, graph.sub(high, low))), TINY);
  const contrast = logRatio(steps, total(graph.mul(weights, high)), 0.03);
  return [colour, hueSpread, contrast];
}

function allowancesOf(jitter: number[]): Matrix {
  return fromRows([
    ...jitter.map((own, row) => jitter.map((_, column) => (column === row ? own : 0))),
    ...LAMPS.map((lamp) => jitter.map((_, column) => lamp[column] ?? 0)),
  ]);
}

export function pieceDescriptor(subject: Exclude<Subject, 'whole'>): Descriptor {
  const side = SIDES[subject];
  return {
    inputs: [
      { kind: 'crop', side },
      { kind: 'measurements', names: OUTLINE },
    ],
    allowances: allowancesOf(JITTER),
    toGraph(graph, [crop, outline]) {
      const pixels = ofPixels(graph, graph.cast(crop, 'float32'), { width: side, height: side });
      return graph.concat([...pixels, graph.op('Log', [outline])], 1);
    },
  };
}

/** From the pixels that the model reads anyway, shrunk, with any windows one under another. */
export function pictureDescriptor(input: Input): Descriptor {
  const { shape } = layoutOf(input);
  const [height, width] = shape.slice(-3);
  const step = Math.max(1, Math.floor(Math.min(width, height) / SIDES.whole));
  const windows = shape.length > 3 ? shape[0] : 1;
  const shrunk = { width: Math.floor(width / step), height: windows * Math.floor(height / step) };
  return {
    inputs: [input],
    allowances: allowancesOf(JITTER.slice(0, -OUTLINE.length)),
    toGraph(graph, [pixels]) {
      const planes = graph.transpose(
        graph.reshape(graph.cast(pixels, 'float32'), [-1, height, width, 3]),
        [0, 3, 1, 2],
      );
      const pooled = graph.op('AveragePool', [planes], { kernel_shape: [step, step], strides: [step, step] });
      return graph.concat(ofPixels(graph, graph.transpose(pooled, [0, 2, 3, 1]), shrunk), 1);
    },
  };
}

export function extractorFor({ inputs, allowances, toGraph }: Descriptor): Extractor {
  const graph = new Graph('descriptor');
  graph.output('features', toGraph(graph, declareInputs(graph, inputs)), ['batch', allowances.columns]);
  return { inputs, model: graph.toBytes() };
}
