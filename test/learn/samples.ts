import { PortableGraph } from '../../src/main/graph/portable.ts';
import { openSession } from '../../src/main/graph/session.ts';
import type { Examples } from '../../src/main/learn/examples.ts';
import type { FittedLearner } from '../../src/main/learn/learner.ts';
import { fromRows, type Matrix, matrix } from '../../src/main/learn/matrix.ts';
import { Random } from '../../src/main/learn/random.ts';
import { range } from '../../src/shared/vector.ts';

/** Overlapping clouds, one for each class. The seed draws the samples; the clouds stay where they are. */
export function clouds(count: number, features: number, classCount: number, seed = 1, apart = 1.5): Examples {
  const [layout, random] = [new Random(99), new Random(seed)];
  const centres = range(classCount).map(() => range(features).map(() => apart * layout.normal()));
  const targets = range(count).map((sample) => sample % classCount);
  const rows = targets.map((label) => centres[label].map((centre) => Math.fround(centre + random.normal())));
  return { rows: fromRows(rows), targets, classCount };
}

/** A score of about 80 that follows the first two of four features. */
export function scores(count: number, seed = 1): Examples {
  const random = new Random(seed);
  const rows = range(count).map(() => range(4).map(() => Math.fround(random.normal())));
  return { rows: fromRows(rows), targets: rows.map(([a, b]) => 80 + 4 * a - 2 * b + 0.3 * random.normal()) };
}

export function widestGap(a: ArrayLike<number>, b: ArrayLike<number>): number {
  if (a.length !== b.length) return Infinity;
  return range(a.length).reduce((widest, at) => Math.max(widest, Math.abs(a[at] - b[at])), 0);
}

export function exported({ toGraph }: Pick<FittedLearner, 'toGraph'>, features: number, outputs: number): Uint8Array {
  const graph = new PortableGraph();
  graph.output('outputs', toGraph(graph, graph.input('rows', 'float32', ['batch', features])), ['batch', outputs]);
  return graph.toBytes();
}

export async function runExported(
  model: Pick<FittedLearner, 'toGraph'>,
  rows: Matrix,
  outputs: number,
): Promise<Matrix> {
  const session = await openSession(exported(model, rows.columns, outputs), { threads: 1 });
  const results = await session.run({ rows: { data: new Float32Array(rows.values), dims: [rows.rows, rows.columns] } });
  await session.close();
  return matrix(rows.rows, outputs, results.outputs.data);
}
