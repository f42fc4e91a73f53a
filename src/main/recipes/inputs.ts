import { z } from 'zod';
import { chunksOf } from '../../shared/chunks.ts';
import type { Size } from '../../shared/geometry/outline.ts';
import type { Subject } from '../../shared/segmentation.ts';
import type { Graph, Value } from '../graph/graph.ts';
import { sizeOf, type Tensor } from '../graph/tensor.ts';

const side = z.number().int().min(1).max(2048);

/**
 * uint8 [samples, side, side, 3], red first. The object's bounding box, padded with black to a square and resampled;
 * everything outside the object is black. A `whole` picture is its own object.
 */
const cropSchema = z.object({
  kind: z.literal('crop'),
  side,
  /** In place of the first `side`, for a crop that is not square. */
  height: side.optional(),
  /** Empty space around the object, as a share of its extent. */
  margin: z.number().min(0).max(1).optional(),
  /** Turns the object's long axis level first. */
  align: z.boolean().optional(),
});

/**
 * uint8 [samples, grid², side, side, 3]. Windows at the model's own scale, spread evenly over the object's bounding
 * box, row by row. A grid of one is the central window.
 */
const patchesSchema = z.object({ kind: z.literal('patches'), side, grid: z.number().int().min(1).max(8) });

/** float32 [samples, names]. Taken from the outline; lengths are in millimetres when the model has a scale. */
const measurementsSchema = z.object({ kind: z.literal('measurements'), names: z.array(z.string()).min(1) });

/** float32 [samples, wavelengths, side, side]. A cube's reflectance in its central window, at these nanometres. */
const bandsSchema = z.object({
  kind: z.literal('bands'),
  side,
  wavelengths: z.array(z.number().positive()).min(1),
  /** As the training cubes had them. Another cube is refused. */
  numbered: z.boolean(),
  quantity: z.enum(['reflectance', 'counts']),
  /** Takes every `step`-th pixel, of a window that much wider. No exported model has one. */
  step: side.optional(),
});

/** How one tensor is read from a sample. */
export const inputSchema = z.discriminatedUnion('kind', [cropSchema, patchesSchema, measurementsSchema, bandsSchema]);
export type Input = z.infer<typeof inputSchema>;
export type InputData = Uint8Array | Float32Array;

export type CropInput = z.infer<typeof cropSchema>;
export type PixelInput = Extract<Input, { kind: 'crop' | 'patches' }>;

/** What a feature recipe reads of a picture, by its settings of these names. */
export function pixelInput(
  subject: Subject,
  {
    reading = 'auto',
    side,
    grid = 1,
  }: { reading?: 'auto' | 'fit' | 'window'; side?: number | null; grid?: number } = {},
): PixelInput {
  const windowed = reading === 'auto' ? subject === 'whole' || grid > 1 : reading === 'window';
  if (windowed) return { kind: 'patches', side: side ?? 200, grid };
  return { kind: 'crop', side: side ?? 128, align: subject !== 'whole' };
}

/** A sample's share of one run of a graph is bounded, because the graph's own tensors are many times its input. */
const BATCH_VALUES = 2 ** 20;
const BATCH_SAMPLES = 1024;

/** The element type, and the axes that follow the batch axis. */
export function layoutOf(input: Input): { type: 'uint8' | 'float32'; shape: number[] } {
  switch (input.kind) {
    case 'crop':
      return { type: 'uint8', shape: [input.height ?? input.side, input.side, 3] };
    case 'patches':
      return { type: 'uint8', shape: [input.grid ** 2, input.side, input.side, 3] };
    case 'measurements':
      return { type: 'float32', shape: [input.names.length] };
    case 'bands':
      return { type: 'float32', shape: [input.wavelengths.length, input.side, input.side] };
  }
}

/** A model's inputs are named for their kinds: `crop`, `measurements`, `crop2`. */
export function inputNames(inputs: readonly Input[]): string[] {
  return inputs.map(({ kind }, at) => {
    const earlier = inputs.slice(0, at).filter((other) => other.kind === kind).length;
    return earlier > 0 ? `${kind}${earlier + 1}` : kind;
  });
}

export function declareInputs(graph: Graph, inputs: readonly Input[]): Value[] {
  return inputNames(inputs).map((name, at) => declareInput(graph, inputs[at], name));
}

export function declareInput(graph: Graph, input: Input, name: string = input.kind): Value {
  const { type, shape } = layoutOf(input);
  return graph.input(name, type, ['batch', ...shape]);
}

export function emptyTensor(input: Input, samples: number): Tensor<InputData> {
  const { type, shape } = layoutOf(input);
  const dims = [samples, ...shape];
  return { data: new (type === 'uint8' ? Uint8Array : Float32Array)(sizeOf(dims)), dims };
}

/** `items` in batches of a size that suits a graph with these inputs. */
export function batchesOf<Item>(items: readonly Item[], inputs: readonly Input[]): Item[][] {
  const widest = Math.max(...inputs.map((input) => sizeOf(layoutOf(input).shape)));
  return chunksOf(items, Math.min(BATCH_SAMPLES, Math.ceil(BATCH_VALUES / widest)));
}

const MOST_SLENDER = 4;

/** A crop of about `area` pixels in the objects' own proportions, so that few are spent on black. */
export function sizeLike(typical: Size, area: number, stride: number): Size {
  const aspect = Math.max(1 / MOST_SLENDER, Math.min(MOST_SLENDER, typical.width / typical.height));
  const whole = (length: number): number => stride * Math.max(2, Math.round(length / stride));
  return { width: whole(Math.sqrt(area * aspect)), height: whole(Math.sqrt(area / aspect)) };
}
