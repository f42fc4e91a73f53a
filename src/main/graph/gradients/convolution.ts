import { range } from '../../../shared/vector.ts';
import type { Graph, Value } from '../graph.ts';
import { product, reshape } from './arithmetic.ts';
import type { Traced } from './traced.ts';

/*
 * Maps are [channels, height, width, batch]. With the batch innermost, one Gather of whole runs lays out every window,
 * and the convolution and each of its gradients are then single large matrix products.
 */

/** A square window that slides over a map, around which lie `pad` rings of zeros. */
export interface Window {
  size: number;
  stride: number;
  pad: number;
}

/** Every pair of a row and a column, row by row, as a place in a map of this size; -1 if it falls outside. */
function places(rows: number[], columns: number[], height: number, width: number): number[] {
  const inside = (row: number, column: number): boolean => row >= 0 && row < height && column >= 0 && column < width;
  return rows.flatMap((row) => columns.map((column) => (inside(row, column) ? row * width + column : -1)));
}

/** [channels, any places, batch], with one more place that holds zeros: the one that index -1 reads. */
function withZeros(graph: Graph, maps: Value, channels: number, batch: number): Value {
  const zeros = graph.constant(new Float32Array(channels * batch), [channels, 1, batch]);
  return graph.concat([graph.reshape(maps, [channels, -1, batch]), zeros], 1);
}

function gather(graph: Graph, value: Value, axis: number, indices: number[], dims: readonly number[]): Value {
  return graph.reshape(graph.op('Gather', [value, graph.constant(Int32Array.from(indices))], { axis }), dims);
}

/** Kernels are [outputs, inputs × size × size], which is ONNX's order with the last three axes joined. */
export function convolve(graph: Graph, maps: Traced, kernels: Traced, window: Window): Traced {
  const { size, stride, pad } = window;
  const [inputs, height, width, batch] = maps.dims;
  const [outHeight, outWidth] = [height, width].map((length) => Math.floor((length + 2 * pad - size) / stride) + 1);
  const dims = [inputs * size * size, outHeight * outWidth * batch];
  const outDims = [kernels.dims[0], outHeight, outWidth, batch];
  // Each place is its own window.
  if (size === 1 && stride === 1 && pad === 0)
    return reshape(graph, product(graph, kernels, reshape(graph, maps, dims)), outDims);

  const reads = (length: number): number[][] =>
    range(size).map((tap) => range(length).map((at) => at * stride + tap - pad));
  const indices = reads(outHeight).flatMap((rows) =>
    reads(outWidth).flatMap((columns) => places(rows, columns, height, width)),
  );
  const source = pad ? withZeros(graph, maps.value, inputs, batch) : graph.reshape(maps.value, [inputs, -1, batch]);
  const flat = product(graph, kernels, { value: gather(graph, source, 1, indices, dims), dims });
  const result = reshape(graph, flat, outDims);
  return {
    ...result,
    sources: [maps, flat],
    pullBack: (gradient) => [
      convolveBack(graph, { value: gradient, dims: result.dims }, kernels, window, maps.dims),
      graph.reshape(gradient, flat.dims),
    ],
  };
}

/** Along one axis: the pixels that leave one remainder, the taps that meet them, and the outputs that each tap reads. */
interface Phase {
  pixels: number[];
  taps: number[];
  reads: number[][];
}

/**
 * The gradient by the maps. Pixels whose coordinates leave the same remainders by the stride meet the same taps of
 * the kernel, so each such phase is a small convolution of its own, and nothing is scattered or multiplied by zero.
 */
function convolveBack(graph: Graph, gradient: Traced, kernels: Traced, window: Window, dims: readonly number[]): Value {
  const { size, stride, pad } = window;
  const [inputs, height, width, batch] = dims;
  const [outputs, outHeight, outWidth] = gradient.dims;
  const source = withZeros(graph, gradient.value, outputs, batch);
  const byTap = graph.transpose(graph.reshape(kernels.value, [outputs, inputs, -1]), [0, 2, 1]);
  const phases = (length: number): Phase[] =>
    range(stride).map((phase) => {
      const pixels = range(length).filter((at) => (at + pad) % stride === phase);
      const taps = range(size).filter((tap) => tap % stride === phase);
      return { pixels, taps, reads: taps.map((tap) => pixels.map((at) => (at + pad - tap) / stride)) };
    });
  const pairs = phases(height).flatMap((down) => phases(width).map((across) => ({ down, across })));
  const parts = pairs.map(({ down, across }) => {
    const taps = places(down.taps, across.taps, size, size);
    const indices = down.reads.flatMap((rows) =>
      across.reads.flatMap((columns) => places(rows, columns, outHeight, outWidth)),
    );
    const weights = gather(graph, byTap, 1, taps, [outputs * taps.length, inputs]);
    const windows = gather(graph, source, 1, indices, [outputs * taps.length, -1]);
    return graph.op('Gemm', [weights, windows], { transA: 1 });
  });
  if (stride === 1) return graph.reshape(parts[0], dims);
  const order = pairs.flatMap(({ down, across }) => places(down.pixels, across.pixels, height, width));
  const interleaving = range(order.length).sort((a, b) => order[a] - order[b]);
  return gather(graph, graph.reshape(graph.concat(parts, 1), [inputs, -1, batch]), 1, interleaving, dims);
}
