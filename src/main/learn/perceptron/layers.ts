import { rowProducts } from '../algebra/products.ts';
import { type Matrix, matrix, transpose, withOnes } from '../matrix.ts';
import { oneHot } from '../probabilities.ts';
import type { Problem } from '../problem.ts';

/** The weighted errors of a network at one set of weights, and their Jacobian J, which is never formed. */
export interface Residuals {
  errors: Float64Array;
  /** J × direction. */
  along(direction: Float64Array): Float64Array;
  /** Jᵀ × changes of the errors. */
  back(changes: Float64Array): Float64Array;
}

/** Inputs, a tansig layer and a logsig layer. The weights are one vector; a unit's last weight is its bias. */
export class Layers {
  readonly weightCount: number;
  readonly #hidden: number;
  readonly #inputs: Matrix;
  readonly #byInput: Matrix;
  readonly #wanted: Matrix;
  /** For each sample: the root of its weight over the count of errors, so that the squares sum to their mean. */
  readonly #scales: Float64Array;

  constructor({ rows, targets, weights, classCount = 0 }: Problem, hidden: number) {
    this.#hidden = hidden;
    this.#inputs = withOnes(rows);
    this.#byInput = transpose(this.#inputs);
    this.#wanted = oneHot(targets, classCount);
    this.#scales = weights.map((weight) => Math.sqrt(weight / this.#wanted.values.length));
    this.weightCount = hidden * this.#inputs.columns + classCount * (hidden + 1);
  }

  /** Views of each layer's weights, a row for each unit. */
  split(weights: Float64Array): [Matrix, Matrix] {
    const boundary = this.#hidden * this.#inputs.columns;
    return [
      matrix(this.#hidden, this.#inputs.columns, weights.subarray(0, boundary)),
      matrix(this.#wanted.columns, this.#hidden + 1, weights.subarray(boundary)),
    ];
  }

  residuals(weights: Float64Array): Residuals {
    const [first, second] = this.split(weights);
    const hidden = rowProducts(this.#inputs, first);
    const units = hidden.values;
    for (let at = 0; at < units.length; at++) units[at] = 1 - 2 / (Math.exp(2 * units[at]) + 1);
    const fed = withOnes(hidden);
    const { rows, columns, values: errors } = rowProducts(fed, second);
    const slopes = new Float64Array(errors.length);
    for (let row = 0, at = 0; row < rows; row++) {
      for (let column = 0; column < columns; column++, at++) {
        const output = 1 / (1 + Math.exp(-errors[at]));
        errors[at] = this.#scales[row] * (output - this.#wanted.values[at]);
        slopes[at] = this.#scales[row] * output * (1 - output);
      }
    }
    const throughTansig = ({ values }: Matrix): Matrix => {
      for (let at = 0; at < values.length; at++) values[at] *= 1 - units[at] * units[at];
      return matrix(rows, this.#hidden, values);
    };
    const links = (): Matrix =>
      matrix(this.#hidden, columns, transpose(second).values.subarray(0, this.#hidden * columns));
    return {
      errors,
      along: (direction) => {
        const [firstChange, secondChange] = this.split(direction);
        const direct = rowProducts(fed, secondChange).values;
        const { values } = rowProducts(throughTansig(rowProducts(this.#inputs, firstChange)), transpose(links()));
        for (let at = 0; at < values.length; at++) values[at] = slopes[at] * (values[at] + direct[at]);
        return values;
      },
      back: (changes) => {
        const atOutputs = matrix(rows, columns);
        for (let at = 0; at < changes.length; at++) atOutputs.values[at] = slopes[at] * changes[at];
        const gradient = new Float64Array(this.weightCount);
        const [firstPart, secondPart] = this.split(gradient);
        firstPart.values.set(
          rowProducts(transpose(throughTansig(rowProducts(atOutputs, links()))), this.#byInput).values,
        );
        secondPart.values.set(rowProducts(transpose(atOutputs), transpose(fed)).values);
        return gradient;
      },
    };
  }
}
