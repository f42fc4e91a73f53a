import { addScaled, argMax } from '../../../shared/vector.ts';
import { squaredDistances } from '../../learn/algebra/products.ts';
import { type Matrix, matrix, rowOf } from '../../learn/matrix.ts';
import { fitWeighing, weigh } from './weighing.ts';

const NEIGHBOURS = 5;

/** The positions of the least few values, but never `except`. */
function nearest(distances: Float64Array, except: number): number[] {
  const best: number[] = [];
  for (let at = 0; at < distances.length; at++) {
    if (at === except || (best.length === NEIGHBOURS && distances[at] >= distances[best[NEIGHBOURS - 1]])) continue;
    best.push(at);
    best.sort((a, b) => distances[a] - distances[b]).splice(NEIGHBOURS);
  }
  return best;
}

/** How alike a few thousand pieces are to each other. The first `taught` of them have labels. */
export class Neighbourhood {
  readonly #distances: Matrix;
  readonly #taught: number;

  constructor(rows: Matrix, taught: number) {
    const scaled = weigh(rows, fitWeighing(rows));
    this.#distances = squaredDistances(scaled, scaled);
    this.#taught = taught;
  }

  /**
   * Half each piece's own probabilities, and half what is believed of its nearest neighbours. A taught piece hears only
   * taught ones, because the model's view of the rest has been shaped by that piece's own label.
   */
  blend(own: Matrix, beliefs: Matrix): Matrix {
    const blended = matrix(own.rows, own.columns);
    for (let piece = 0; piece < own.rows; piece++) {
      const distances = rowOf(this.#distances, piece);
      const neighbours = nearest(piece < this.#taught ? distances.subarray(0, this.#taught) : distances, piece);
      const row = rowOf(blended, piece);
      addScaled(row, 0.5, rowOf(own, piece));
      for (const neighbour of neighbours) addScaled(row, 0.5 / neighbours.length, rowOf(beliefs, neighbour));
    }
    return blended;
  }

  /**
   * The pieces whose labels would teach most: doubtful, and unlike anything taught or already chosen. Doubt alone would
   * ask about one kind many times, and never find a class that the model confidently mistakes for another.
   */
  mostTelling(doubts: Float64Array, count: number): number[] {
    const gaps = new Float64Array(doubts.length).fill(Number.MAX_SAFE_INTEGER);
    const learn = (piece: number): void => {
      const distances = rowOf(this.#distances, piece);
      for (let at = 0; at < gaps.length; at++) gaps[at] = Math.min(gaps[at], distances[at]);
      gaps[piece] = 0;
    };
    for (let piece = 0; piece < this.#taught; piece++) learn(piece);
    const chosen: number[] = [];
    while (chosen.length < count) {
      const worth = gaps.map((gap, at) => gap * Math.sqrt(doubts[at]));
      const best = argMax(worth);
      if (worth[best] === 0) break;
      chosen.push(best);
      learn(best);
    }
    return chosen;
  }
}
