import pLimit from 'p-limit';
import { loadBundle } from '../../bundle/open.ts';
import type { BundleFiles } from '../../bundle/read.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { heldOutSamples } from '../heldOut.ts';
import type { Holding } from '../holding.ts';
import type { Target } from '../targets.ts';
import { compareOnLots, compareOnRecord, unseenSamples } from './comparison.ts';
import {
  type Check,
  check,
  checkBins,
  checkInputs,
  checkLighting,
  checkOpset,
  checkOrder,
  checkScale,
} from './fitness.ts';
import { checkLatency, measureLatency } from './latency.ts';

export interface Candidate {
  workspace: Workspace;
  projectId: number;
  bundle: BundleFiles;
  runId: number;
}

export type Preflight = (target: Target, holding: Holding) => Promise<Check[]>;

const PARITY = check('parity', 'pass', 'The model gives the outputs of its checks.', '模型输出与校验值一致。');
const SIMULATED = check(
  'data',
  'warn',
  'The model learned from simulated pictures, and will not sort real material.',
  '该模型由模拟图片训练而成，不能用于分选真实物料。',
);

/** Runs and times the model once, and returns the checks for each of `targets`. */
export async function preparePreflight(candidate: Candidate, targets: Target[]): Promise<Preflight> {
  const { workspace, projectId, runId, bundle } = candidate;
  const { manifest } = bundle;
  const loaded = await loadBundle(bundle);
  const timing = targets.some(({ budgetMs }) => budgetMs) ? measureLatency(workspace, projectId, loaded) : undefined;
  const latencyMs = await Promise.resolve(timing).finally(loaded.close);

  // Twenty sorters mostly run one model, which is then scored once.
  const paired = new Map<string, Check | undefined>();
  const turn = pLimit(1);
  async function pairWith(running: BundleFiles): Promise<Check | undefined> {
    const unseen = manifest.classes.length > 0 ? unseenSamples(heldOutSamples(workspace, runId), running.manifest) : [];
    if (unseen.length === 0 || checkInputs(running.manifest)) return undefined;
    const rival = await loadBundle(running);
    return compareOnLots(workspace, unseen, manifest, rival).finally(rival.close);
  }

  async function against(running: BundleFiles, target: Target): Promise<(Check | undefined)[]> {
    await turn(async () => paired.has(running.identity) || paired.set(running.identity, await pairWith(running)));
    // A registered sorter is a line in production; a bare folder may be anything.
    const doubt = target.id === null ? 'warn' : 'hold';
    return [
      target.isRuntime ? undefined : checkOrder(manifest, running.manifest, doubt),
      paired.get(running.identity) ?? compareOnRecord(manifest, running.manifest, doubt),
    ];
  }

  return async (target, { bundle: running, runtime }) => {
    const mmPerPixel = runtime?.mmPerPixel ?? target.mmPerPixel;
    const checks = [
      PARITY,
      manifest.data.simulated ? SIMULATED : undefined,
      target.isRuntime ? checkInputs(manifest) : undefined,
      checkOpset(manifest, target.maxOpset),
      checkBins(manifest, target.bins),
      checkScale(manifest, { mmPerPixel, resamples: Boolean(runtime?.mmPerPixel) }),
      checkLighting(manifest, runtime?.backdrop),
      target.budgetMs ? checkLatency(latencyMs, target.budgetMs) : undefined,
      ...(running && running.identity !== bundle.identity ? await against(running, target) : []),
    ];
    return checks.filter((made) => made !== undefined);
  };
}
