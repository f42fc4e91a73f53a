import { chunksOf } from '../../../shared/chunks.ts';
import { text } from '../../../shared/text.ts';
import { range } from '../../../shared/vector.ts';
import { ARCHITECTURES, type Backbone, workOf } from '../../learn/backbones/backbone.ts';
import { averaged, refitted } from '../crossFit.ts';
import { type Embedder, embedderOf } from '../pretrained/embedder.ts';
import { type Embeddings, embeddingsOf } from '../pretrained/embeddings.ts';
import { patchHead } from '../pretrained/patchHead.ts';
import { bestSide, cropSize, LEAST_SIDE, USUAL_SIDE } from '../pretrained/sizes.ts';
import { viewHead } from '../pretrained/viewHead.ts';
import { wholeHead } from '../pretrained/wholeHead.ts';
import type { CrossFit, Model } from '../recipe.ts';
import { type AutoContext, type Candidate, once } from './candidate.ts';
import { sideWithin } from './latency.ts';

/** Few steps, so that a few more samples seldom change the size, and cached embeddings go on serving. */
const SIDES = [USUAL_SIDE, 160, 112, LEAST_SIDE];
/** For the line. Each has about a sixth fewer pixels than the one before. */
const LINE_SIDES = [288, 264, 240, 224, 208, 192, 176, 160, 144, 128, 112, 96, 80, 64, 56, 48, 40, 32];
/** Multiplications a second on two ordinary cores. */
const PACE = 70e9;
/** For the large backbone: the share of the budget that is planned, and of the time left that is allowed. */
const [PLANNED, ALLOWED] = [0.35, 0.6];
/** The small backbone looks at so many augmented views for each minute of the budget, within these limits for a sample. */
const [VIEWS_A_MINUTE, FEWEST_VIEWS, MOST_VIEWS] = [1200, 1, 16];
/** All views are held in memory. */
const MOST_VIEWS_IN_ALL = 16_000;
/** Embeddings are held in memory. */
const MOST_SAMPLES = 20_000;
const CHUNK = 64;

/** Gives up as soon as its pace shows that it would end after `deadline`, a time of `performance.now`. */
async function embedBy(
  deadline: number,
  embedder: Embedder,
  name: string,
  context: AutoContext,
): Promise<Embeddings | undefined> {
  const { samples, task } = context;
  const stage = text(`Looking through ${name}`, `正在用 ${name} 提取特征`);
  const quiet = { ...task, report: () => {} };
  const chunks = chunksOf(range(samples.count), CHUNK);
  let start = 0;
  for (const [at, chunk] of chunks.entries()) {
    task.report({ stage, done: at * CHUNK, total: samples.count });
    await samples.within(chunk).scan(embedder, quiet);
    const now = performance.now();
    // The first chunk also loads the network.
    if (at === 0) start = now;
    const left = chunks.length - 1 - at;
    if (left > 0 && now + (left * (now - start)) / Math.max(1, at) > deadline) return undefined;
  }
  return embeddingsOf(embedder, samples, quiet);
}

async function embedderAt(backbone: Backbone, side: number, { samples }: AutoContext): Promise<Embedder> {
  const size = cropSize(backbone, samples.typicalSize(), side);
  return embedderOf(backbone.architecture, await backbone.load(), size, samples.subject !== 'whole');
}

function largestWithin(
  milliseconds: number,
  sides: readonly number[],
  backbone: Backbone,
  context: AutoContext,
): Promise<number | undefined> {
  async function modelAt(side: number): Promise<Pick<Model, 'inputs' | 'toGraph'>> {
    const { inputs, toGraph } = await embedderAt(backbone, side, context);
    return { inputs, toGraph: (graph, pixels) => ({ result: toGraph(graph, pixels).features }) };
  }
  return sideWithin(milliseconds, sides, modelAt, context);
}

const isSmall = ({ architecture }: Backbone): boolean => architecture === 'mobilenet';

/** The small backbone, if it is stored, at the largest side that keeps to a `share` of the line's time. */
export async function lineCandidate(share: number, context: AutoContext): Promise<Candidate | undefined> {
  const { samples, budget, allowance, task } = context;
  const backbone = samples.count > MOST_SAMPLES ? undefined : samples.backbones.find(isSmall);
  const side = backbone && (await largestWithin(share * allowance.milliseconds, LINE_SIDES, backbone, context));
  if (!backbone || !side) return undefined;
  const planned = Math.min(MOST_VIEWS_IN_ALL, (VIEWS_A_MINUTE * budget.seconds) / 60) / samples.count;
  const views = Math.max(FEWEST_VIEWS, Math.min(MOST_VIEWS, Math.round(planned)));
  const prepare = once(async () => {
    const embeddings = await embeddingsOf(await embedderAt(backbone, side, context), samples, task);
    return refitted(await viewHead(embeddings, samples, views, task));
  });
  return { name: backbone.name, title: text('MobileNetV4', 'MobileNetV4'), learns: ['classes', 'number'], prepare };
}

/** The heads on the best of the large backbones, at the largest side that the run has time for. */
export async function labCandidates(context: AutoContext): Promise<Candidate[]> {
  const { samples, budget, allowance } = context;
  const backbone = samples.backbones.find((one) => !isSmall(one));
  if (!backbone || samples.count > MOST_SAMPLES) return [];
  const typical = samples.typicalSize();
  const all = [...new Set([bestSide(typical), ...SIDES])];
  const largest = allowance.binding ? await largestWithin(allowance.milliseconds, all, backbone, context) : Infinity;
  if (!largest) return [];
  const sides = all.filter((side) => {
    const { width, height } = cropSize(backbone, typical, side);
    return side <= largest && (samples.count * width * height * workOf(backbone)) / PACE <= PLANNED * budget.seconds;
  });

  const { name, architecture } = backbone;
  const embedded = once(async () => {
    const deadline = performance.now() + 1000 * ALLOWED * budget.left;
    for (const side of sides) {
      if (performance.now() >= deadline) break;
      const embeddings = await embedBy(deadline, await embedderAt(backbone, side, context), name, context);
      if (embeddings) return embeddings;
      budget.hurried = true;
    }
    return undefined;
  });
  const head = (crossFit: (embeddings: Embeddings) => CrossFit): Pick<Candidate, 'backbone' | 'prepare'> => ({
    backbone: name,
    prepare: () => embedded().then((embeddings) => embeddings && crossFit(embeddings)),
  });
  return [
    {
      name,
      title: text(name, name),
      learns: ['classes', 'number'],
      ...head((all) => refitted(wholeHead(all, samples))),
    },
    {
      name: `${name}:patches`,
      title: text(`${name} by patches`, `${name}（逐块）`),
      learns: ARCHITECTURES[architecture].patches ? ['classes'] : [],
      ...head((all) => averaged(patchHead(all, samples))),
    },
  ];
}
