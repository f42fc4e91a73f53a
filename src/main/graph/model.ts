import type { Operator } from './operators.ts';
import type { ElementType, Tensor } from './tensor.ts';

/** A tensor that flows through a graph: an input, a constant or a result of a node. */
export interface Value {
  readonly name: string;
  readonly node?: GraphNode;
  readonly constant?: Tensor;
}

export type Attributes = Readonly<Record<string, number | string | readonly number[] | Tensor>>;

export interface GraphNode {
  readonly operator: Operator;
  /** An optional input that is left out is `undefined`. */
  readonly inputs: readonly (Value | undefined)[];
  readonly outputs: readonly string[];
  readonly attributes: Attributes;
}

/** A named length, such as `'batch'`, is free. */
export type Shape = readonly (number | string)[];

export interface Port {
  name: string;
  type: ElementType;
  shape: Shape;
}

/** What an ONNX file holds. Nodes stand after those that feed them. */
export interface Model {
  name: string;
  inputs: readonly Port[];
  outputs: readonly Port[];
  nodes: readonly GraphNode[];
  constants: ReadonlyMap<string, Tensor>;
  metadata: ReadonlyMap<string, string>;
}

/** The values that `results` are computed from, and those themselves, each after all that it needs. */
export function ancestry(results: readonly Value[]): Value[] {
  const ordered = new Set<Value>();
  // A stack of our own, because a long chain of nodes would overflow the call stack.
  const pending = results.toReversed();
  for (let value = pending.at(-1); value; value = pending.at(-1)) {
    const unmet = value.node?.inputs.find((input) => input && !ordered.has(input));
    if (unmet) pending.push(unmet);
    else ordered.add(pending.pop() as Value);
  }
  return [...ordered];
}
