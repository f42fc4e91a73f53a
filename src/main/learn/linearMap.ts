import { range } from '../../shared/vector.ts';
import type { Graph, Value } from '../graph/graph.ts';
import { rowProducts } from './algebra/products.ts';
import { type Matrix, mapValues, takeColumns, transpose } from './matrix.ts';
import type { Mapping } from './transform.ts';

export function floats(graph: Graph, { rows, columns, values }: Matrix): Value {
  return graph.floats(values, [rows, columns]);
}

/** rows × weightsᵀ + biases: `weights` has a row for each output. */
export function linearMap(weights: Matrix, biases?: ArrayLike<number>): Mapping {
  return {
    apply(rows) {
      const products = rowProducts(rows, weights);
      return biases ? mapValues(products, (value, output) => value + biases[output]) : products;
    },
    toGraph(graph, rows) {
      const products = graph.op('MatMul', [rows, floats(graph, transpose(weights))]);
      return biases ? graph.add(products, graph.floats(biases)) : products;
    },
  };
}

/** The same, from weights whose last column holds the biases. */
export function biasedMap(weights: Matrix): Mapping {
  const last = weights.columns - 1;
  return linearMap(takeColumns(weights, range(last)), takeColumns(weights, [last]).values);
}
