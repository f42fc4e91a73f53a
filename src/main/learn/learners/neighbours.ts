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
  const nearest = new Float64Array(Math.min(Math.max(...counts), size));
  const results = counts.map(() => matrix(rows.rows, voters.ballots.columns));
  inBlocks('distances', centred, voters.rows, (block, first) => {
    for (let row = first, start = 0; start < block.length; row++, start += size) {
      const away = block.subarray(start, start + size);
      keepSmallest(away, nearest);
      const furthest = nearest[nearest.length - 1];
      const within = nearerThan(away, furthest + 2 * fadeOf(lengths[row], furthest));
      for (let cell = 0; cell < counts.length; cell++) {
        tally(voters, within, away, nearest[Math.min(counts[cell], size) - 1], lengths[row], results[cell], row);
      }
    }
  });
  return results;
}

/** Fills `kept` with the smallest values, rising. */
function keepSmallest(values: Float64Array, kept: Float64Array): void {
  const { length } = values;
  const last = kept.fill(Infinity).length - 1;
  // Rows come class by class, and meeting them in that order would replace the kept ones far more often.
  for (let first = 0, bound = Infinity; first < STRIDE; first++) {
    for (let index = first; index < length; index += STRIDE) {
      const value = values[index];
      if (value >= bound) continue;
      let at = last;
      for (; at > 0 && kept[at - 1] > value; at--) kept[at] = kept[at - 1];
      kept[at] = value;
      bound = kept[last];
    }
  }
}

const fadeOf = (length: number, kth: number): number => FADE * (length + kth) + LEAST_FADE;

function nearerThan(away: Float64Array, reach: number): number[] {
  const voters: number[] = [];
  for (let voter = 0, { length } = away; voter < length; voter++) if (away[voter] < reach) voters.push(voter);
  return voters;
}

/** `within` holds every voter that is near enough to count, and perhaps some more. */
function tally(
  { ballots, weights }: Voters,
  within: readonly number[],
  away: Float64Array,
  kth: number,
  length: number,
  { columns, values }: Matrix,
  row: number,
): void {
  const fade = fadeOf(length, kth);
  const reach = kth + 2 * fade;
  let total = 0;
  for (const voter of within) {
    if (away[voter] >= reach) continue;
    const vote = weights[voter] * Math.min(1, (reach - away[voter]) / fade) * (1 - (TILT * away[voter]) / reach);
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
