import type { Graph, Value } from '../graph.ts';
import { inOrder } from '../model.ts';

/** A value of fixed shape that remembers how it was computed, so that gradients can flow back through it. */
export interface Traced {
  readonly value: Value;
  readonly dims: readonly number[];
  readonly sources?: readonly Traced[];
  /** Given the loss's gradient by this value, adds the nodes for its gradient by each source. */
  readonly pullBack?: (gradient: Value) => Value[];
}

/**
 * Reverse-mode differentiation: adds nodes for the gradient of a one-element `loss` by each of `parameters`.
 * Gradients that nobody uses, such as those by the pixels, cost nothing, as the graph leaves their nodes out.
 */
export function gradients(graph: Graph, loss: Traced, parameters: readonly Traced[]): Value[] {
  const totals = new Map([[loss, graph.floats([1], loss.dims)]]);
  const totalOf = (traced: Traced): Value => {
    const total = totals.get(traced);
    if (!total) throw new RangeError(`The loss does not depend on ${traced.value.name}`);
    return total;
  };
  for (const traced of inOrder([loss], ({ sources }) => sources).reverse()) {
    const shares = traced.pullBack?.(totalOf(traced)) ?? [];
    for (const [index, source] of (traced.sources ?? []).entries()) {
      const earlier = totals.get(source);
      totals.set(source, earlier ? graph.add(earlier, shares[index]) : shares[index]);
    }
  }
  return parameters.map(totalOf);
}
