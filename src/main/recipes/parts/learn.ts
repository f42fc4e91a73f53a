import { evenlySpaced } from '../../../shared/chunks.ts';
import type { PartsReport } from '../../../shared/parts.ts';
import type { Task } from '../../../shared/task.ts';
import { text } from '../../../shared/text.ts';
import { sum } from '../../../shared/vector.ts';
import { Random } from '../../learn/random.ts';
import type { Picture } from '../../vision/picture.ts';
import type { Region } from '../../vision/region.ts';
import { cropBatch } from '../finder/crops.ts';
import { type FinderSchedule, fitMaps } from '../finder/fit.ts';
import { runnerOf } from '../finder/run.ts';
import { DETAIL, type TrainingScene } from '../finder/scenes.ts';
import { type Example, examplesIn, type PartsPicture, sceneOf, sizeFor } from './examples.ts';
import { findParts } from './run.ts';
import { scoreParts } from './score.ts';
import { stepOf } from './view.ts';

/** One lot or picture in so many is held out, and the steps with all pieces are this share of all steps. */
const [HELD_OUT, FINAL_SHARE] = [5, 0.3];
/** Scenes take five bytes a pixel. */
const [MOST_PIXELS, MOST_PIECES] = [6e7, 2000];
const STAGES = {
  reading: text('Reading the marked parts', '正在读取已标注的局部区域'),
  learning: text('Learning to find parts', '正在学习查找局部区域'),
  scoring: text('Checking how parts are found', '正在检查局部区域查找效果'),
};

export interface PartsRequest extends Omit<FinderSchedule, 'start'> {
  /** How many classes of part there are. */
  kinds: number;
  seed: number;
  /** Finds pieces as the bundle will. */
  find(picture: Picture): Promise<Region[]>;
}

export interface LearnedParts {
  /** The root of a piece's area, in the network's pixels. */
  size: number;
  model: Uint8Array;
  report: PartsReport;
}

/** Whole lots, if every piece has one and there are enough to spare one. */
function heldOutOf(examples: Example[]): { held: Example[]; unit: PartsReport['unit'] } {
  const lots = Map.groupBy(examples, ({ source }) => source.lot);
  const byLot = !lots.has(null) && lots.size >= 3;
  const groups = [...(byLot ? lots : Map.groupBy(examples, ({ source }) => source)).values()];
  return { held: groups.filter((_, at) => at % HELD_OUT === 1).flat(), unit: byLot ? 'lot' : 'capture' };
}

/** As many as fit in memory, from all along the list. */
function affordable(examples: Example[], size: number): Example[] {
  const pixels = sum(
    examples.map(({ found }) => found.box.width * found.box.height * (DETAIL / stepOf(found, size)) ** 2),
  );
  return evenlySpaced(examples, Math.min(MOST_PIECES, Math.ceil((examples.length * MOST_PIXELS) / pixels)));
}

/** Teaches the finder's network the parts of pieces. Undefined if no piece holds a part. */
export async function learnParts(
  pictures: PartsPicture[],
  { kinds, seed, steps, seconds, find }: PartsRequest,
  task: Task,
): Promise<LearnedParts | undefined> {
  /** Decodes each picture once. */
  async function each<Result>(
    some: Example[],
    stage: keyof typeof STAGES,
    work: (picture: Picture, example: Example) => Result | Promise<Result>,
  ): Promise<Map<Example, Result>> {
    const results = new Map<Example, Result>();
    for (const [source, own] of Map.groupBy(some, ({ source }) => source)) {
      task.signal.throwIfAborted();
      task.report({ stage: STAGES[stage], done: results.size, total: some.length });
      const picture = await source.load();
      for (const example of own) results.set(example, await work(picture, example));
    }
    return results;
  }

  const all: Example[] = [];
  for (const [done, source] of pictures.entries()) {
    task.signal.throwIfAborted();
    task.report({ stage: STAGES.reading, done, total: pictures.length });
    const picture = await source.load();
    all.push(...examplesIn(source, picture, await find(picture)));
  }
  if (all.every(({ parts }) => parts.length === 0)) return undefined;

  const size = sizeFor(all);
  const examples = affordable(all, size);
  const scenes = await each(examples, 'reading', (picture, example) => sceneOf(picture, example, size));
  const random = new Random(seed);
  const fit = (some: TrainingScene[], share: number, start?: FinderSchedule['start']) =>
    fitMaps(
      { kinds, stage: STAGES.learning, draw: () => cropBatch([some], random, kinds) },
      { steps: Math.ceil(share * steps), seconds: share * seconds, start },
      random,
      task,
    );

  const { held, unit } = heldOutOf(examples);
  const taught = [...scenes].flatMap(([example, scene]) => (held.includes(example) ? [] : scene));
  const trial = await fit(taught, 1 - FINAL_SHARE);
  const run = runnerOf(trial.model);
  const seen = await each(held, 'scoring', (picture, { found }) => findParts(picture, found, size, run));
  const scores = scoreParts([...seen.keys()], [...seen.values()], kinds);
  const { model } = await fit([...scenes.values()], FINAL_SHARE, trial.weights);
  return { size, model, report: { pieces: examples.length, heldOut: held.length, unit, scores } };
}
