import { chunksOf } from '../../../shared/chunks.ts';
import { text } from '../../../shared/text.ts';
import { range } from '../../../shared/vector.ts';
import { ARCHITECTURES, type Backbone, workOf } from '../../learn/backbones/backbone.ts';
import { type Matrix, stackRows } from '../../learn/matrix.ts';
import { type Embedder, embedderOf } from '../pretrained/embedder.ts';
import { headTrainer } from '../pretrained/head.ts';
import { cropSize, LEAST_SIDE, USUAL_SIDE } from '../pretrained/sizes.ts';
import { type Contender, type Field, type Fit, once } from './contender.ts';
import { timeOf } from './latency.ts';

/** Few steps, so that a few more samples seldom change the size, and cached embeddings go on serving. */
const SIDES = [USUAL_SIDE, 160, 112, LEAST_SIDE];
/** Multiplications a second on two ordinary cores. */
const PACE = 70e9;
/** For the best backbone and the next: the share of the budget that is planned, and of the time left that is allowed. */
const SHARES = [
  { planned: 0.3, allowed: 0.6 },
  { planned: 0.1, allowed: 0.3 },
];
/** Embeddings are held in memory. */
const MOST_SAMPLES = 20_000;
const CHUNK = 64;
/** int8 must save at least this share of the time. */
const WORTHWHILE = 0.15;
/** Rounding to 8 bits turns the least difference between runtimes into a whole step. */
const INT8_TOLERANCE = 0.1;

interface Embedded {
  embedder: Embedder;
  rows: Matrix;
  side: number;
}

/** Gives up as soon as its pace shows that it would end after `deadline`, a time of `performance.now`. */
async function embedBy(deadline: number, embedder: Embedder, name: string, field: Field): Promise<Matrix | undefined> {
  const { samples, task } = field;
  const stage = text(`Looking through ${name}`, `正在用 ${name} 提取特征`);
  const parts: Matrix[] = [];
  const chunks = chunksOf(range(samples.count), CHUNK);
  let start = 0;
  for (const chunk of chunks) {
    task.report({ stage, done: parts.length * CHUNK, total: samples.count });
    parts.push(...(await samples.within(chunk).extract([embedder], { ...task, report: () => {} })));
    const now = performance.now();
    // The first chunk also loads the network.
    if (parts.length === 1) start = now;
    const pace = (now - start) / Math.max(1, parts.length - 1);
    if (parts.length < chunks.length && now + pace * (chunks.length - parts.length) > deadline) return undefined;
  }
  return stackRows(parts);
}

function contendersOn(backbone: Backbone, rank: number, field: Field): Contender[] {
  const { samples, budget, milliseconds } = field;
  const { name, architecture } = backbone;
  const { planned, allowed } = SHARES[rank];
  const typical = samples.typicalSize();
  const affordable = SIDES.filter((side) => {
    const { width, height } = cropSize(backbone, typical, side);
    return (samples.count * width * height * workOf(backbone)) / PACE <= planned * budget.seconds;
  });
  const embedderAt = async (side: number, int8: boolean): Promise<Embedder> =>
    embedderOf(
      architecture,
      await backbone.load(),
      { ...cropSize(backbone, typical, side), int8 },
      samples.subject !== 'whole',
    );

  /** At the first of `sides` that the clock allows. */
  async function embedAll(sides: number[], int8: boolean): Promise<Embedded | undefined> {
    const deadline = performance.now() + 1000 * allowed * budget.left;
    for (const side of sides) {
      if (performance.now() >= deadline) break;
      const embedder = await embedderAt(side, int8);
      const rows = await embedBy(deadline, embedder, name, field);
      if (rows) return { embedder, rows, side };
      budget.hurried = true;
    }
    return undefined;
  }

  const exact = once(() => embedAll(samples.count > MOST_SAMPLES ? [] : affordable, false));
  const fitOf = ({ embedder, rows }: Embedded): Fit => headTrainer(embedder, rows, samples.runFold).fit;
  const plain: Contender = {
    name,
    title: text(name, name),
    learns: ['classes', 'number'],
    prepare: once(() => exact().then((embedded) => embedded && fitOf(embedded))),
  };
  if (!ARCHITECTURES[architecture].hasInt8 || milliseconds === Infinity) return [plain];

  /** Worth a second pass only where it brings a backbone that is too slow within the limit. */
  async function prepareInt8(): Promise<Fit | undefined> {
    const original = await exact();
    if (!original) return undefined;
    const slow = await timeOf(original.embedder, samples);
    if (slow <= milliseconds) return undefined;
    const quick = await timeOf(await embedderAt(original.side, true), samples);
    const embedded =
      quick <= Math.min(milliseconds, (1 - WORTHWHILE) * slow) && (await embedAll([original.side], true));
    if (!embedded) return undefined;
    return async (...given) => ({ ...(await fitOf(embedded)(...given)), tolerance: INT8_TOLERANCE });
  }
  const title = text(`${name}, int8`, `${name}（int8）`);
  return [plain, { name: `${name}:int8`, title, learns: ['classes'], copyOf: plain, prepare: once(prepareInt8) }];
}

/** A head on each of the best two backbones that are stored. */
export function backboneContenders(field: Field): Contender[] {
  return field.samples.backbones
    .slice(0, SHARES.length)
    .flatMap((backbone, rank) => contendersOn(backbone, rank, field));
}
