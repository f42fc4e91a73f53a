import { type Matrix, matrix } from '../matrix.ts';
import type { Problem } from '../problem.ts';
import { scratch, simd } from '../simd.ts';
import type { LeastSquares } from './levenbergMarquardt.ts';

const [LOGSIG, TANSIG] = [1, 2];

// biome-ignore format: a list that reads best as a paragraph
const PARTS = [
  'point', 'vector', 'joint', 'inputs', 'units', 'unitSlopes', 'outputs', 'outputSlopes', 'outputChanges', 'wanted', 'shares',
] as const;
type Part = (typeof PARTS)[number];

/** Views of each layer's weights, a row for each unit. A unit's last weight is its bias. */
export function splitLayers(weights: Float64Array, inputs: number, hidden: number): [Matrix, Matrix] {
  const boundary = hidden * (inputs + 1);
  const outputs = (weights.length - boundary) / (hidden + 1);
  return [
    matrix(hidden, inputs + 1, weights.subarray(0, boundary)),
    matrix(outputs, hidden + 1, weights.subarray(boundary)),
  ];
}

/**
 * The weighted mean squared error of a tansig layer and a logsig layer, in float32.
 * Each signal is a row over all samples, kept in the SIMD loops' memory: use it before any other algebra.
 * It is a class because V8 would compile closures afresh for each of a search's hundreds of networks.
 */
export class Layers implements LeastSquares {
  readonly #inputs: number;
  readonly #hidden: number;
  readonly #classes: number;
  /** Of a signal. */
  readonly #bytes: number;
  readonly #arrays: Record<Part, Float32Array>;
  /** Their addresses. */
  readonly #at: Record<Part, number>;

  constructor({ rows, targets, weights, classCount = 0 }: Problem, hidden: number) {
    // Samples of no weight pad each row to the loops' step.
    const length = 16 * Math.ceil(rows.rows / 16);
    const size = hidden * (rows.columns + 1) + classCount * (hidden + 1);
    const [ofUnits, ofClasses] = [hidden * length, classCount * length];
    const sizes = {
      point: size,
      vector: size,
      joint: classCount * (2 * hidden + 1),
      inputs: (rows.columns + 1) * length,
      // The units and a row of ones, followed by the units' changes.
      units: 2 * ofUnits + length,
      unitSlopes: ofUnits,
      outputs: ofClasses,
      outputSlopes: ofClasses,
      outputChanges: ofClasses,
      wanted: ofClasses,
      shares: ofClasses,
    } satisfies Record<Part, number>;
    const room = scratch(...PARTS.map((part) => Math.ceil(sizes[part] / 2)));
    const byPart = <Value>(of: (part: Part, memory: Float64Array) => Value): Record<Part, Value> =>
      Object.fromEntries(PARTS.map((part, place) => [part, of(part, room[place])])) as Record<Part, Value>;
    [this.#inputs, this.#hidden, this.#classes, this.#bytes] = [rows.columns + 1, hidden, classCount, 4 * length];
    this.#arrays = byPart((part, { buffer, byteOffset }) => new Float32Array(buffer, byteOffset, sizes[part]));
    this.#at = byPart((_, { byteOffset }) => byteOffset);

    const { inputs, units, wanted, shares } = this.#arrays;
    for (const signal of [inputs, units]) signal.fill(1);
    for (const signal of [wanted, shares]) signal.fill(0);
    for (let sample = 0; sample < rows.rows; sample++) {
      for (let input = 0; input < rows.columns; input++) {
        inputs[input * length + sample] = rows.values[sample * rows.columns + input];
      }
      wanted[targets[sample] * length + sample] = 1;
      for (let at = sample; at < ofClasses; at += length) shares[at] = weights[sample] / (rows.rows * classCount);
    }
  }

  errorAt(weights: Float64Array): number {
    const { point, inputs, units, unitSlopes, outputs, outputSlopes, outputChanges, wanted, shares } = this.#at;
    const [hidden, classes, bytes] = [this.#hidden, this.#classes, this.#bytes];
    this.#arrays.point.set(weights);
    simd.mix(point, 4 * this.#inputs, 4, inputs, this.#inputs, units, hidden, 0, bytes);
    simd.squash(units, unitSlopes, hidden * bytes, TANSIG);
    simd.mix(this.#second(point), 4 * (hidden + 1), 4, units, hidden + 1, outputs, classes, 0, bytes);
    simd.squash(outputs, outputSlopes, classes * bytes, LOGSIG);
    return simd.compare(outputs, wanted, shares, outputSlopes, outputChanges, classes * bytes);
  }

  gradient(into: Float64Array): void {
    const { point, vector, inputs, units, unitSlopes, outputChanges } = this.#at;
    const [hidden, classes, bytes] = [this.#hidden, this.#classes, this.#bytes];
    const unitChanges = units + (hidden + 1) * bytes;
    simd.mix(this.#second(point), 4, 4 * (hidden + 1), outputChanges, classes, unitChanges, hidden, unitSlopes, bytes);
    simd.correlate(unitChanges, hidden, inputs, this.#inputs, vector, bytes);
    simd.correlate(outputChanges, classes, units, hidden + 1, this.#second(vector), bytes);
    into.set(this.#arrays.vector);
  }

  curvature(direction: Float64Array, into: Float64Array): void {
    const { vector, joint, inputs, units, unitSlopes, outputSlopes, outputChanges } = this.#at;
    const [hidden, classes, bytes] = [this.#hidden, this.#classes, this.#bytes];
    this.#arrays.vector.set(direction);
    this.#join();
    simd.mix(
      vector,
      4 * this.#inputs,
      4,
      inputs,
      this.#inputs,
      units + (hidden + 1) * bytes,
      hidden,
      unitSlopes,
      bytes,
    );
    simd.mix(joint, 4 * (2 * hidden + 1), 4, units, 2 * hidden + 1, outputChanges, classes, outputSlopes, bytes);
    this.gradient(into);
  }

  /** An output moves as its weights do, and as the units do. `joint` holds the factors of both, side by side. */
  #join(): void {
    const { point, vector, joint } = this.#arrays;
    const hidden = this.#hidden;
    for (let from = hidden * this.#inputs, to = 0; from < point.length; from += hidden + 1) {
      for (let unit = 0; unit <= hidden; unit++) joint[to++] = vector[from + unit];
      for (let unit = 0; unit < hidden; unit++) joint[to++] = point[from + unit];
    }
  }

  /** The address of the second layer's part of all weights. */
  #second(all: number): number {
    return all + 4 * this.#hidden * this.#inputs;
  }
}
