import { Graph, type Operand, type Value } from './graph.ts';
import type { Attributes, TensorShape } from './model.ts';
import type { OnnxOperator } from './operators.ts';
import type { ElementType } from './tensor.ts';

type Rewrite = (graph: Graph, inputs: readonly Operand[], attributes: Attributes) => Value;

/** Of arctan x / x as a polynomial in x², lowest power first, within 2·10⁻⁸ for |x| ≤ 1 (Abramowitz and Stegun, 4.4.49). */
const ARCTANGENT = [
  1, -0.3333314528, 0.1999355085, -0.1420889944, 0.1065626393, -0.07528964, 0.0429096138, -0.0161657367, 0.0028662257,
];

const indicator = (graph: Graph, test: OnnxOperator, x: Operand, y: number): Value =>
  graph.cast(graph.op(test, [x, y]), 'float32');

/** Operators that RKNN lacks, in terms of those that it has. */
const REWRITES: Partial<Record<OnnxOperator, Rewrite>> = {
  Neg: (graph, [x]) => graph.mul(x, -1),
  Abs: (graph, [x]) => graph.op('Max', [x, graph.op('Neg', [x])]),
  Sign: (graph, [x]) => graph.sub(indicator(graph, 'Greater', x, 0), indicator(graph, 'Less', x, 0)),
  // An exact half goes up, where ONNX takes it to the even side.
  Round: (graph, [x]) => graph.op('Floor', [graph.add(x, 0.5)]),
  Sum: (graph, terms) => terms.reduce((total, term) => graph.add(total, term)) as Value,
  Mean: (graph, terms) => graph.div(graph.op('Sum', terms), terms.length),
  ReduceSumSquare: (graph, [x], { axes, keepdims }) =>
    graph.reduce('ReduceSum', graph.mul(x, x), axes as number[], { keep: keepdims === 1 }),
  ReduceL2: (graph, inputs, attributes) => graph.op('Sqrt', [graph.op('ReduceSumSquare', inputs, attributes)]),
  // Only for |x| ≤ 1, which is all that the hue's half-angle form gives it.
  Atan: (graph, [x]) => {
    const square = graph.mul(x, x);
    const series = ARCTANGENT.reduceRight<Operand>((rest, term) => graph.add(graph.mul(rest, square), term), 0);
    return graph.mul(x, series);
  },
};

/**
 * A graph for a bundle, which keeps to what sorters' runtimes take (runtimes.ts). Training's own graphs are plain,
 * since ONNX Runtime is quicker on the operators and bytes that this one avoids.
 */
export class PortableGraph extends Graph {
  /** TensorRT takes uint8 only straight into a Cast. */
  override input(name: string, type: ElementType, shape: TensorShape): Value {
    const value = super.input(name, type, shape);
    return type === 'uint8' ? this.cast(value, 'float32') : value;
  }

  override op(operator: OnnxOperator, inputs: readonly (Operand | undefined)[], attributes: Attributes = {}): Value {
    return REWRITES[operator]?.(this, inputs as Operand[], attributes) ?? super.op(operator, inputs, attributes);
  }
}
