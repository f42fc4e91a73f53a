import type { Size } from '../../../shared/geometry/outline.ts';
import { PortableGraph } from '../../graph/portable.ts';
import { openSession } from '../../graph/session.ts';
import { timed } from '../../timing.ts';
import { measure } from '../../vision/measure.ts';
import { boxRegion } from '../../vision/region.ts';
import { declareInputs, inputNames } from '../inputs.ts';
import { type LoadedSample, readInput } from '../readInput.ts';
import type { Model } from '../recipe.ts';
import type { AutoContext } from './candidate.ts';

/** The batch by which a report times its model. A piece that takes a long lap gains nothing from one. */
const [BATCH, LONG_LAP_MS] = [8, 10];

function standIn(size: Size): LoadedSample {
  const [width, height] = [Math.ceil(size.width), Math.ceil(size.height)];
  const data = new Uint8Array(3 * width * height).fill(128);
  const region = boxRegion({ width, height });
  return { picture: { width, height, data }, region, measurements: measure(region), scale: null };
}

/** Milliseconds on one thread for a typical piece, as the allowance counts them. */
export async function latencyOf(
  { inputs, toGraph }: Pick<Model, 'inputs' | 'toGraph'>,
  { samples, allowance }: AutoContext,
): Promise<number> {
  const graph = new PortableGraph('timed');
  graph.output('result', toGraph(graph, declareInputs(graph, inputs)).result, ['batch', 'columns']);
  const piece = standIn(samples.typicalSize());
  const session = await openSession(graph.toBytes(), { threads: 1 });
  async function perPiece(count: number): Promise<number> {
    const read = (): Record<string, ReturnType<typeof readInput>> =>
      Object.fromEntries(
        inputNames(inputs).map((name, at) => [name, readInput(inputs[at], new Array(count).fill(piece))]),
      );
    const ready = allowance.withCropping ? undefined : read();
    // Other work only ever lengthens a lap, and should not shrink the model.
    return (await timed(() => session.run(ready ?? read()))).quickest / count;
  }
  try {
    const alone = await perPiece(1);
    if (alone > LONG_LAP_MS) return alone;
    // Only loose pieces are sure to come in batches.
    return Math.max(await perPiece(BATCH), samples.subject === 'many' ? 0 : alone);
  } finally {
    await session.close();
  }
}

/** The first of `sides` at which a model takes no more than `milliseconds`. */
export async function sideWithin(
  milliseconds: number,
  sides: readonly number[],
  modelAt: (side: number) => Promise<Pick<Model, 'inputs' | 'toGraph'>>,
  context: AutoContext,
): Promise<number | undefined> {
  for (const side of sides) if ((await latencyOf(await modelAt(side), context)) <= milliseconds) return side;
  return undefined;
}
