// The new model against the one that a sorter has now.
import { percent } from '../../../shared/percent.ts';
import { argMax, mean, positionsByValue } from '../../../shared/vector.ts';
import type { Manifest } from '../../bundle/manifest.ts';
import type { Bundle } from '../../bundle/open.ts';
import { Random } from '../../learn/random.ts';
import { pictureOf, regionIn } from '../../training/samples/sighting.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import type { HeldOut } from '../heldOut.ts';
import { type Check, check } from './fitness.ts';

const LEAST_SAMPLES = 30;
const MOST_CAPTURES = 200;
/** Falls in balanced accuracy that are worth a word, and that are worth stopping for without a paired test. */
const NOTABLE = 0.02;
const GRAVE = 0.05;

interface Pair {
  target: number;
  newRight: boolean;
  oldRight: boolean;
}

/** The run's held-out samples from lots that the running model never saw, by capture. None if they are too few. */
export function unseenSamples(samples: HeldOut[], { classes, data }: Manifest): HeldOut[][] {
  const seen = new Set(data.lots);
  const unseen = samples.filter(({ lot }) => lot !== null && !seen.has(lot));
  // A model trained without lots may have seen any picture.
  if (unseen.length < LEAST_SAMPLES || seen.size === 0 || classes.length === 0) return [];
  return new Random(0).shuffled(Map.groupBy(unseen, ({ captureId }) => captureId).values()).slice(0, MOST_CAPTURES);
}

async function pairsIn(workspace: Workspace, samples: HeldOut[], fresh: Manifest, running: Bundle): Promise<Pair[]> {
  const picture = await pictureOf(workspace.folder, samples[0]);
  const verdicts = await running.classify(picture, {
    mmPerPixel: samples[0].mmPerPixel,
    regions: samples.map(regionIn),
  });
  return samples.map(({ target, outputs }, index) => ({
    target,
    newRight: argMax(outputs) === target,
    oldRight: running.manifest.classes[verdicts[index].classIndex].name === fresh.classes[target].name,
  }));
}

/** Both models on the same pieces, of lots that neither was trained on. Stops a push only for a fall beyond chance. */
export async function compareOnLots(
  workspace: Workspace,
  unseen: HeldOut[][],
  fresh: Manifest,
  running: Bundle,
): Promise<Check> {
  const pairs: Pair[] = [];
  for (const samples of unseen) pairs.push(...(await pairsIn(workspace, samples, fresh, running)));
  const byClass = positionsByValue(pairs.map(({ target }) => target));
  const [now, before] = (['newRight', 'oldRight'] as const).map((side) =>
    mean(byClass.map((positions) => mean(positions.map((position) => Number(pairs[position][side]))))),
  );
  const lost = pairs.filter(({ newRight, oldRight }) => oldRight && !newRight).length;
  const won = pairs.filter(({ newRight, oldRight }) => newRight && !oldRight).length;
  // McNemar's test, one-sided at 5%.
  const beyondChance = lost - won > 1.645 * Math.sqrt(lost + won);
  const worse = before - now > NOTABLE;
  return check(
    'comparison',
    worse ? (beyondChance ? 'hold' : 'warn') : 'pass',
    `On ${pairs.length} pieces of lots that neither model saw, balanced accuracy is ${percent(now)}, against the running model's ${percent(before)}.`,
    `在两个模型都未见过的批次（${pairs.length} 个样本）上，新模型的平衡准确率为 ${percent(now)}，现用模型为 ${percent(before)}。`,
  );
}

/** Each model's own held-out figure, when the running one has seen every lot. */
export function compareOnRecord(fresh: Manifest, running: Manifest, ifGrave: 'warn' | 'hold'): Check | undefined {
  const [now, before] = [fresh, running].map(({ metrics }) => metrics.balancedAccuracy);
  if (now === undefined || before === undefined) return undefined;
  return check(
    'comparison',
    before - now > GRAVE ? ifGrave : before - now > NOTABLE ? 'warn' : 'pass',
    `Held-out balanced accuracy is ${percent(now)}, against the running model's ${percent(before)}. No lot is new to that model, so each figure is from its own training.`,
    `新模型的留出平衡准确率为 ${percent(now)}，现用模型为 ${percent(before)}。现用模型已见过全部批次，故两个数字各自来自其训练评估。`,
  );
}
