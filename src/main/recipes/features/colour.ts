import { type Text, text } from '../../../shared/text.ts';
import type { Graph, Operand, Value } from '../../graph/graph.ts';
import { GREY_STATISTICS } from './greyLevel.ts';
import {
  channelsOf,
  type Feature,
  inRow,
  meanOver,
  mixed,
  momentsOf,
  type PlaneFeatures,
  type Planes,
} from './planes.ts';

/** Keeps a quotient defined on black and grey pixels, and is too small to move any other. */
const TINY = 1e-6;

/** From linear sRGB to X, Y and Z, each as a share of the D65 white's. */
const TO_XYZ = [
  [0.412453, 0.35758, 0.180423].map((weight) => weight / 0.95047),
  [0.212671, 0.71516, 0.072169],
  [0.019334, 0.119193, 0.950227].map((weight) => weight / 1.08883),
];

const TO_LAB = [
  [0, 116, 0],
  [500, -500, 0],
  [0, 200, -200],
];

function named(channels: Record<string, Text>, statistic: 'mean' | 'deviation'): Feature[] {
  const { en, zh } = GREY_STATISTICS[statistic];
  return Object.entries(channels).map(([name, title]) => ({
    name: `${name}-${statistic}`,
    title: text(`${title.en} ${en}`, `${title.zh} ${zh}`),
  }));
}

const lettered = (letters: Record<string, string>): Record<string, Text> =>
  Object.fromEntries(Object.entries(letters).map(([name, letter]) => [name, text(letter, letter)]));

/** In degrees from −180 to 180, so that the break falls at cyan and not among the reds and browns of a leaf. */
function angleOf(graph: Graph, directions: Value): Value {
  const [x, y] = graph.ops(2, 'Split', [directions], { axis: 1 });
  // ONNX has no atan2. This is its half-angle form for the right half of the plane, mirrored for the left.
  const reach = graph.op('Sum', [graph.reduce('ReduceL2', directions, [1]), graph.op('Abs', [x]), TINY]);
  const angle = graph.mul(graph.op('Atan', [graph.div(y, reach)]), 360 / Math.PI);
  const ifNegative = (value: Value, then: Operand, otherwise: Operand): Value =>
    graph.op('Where', [graph.op('Less', [value, 0]), then, otherwise]);
  return ifNegative(x, graph.sub(ifNegative(y, -180, 180), angle), angle);
}

/** HSI's hue as a unit vector, which can be averaged where an angle cannot. Grey has none, and gets zeros. */
function hueDirections(graph: Graph, [red, green, blue]: Value[]): Value {
  const x = graph.sub(red, graph.mul(graph.add(green, blue), 0.5));
  const y = graph.mul(graph.sub(green, blue), Math.sqrt(3) / 2);
  const length = graph.op('Sqrt', [graph.add(graph.mul(x, x), graph.mul(y, y))]);
  return graph.div(graph.concat([x, y], 1), graph.op('Max', [length, TINY]));
}

const RGB_HSI = lettered({ red: 'R', green: 'G', blue: 'B', hue: 'H', saturation: 'S', intensity: 'I' });

export const colourMoments: PlaneFeatures = {
  title: text('RGB and HSI colour', 'RGB 与 HSI 颜色'),
  features: [...named(RGB_HSI, 'mean'), ...named(RGB_HSI, 'deviation')],
  build(colour) {
    const { graph } = colour;
    const channels = channelsOf(colour);
    const total = graph.op('Sum', channels);
    const excess = graph.sub(total, graph.mul(graph.op('Min', channels), 3));
    const planes = [
      hueDirections(graph, channels),
      graph.div(excess, graph.op('Max', [total, TINY])),
      graph.div(total, 3),
    ];
    const [rgb, hue, saturation, intensity] = [colour.values, ...planes].map((values) =>
      momentsOf({ ...colour, values }),
    );
    const hueDeviation = graph.mul(graph.reduce('ReduceL2', hue.deviation, [1]), 180 / Math.PI);
    return inRow(graph, [
      ...[rgb.mean, angleOf(graph, hue.mean), saturation.mean, intensity.mean],
      ...[rgb.deviation, hueDeviation, saturation.deviation, intensity.deviation],
    ]);
  },
};

function labOf(colour: Planes): Value {
  const { graph } = colour;
  const above = (value: Value, knee: number, high: Value, low: Value): Value =>
    graph.op('Where', [graph.op('Greater', [value, knee]), high, low]);
  const power = (value: Value, exponent: number): Value =>
    graph.op('Exp', [graph.mul(graph.op('Log', [graph.op('Max', [value, TINY])]), exponent)]);
  const unit = graph.div(colour.values, 255);
  const linear = above(unit, 0.04045, power(graph.div(graph.add(unit, 0.055), 1.055), 2.4), graph.div(unit, 12.92));
  const xyz = mixed({ ...colour, values: linear }, TO_XYZ).values;
  const roots = above(xyz, 0.008856, power(xyz, 1 / 3), graph.add(graph.mul(xyz, 7.787), 16 / 116));
  return graph.sub(mixed({ ...colour, values: roots }, TO_LAB).values, graph.floats([16, 0, 0], [3, 1, 1]));
}

/** The hexagon's hue as a unit vector (zeros for grey), then saturation and value. */
function hsvOf(colour: Planes): [Value, Value, Value] {
  const { graph } = colour;
  const channels = channelsOf(colour);
  const [red, green, blue] = channels;
  const value = graph.op('Max', channels);
  const chroma = graph.sub(value, graph.op('Min', channels));
  const sixths = (start: number, rising: Value, falling: Value): Value =>
    graph.add(graph.div(graph.sub(rising, falling), graph.op('Max', [chroma, TINY])), start);
  const ifLargest = (channel: Value, then: Value, otherwise: Value): Value =>
    graph.op('Where', [graph.op('Equal', [channel, value]), then, otherwise]);
  const turn = ifLargest(red, sixths(0, green, blue), ifLargest(green, sixths(2, blue, red), sixths(4, red, green)));
  const hue = graph.mul(turn, Math.PI / 3);
  const directions = graph.concat([graph.op('Cos', [hue]), graph.op('Sin', [hue])], 1);
  return [graph.mul(directions, graph.op('Sign', [chroma])), graph.div(chroma, graph.op('Max', [value, TINY])), value];
}

export const colourMeans: PlaneFeatures = {
  title: text('RGB, Lab and HSV means', 'RGB、Lab 与 HSV 均值'),
  features: named(
    lettered({
      r: 'R',
      g: 'G',
      b: 'B',
      'lab-l': 'L*',
      'lab-a': 'a*',
      'lab-b': 'b*',
      'hsv-h': 'H',
      'hsv-s': 'S',
      'hsv-v': 'V',
    }),
    'mean',
  ),
  build(colour) {
    const [rgb, lab, hue, ...rest] = [colour.values, labOf(colour), ...hsvOf(colour)].map((values) =>
      meanOver(colour, values),
    );
    return inRow(colour.graph, [rgb, lab, angleOf(colour.graph, hue), ...rest]);
  },
};
