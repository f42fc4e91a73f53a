import { z } from 'zod';
import { text } from '../../../shared/text.ts';
import type { Graph, Value } from '../../graph/graph.ts';
import { inBlocks, squaredLengths } from '../algebra/products.ts';
import { distancesInGraph } from '../kernels/kernel.ts';
import { defineLearner } from '../learner.ts';
import { floats } from '../linearMap.ts';
import { columnMeans, type Matrix, matrix } from '../matrix.ts';
import { oneHot } from '../probabilities.ts';
import type { Problem } from '../problem.ts';
import { cellsOf } from '../settings.ts';
import type { Mapping } from '../transform.ts';
import { scaling } from '../transforms/scaling.ts';

/**
 * Past the k-th neighbour a vote stays whole for one fade, then dies away over a second. A fade is this share of the
 * squared lengths from which float32 makes the distance, so neither rounding nor row order picks among tied voters.
 */
const FADE = 2e-4;
/** The k-th neighbour's vote is this much lighter than one at no distance, so that the nearer class wins a draw. */
const TILT = 2e-3;
const LEAST_FADE = 1e-20;
const STRIDE = 8;

interface Voters {
  centring: Mapping;
  rows: Matrix;
  /** A row for each voter: a 1 in its class, or its numeric target. */
  ballots: Matrix;
  weights: Float64Array;
}

/** Some voters, the nearest first. */
interface Queue {
  voters: Int32Array;
  distances: Float64Array;
  length: number;
}

export const neighbours = defineLearner({
  title: text('Nearest neighbours', 'K 近邻'),
  learns: ['classes', 'number'],
  /** With fewer than `k` samples, all vote. */
  settings: z.object({ k: z.int().positive().default(5) }),
  grid: cellsOf({ k: [5, 3, 7, 9, 15, 25, 1] }),
  sampleLimit: 10_000,
  fit(problem, { k }) {
    const voters = votersOf(problem);
    return {
      predict: (rows) => poll(voters, rows, [k])[0],
      toGraph: (graph, rows) => pollInGraph(graph, voters, rows, Math.min(k, voters.rows.rows)),
    };
  },
  predictGrid: (problem, test, cells) =>
    poll(
      votersOf(problem),
      test,
      cells.map(({ k }) => k),
    ),
});

function votersOf({ rows, targets, classCount, weights }: Problem): Voters {
  const centring = scaling(columnMeans(rows));
  const ballots = classCount === undefined ? matrix(rows.rows, 1, targets) : oneHot(targets, classCount);
  return { centring, rows: centring.apply(rows), ballots, weights };
}

/** The outputs for each k, from one set of distances. */
function poll(voters: Voters, rows: Matrix, counts: readonly number[]): Matrix[] {
  const centred = voters.centring.apply(rows);
  const lengths = squaredLengths(centred);
  const size = voters.rows.rows;
  const most = Math.min(Math.max(...counts), size);
  const queue = { voters: new Int32Array(size), distances: new Float64Array(size), length: 0 };
  const results = counts.map(() => matrix(rows.rows, voters.ballots.columns));
  inBlocks('distances', centred, voters.rows, (block, first) => {
    for (let row = first, start = 0; start < block.length; row++, start += size) {
      lineUp(block.subarray(start, start + size), most, lengths[row], queue);
      for (let cell = 0; cell < counts.length; cell++) {
        tally(voters, queue, Math.min(counts[cell], size), lengths[row], results[cell], row);
      }
    }
  });
  return results;
}

const fadeOf = (length: number, kth: number): number => FADE * (length + kth) + LEAST_FADE;

/** Queues the nearest `k` voters, and all others that are near enough to count with them. */
function lineUp(away: Float64Array, k: number, ownLength: number, queue: Queue): void {
  const { voters, distances } = queue;
  const { length } = away;
  let count = 0;
  let reach = Infinity;
  // Rows come class by class, and meeting them in that order would replace the nearest far more often.
  for (let first = 0; first < STRIDE; first++) {
    for (let voter = first; voter < length; voter += STRIDE) {
      const distance = away[voter];
      if (distance >= reach) continue;
      let at = count++;
      for (; at > 0 && distances[at - 1] > distance; at--) {
        distances[at] = distances[at - 1];
        voters[at] = voters[at - 1];
      }
      distances[at] = distance;
      voters[at] = voter;
      if (count < k) continue;
      reach = distances[k - 1] + 2 * fadeOf(ownLength, distances[k - 1]);
      while (distances[count - 1] >= reach) count--;
    }
  }
  queue.length = count;
}

function tally(
  { ballots, weights }: Voters,
  queue: Queue,
  k: number,
  length: number,
  { columns, values }: Matrix,
  row: number,
): void {
  const { voters, distances } = queue;
  const fade = fadeOf(length, distances[k - 1]);
  const reach = distances[k - 1] + 2 * fade;
  let total = 0;
  for (let at = 0; at < queue.length && distances[at] < reach; at++) {
    const voter = voters[at];
    const vote = weights[voter] * Math.min(1, (reach - distances[at]) / fade) * (1 - (TILT * distances[at]) / reach);
    for (let output = 0; output < columns; output++)
      values[row * columns + output] += vote * ballots.values[voter * columns + output];
    total += vote;
  }
  for (let output = 0; output < columns; output++) values[row * columns + output] /= total;
}

function pollInGraph(graph: Graph, voters: Voters, input: Value, k: number): Value {
  const rows = voters.centring.toGraph(graph, input);
  const away = distancesInGraph(graph, rows, voters.rows);
  const [nearest] = graph.ops(2, 'TopK', [away, [k]], { axis: 1, largest: 0 });
  const kth = graph.reduce('ReduceMax', nearest, [1]);
  const length = graph.reduce('ReduceSum', graph.mul(rows, rows), [1]);
  const fade = graph.add(graph.mul(graph.add(length, kth), FADE), LEAST_FADE);
  const reach = graph.add(kth, graph.mul(fade, 2));
  const presence = graph.op('Clip', [graph.div(graph.sub(reach, away), fade), 0, 1]);
  const nearness = graph.sub(1, graph.mul(graph.div(away, reach), TILT));
  const votes = graph.mul(graph.mul(presence, nearness), graph.floats(voters.weights));
  return graph.div(graph.op('MatMul', [votes, floats(graph, voters.ballots)]), graph.reduce('ReduceSum', votes, [1]));
}
