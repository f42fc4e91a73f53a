import { type Matrix, matrix } from '../matrix.ts';
import type { Problem } from '../problem.ts';
import { scratch, simd } from '../simd.ts';
import type { LeastSquares, Linearised } from './levenbergMarquardt.ts';

const [LOGSIG, TANSIG] = [1, 2];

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
 * The weighted errors of a tansig layer and a logsig layer, whose squares sum to the mean squared error.
 * Each signal is a row over all samples, kept in the SIMD loops' memory: use it before any other algebra.
 */
export function layersOn({ rows, targets, weights, classCount = 0 }: Problem, hidden: number): LeastSquares {
  // Samples of no weight pad each row to the loops' step.
  const length = 8 * Math.ceil(rows.rows / 8);
  const bytes = 8 * length;
  const [firstSize, secondSize] = [hidden * (rows.columns + 1), classCount * (hidden + 1)];
  const signals = [rows.columns + 1, hidden + 1, hidden, hidden, classCount, classCount, classCount];
  const [point, vector, inputs, fed, unitSlopes, unitChanges, outputs, outputSlopes, outputChanges] = scratch(
    firstSize + secondSize,
    firstSize + secondSize,
    ...signals.map((count) => count * length),
  );
  const units = fed.fill(1).subarray(0, hidden * length);
  const [wanted, scales] = [new Float64Array(outputs.length), new Float64Array(outputs.length)];
  inputs.fill(1);
  targets.forEach((label, sample) => {
    for (let input = 0; input < rows.columns; input++) {
      inputs[input * length + sample] = rows.values[sample * rows.columns + input];
    }
    wanted[label * length + sample] = 1;
    const scale = Math.sqrt(weights[sample] / (rows.rows * classCount));
    for (let output = 0; output < classCount; output++) scales[output * length + sample] = scale;
  });

  const [firstStep, secondStep] = [8 * (rows.columns + 1), 8 * (hidden + 1)];
  const second = (all: Float64Array): number => all.byteOffset + 8 * firstSize;
  const mix = (at: number, outStep: number, sourceStep: number, source: Float64Array, out: Float64Array): void =>
    simd.addMixtures(
      at,
      outStep,
      sourceStep,
      source.byteOffset,
      source.length / length,
      out.byteOffset,
      out.length / length,
      bytes,
    );
  const scaleBy = (signal: Float64Array, slopes: Float64Array): void =>
    simd.multiply(signal.byteOffset, signal.length, slopes.byteOffset);
  const correlate = (changes: Float64Array, source: Float64Array, at: number, step: number): void =>
    simd.addProducts(
      changes.byteOffset,
      changes.length / length,
      source.byteOffset,
      source.length / length,
      bytes,
      bytes,
      at,
      step,
      1,
    );

  /** Leaves the errors in `outputChanges`. */
  function errorsAt(candidate: Float64Array): Float64Array {
    point.set(candidate);
    mix(point.byteOffset, firstStep, 8, inputs, units.fill(0));
    simd.squash(units.byteOffset, units.length, TANSIG);
    mix(second(point), secondStep, 8, fed, outputs.fill(0));
    simd.squash(outputs.byteOffset, outputs.length, LOGSIG);
    for (let at = 0; at < outputs.length; at++) outputChanges[at] = scales[at] * (outputs[at] - wanted[at]);
    return outputChanges;
  }

  /** J × direction, into `outputChanges`. */
  function forward(direction: Float64Array): void {
    vector.set(direction);
    mix(vector.byteOffset, firstStep, 8, inputs, unitChanges.fill(0));
    scaleBy(unitChanges, unitSlopes);
    mix(second(point), secondStep, 8, unitChanges, outputChanges.fill(0));
    mix(second(vector), secondStep, 8, fed, outputChanges);
    scaleBy(outputChanges, outputSlopes);
  }

  /** Jᵀ × `outputChanges`. */
  function backward(): Float64Array {
    scaleBy(outputChanges, outputSlopes);
    mix(second(point), 8, secondStep, outputChanges, unitChanges.fill(0));
    scaleBy(unitChanges, unitSlopes);
    correlate(unitChanges, inputs, vector.fill(0).byteOffset, firstStep);
    correlate(outputChanges, fed, second(vector), secondStep);
    return vector.slice();
  }

  function linearise(candidate: Float64Array): Linearised {
    errorsAt(candidate);
    for (let at = 0; at < units.length; at++) unitSlopes[at] = 1 - units[at] * units[at];
    for (let at = 0; at < outputs.length; at++) outputSlopes[at] = scales[at] * outputs[at] * (1 - outputs[at]);
    return {
      gradient: backward(),
      curvature(direction) {
        forward(direction);
        return backward();
      },
    };
  }

  return { errorsAt, linearise };
}
