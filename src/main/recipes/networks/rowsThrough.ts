import pLimit from 'p-limit';
import { chunksOf } from '../../../shared/chunks.ts';
import { Graph, type Value } from '../../graph/graph.ts';
import { openSession } from '../../graph/session.ts';
import { type Matrix, matrix, stackRows } from '../../learn/matrix.ts';
import type { StoredTensors } from '../recipe.ts';

const BATCH = 16;
/** A run blocks the thread, so sessions that were open side by side would only add up their memory. */
const inTurn = pLimit(1);

/** What `compute` makes of each of `samples`, whose tensors are uint8 of this `shape`. */
export function rowsThrough(
  compute: (graph: Graph, tensors: Value) => Value,
  reading: StoredTensors,
  shape: readonly number[],
  samples: readonly number[],
): Promise<Matrix> {
  const graph = new Graph();
  graph.output('rows', compute(graph, graph.input('tensors', 'uint8', ['batch', ...shape])), ['batch', 'columns']);
  return inTurn(async () => {
    const session = await openSession(graph.toBytes());
    const parts: Matrix[] = [];
    for (const batch of chunksOf(samples, BATCH)) {
      const { rows } = await session.run({ tensors: { data: reading.take(batch), dims: [batch.length, ...shape] } });
      parts.push(matrix(batch.length, rows.dims[1], rows.data));
    }
    await session.close();
    return stackRows(parts);
  });
}
