// The new model against the one that a sorter has now.

import { percent } from '../../../shared/percent.ts';
import { text } from '../../../shared/text.ts';
import { argMax } from '../../../shared/vector.ts';
import type { Manifest } from '../../bundle/manifest.ts';
import type { Bundle } from '../../bundle/open.ts';
import { accuraciesOf } from '../../learn/evaluation/metrics.ts';
import { Random } from '../../learn/random.ts';
import { judgeSamples } from '../../models/judge.ts';
import type { HeldOutSample } from '../../models/runs.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { type Check, check } from './checks.ts';

const LEAST_SAMPLES = 30;
const MOST_CAPTURES = 200;
/** Falls in balanced accuracy that are worth a word, and that are worth stopping for without a paired test. */
const NOTABLE = 0.02;
const GRAVE = 0.05;

/** The run's held-out samples from lots that the running model never saw, by capture. None if they are too few. */
export function unseenSamples(samples: HeldOutSample[], seen: ReadonlySet<string>): HeldOutSample[][] {
  const unseen = samples.filter(({ lot }) => lot !== null && !seen.has(lot));
  // A model trained without lots may have seen any picture.
  if (unseen.length < LEAST_SAMPLES || seen.size === 0) return [];
  return new Random(0).shuffled(Map.groupBy(unseen, ({ captureId }) => captureId).values()).slice(0, MOST_CAPTURES);
}

/**
 * Both models on the same pieces, of lots that neither was trained on. Stops a push only for a fall beyond chance.
 * `places` gives, for each class of the running model, its place in the new one.
 */
export async function compareOnLots(
  workspace: Workspace,
  unseen: HeldOutSample[][],
  places: number[],
  running: Bundle,
): Promise<Check> {
  const old: number[] = [];
  for (const samples of unseen) {
    for (const { classIndex } of await judgeSamples(workspace, running, samples)) old.push(places[classIndex]);
  }
  const truth = unseen.flat().map(({ target }) => target);
  const fresh = unseen.flat().map(({ outputs }) => argMax(outputs));
  const [now, before] = [fresh, old].map((answers) => accuraciesOf(truth, answers).balancedAccuracy);
  const lost = truth.filter((target, at) => old[at] === target && fresh[at] !== target).length;
  const won = truth.filter((target, at) => fresh[at] === target && old[at] !== target).length;
  // McNemar's test, one-sided at 5%.
  const beyondChance = lost - won > 1.645 * Math.sqrt(lost + won);
  const worse = before - now > NOTABLE;
  return check(
    'comparison',
    worse ? (beyondChance ? 'hold' : 'warn') : 'pass',
    `On ${truth.length} pieces of lots that neither model saw, balanced accuracy is ${percent(now)}, against the running model's ${percent(before)}.`,
    `在两个模型都未见过的批次（${truth.length} 个样本）上，新模型的平衡准确率为 ${percent(now)}，现用模型为 ${percent(before)}。`,
  );
}

const verdictOn = (fall: number): Check['result'] => (fall > GRAVE ? 'hold' : fall > NOTABLE ? 'warn' : 'pass');

/** Each model's own held-out figure, when the running one has seen every lot. */
export function compareOnRecord(fresh: Manifest, running: Manifest): Check | undefined {
  const figure = fresh.target === null ? 'balancedAccuracy' : 'r2';
  const [now, before] = [fresh, running].map(({ metrics }) => metrics[figure]);
  if (now === undefined || before === undefined) return undefined;
  const name = figure === 'r2' ? text('R²', ' R² ') : text('balanced accuracy', '平衡准确率');
  const [ours, theirs] = [now, before].map((value) => (figure === 'r2' ? value.toFixed(3) : percent(value)));
  return check(
    'comparison',
    verdictOn(before - now),
    `Held-out ${name.en} is ${ours}, against the running model's ${theirs}. Each figure is from that model's own training.`,
    `新模型的留出${name.zh}为 ${ours}，现用模型为 ${theirs}。两个数字各自来自其训练评估。`,
  );
}
