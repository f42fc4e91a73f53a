// What a feature recipe learns from beside each sample as it was taken, so that it rests on no one lamp or camera.
import type { Value } from '../../graph/graph.ts';
import type { Planes } from '../features/planes.ts';

function relit({ graph, values }: Planes, gains: number[]): Value {
  return graph.mul(values, graph.floats(gains, [1, 3, 1, 1]));
}

/** About what is left of a picture that was taken at half the resolution. */
function blurred({ graph, values }: Planes): Value {
  const mean = (planes: Value, pads: number[]): Value =>
    graph.op('AveragePool', [planes], { kernel_shape: [2, 2], pads });
  return mean(mean(values, [1, 1, 0, 0]), [0, 0, 1, 1]);
}

const CHANGES: ((colour: Planes) => Value)[] = [
  blurred,
  (colour) => relit(colour, [0.82, 0.82, 0.82]),
  (colour) => relit(colour, [0.94, 1, 1.06]),
];
export const VARIATIONS = CHANGES.length;

/** Each sample's variations in turn, as one batch: in whole levels, as a camera gives them, and under the same mask. */
export function variationsOf(colour: Planes): Planes {
  const { graph, side, mask } = colour;
  const inTurn = (copies: Value[], channels: number): Value =>
    graph.reshape(graph.concat(copies, 1), [-1, channels, side, side]);
  const changed = inTurn(
    CHANGES.map((change) => change(colour)),
    3,
  );
  return {
    ...colour,
    values: graph.op('Floor', [graph.op('Clip', [graph.add(changed, 0.5), 0, 255])]),
    mask:
      mask &&
      inTurn(
        CHANGES.map(() => mask),
        1,
      ),
  };
}
