import { columnMeans, type Matrix, mapValues, matrix } from '../../learn/matrix.ts';
import { grown } from '../grown.ts';
import { weightOf } from './weighing.ts';

const SAMPLE_FOR_SPREAD = 2000;

/** A row of numbers for each of up to millions of objects, in one block of memory. */
export class FeatureTable {
  /** By object id, counted from 1. */
  #places = new Int32Array();
  #values = new Float32Array();
  #count = 0;
  #columns = 0;

  has(id: number): boolean {
    return id < this.#places.length && this.#places[id] !== 0;
  }

  add(id: number, row: Float32Array): void {
    this.#columns = row.length;
    this.#places = grown(this.#places, id + 1);
    this.#places[id] = ++this.#count;
    this.#values = grown(this.#values, this.#count * row.length);
    this.#values.set(row, this.#startOf(id));
  }

  /** For objects that it has. */
  rows(ids: readonly number[]): Matrix {
    const rows = matrix(ids.length, this.#columns);
    for (const [at, id] of ids.entries()) {
      const start = this.#startOf(id);
      rows.values.set(this.#values.subarray(start, start + this.#columns), at * this.#columns);
    }
    return rows;
  }

  /** The squared distance, in standard deviations, to each id where `among` is not zero. Infinite where unknown. */
  distancesFrom(chosenId: number, among: Int32Array): Float32Array {
    const distances = new Float32Array(among.length).fill(Infinity);
    if (!this.has(chosenId)) return distances;
    const ids: number[] = [];
    for (let id = 1; id < among.length; id++) if (among[id] !== 0 && this.has(id)) ids.push(id);
    const weights = this.#inverseVariances(ids);
    const [chosen, values] = [this.rows([chosenId]).values, this.#values];
    for (const id of ids) {
      let total = 0;
      for (let column = 0, at = this.#startOf(id); column < chosen.length; column++) {
        const gap = values[at++] - chosen[column];
        total += weights[column] * gap * gap;
      }
      distances[id] = total;
    }
    return distances;
  }

  #startOf(id: number): number {
    return (this.#places[id] - 1) * this.#columns;
  }

  #inverseVariances(ids: number[]): Float64Array {
    const length = Math.min(ids.length, SAMPLE_FOR_SPREAD);
    const sample = this.rows(Array.from({ length }, (_, at) => ids[Math.floor((at * ids.length) / length)]));
    const means = columnMeans(sample);
    const variances = columnMeans(mapValues(sample, (value, column) => (value - means[column]) ** 2));
    return variances.map((variance, column) => (variance > 1e-12 ? weightOf(column, this.#columns) / variance : 0));
  }
}
