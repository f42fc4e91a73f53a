import { LabError } from '../../../shared/errors.ts';
import { linearMap } from '../linearMap.ts';
import { type Matrix, toRows } from '../matrix.ts';
import type { Mapping } from '../transform.ts';

/** Scales, then projects onto `axes`, one a row. */
export function projection(scaled: Mapping, axes: Matrix, explained: number[]): Mapping {
  const onto = linearMap(axes);
  return {
    apply: (rows) => onto.apply(scaled.apply(rows)),
    toGraph: (graph, rows) => onto.toGraph(graph, scaled.toGraph(graph, rows)),
    insight: { explained, loadings: toRows(axes) },
  };
}

export function checkComponents(method: 'PCA' | 'LDA', asked: number | undefined, possible: number): void {
  if (asked === undefined || asked <= possible) return;
  throw new LabError(
    `${method} was asked for ${asked} components, but these data allow at most ${possible}. Ask for fewer.`,
    `${method} 要求 ${asked} 个成分，但这些数据最多只能得到 ${possible} 个。请减少成分数。`,
  );
}
