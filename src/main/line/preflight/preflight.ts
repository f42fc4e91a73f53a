import pLimit from 'p-limit';
import type { SortedClass } from '../../../shared/line/bins.ts';
import { readsCubes } from '../../bundle/manifest.ts';
import { withBundle } from '../../bundle/open.ts';
import type { BundleFiles } from '../../bundle/read.ts';
import { heldOutSamples, lotsOf } from '../../models/runs.ts';
import type { Project } from '../../workspace/projects.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import type { InstalledVersion } from '../installedVersion.ts';
import { behaviourOf, judgesNovelty, ownerOf, presentClasses, runOf } from '../origin.ts';
import type { Target } from '../targets.ts';
import {
  type Check,
  check,
  checkBins,
  checkInputs,
  checkLighting,
  checkNovelty,
  checkOpset,
  checkOrder,
  checkProject,
  checkScale,
} from './checks.ts';
import { compareOnLots, compareOnRecord, unseenSamples } from './comparison.ts';
import { checkLatency, measureLatency } from './latency.ts';
import { checkOperators } from './operators.ts';

export interface ModelToPush {
  workspace: Workspace;
  project: Project;
  bundle: BundleFiles;
  /** The bundle's, under their present names. */
  classes: SortedClass[];
  runId: number;
}

export type Preflight = (target: Target, holding: InstalledVersion) => Promise<Check[]>;

const PARITY = check('parity', 'pass', 'The model gives the outputs of its checks.', '模型输出与校验值一致。');
const SIMULATED = check(
  'data',
  'warn',
  'The model learned from simulated pictures, and will not sort real material.',
  '该模型由模拟图片训练而成，不能用于分选真实物料。',
);

/** Runs and times the model once, and returns the checks for each of `targets`. */
export async function preparePreflight(candidate: ModelToPush, targets: Target[]): Promise<Preflight> {
  const { workspace, project, runId, bundle, classes } = candidate;
  const { manifest } = bundle;
  // Loading it also runs its checks.
  const latencyMs = await withBundle(bundle, async (loaded) =>
    targets.some(({ budgetMs }) => budgetMs) ? measureLatency(workspace, project.id, loaded) : undefined,
  );

  /** For each class of another model, its place in this one or -1. */
  const placesOf = (other: BundleFiles): number[] =>
    presentClasses(workspace, other.manifest).map(({ name }) => classes.findIndex((own) => own.name === name));
  const sameClasses = (other: BundleFiles): boolean => !placesOf(other).includes(-1);

  async function compareWith(running: BundleFiles): Promise<Check | undefined> {
    const onRecord = compareOnRecord(manifest, running.manifest);
    const alike = readsCubes(manifest) === readsCubes(running.manifest);
    if (classes.length === 0 || running.manifest.classes.length === 0 || !alike) return onRecord;
    const run = runOf(workspace, running.manifest);
    const seen = run ? lotsOf(workspace, run.id) : new Set(running.manifest.data.lots);
    const unseen = unseenSamples(heldOutSamples(workspace, runId), seen);
    if (unseen.length === 0) return onRecord;
    const paired = await withBundle(running, (rival) => compareOnLots(workspace, unseen, placesOf(running), rival));
    // A fall on too few pieces to be sure of is still one, when the two records say the same.
    return paired.result === 'warn' && onRecord?.result === 'hold' ? onRecord : paired;
  }

  // Twenty sorters mostly run one model, which is then scored once.
  const compared = new Map<string, Check | undefined>();
  const turn = pLimit(1);
  async function against(running: BundleFiles, target: Target): Promise<(Check | undefined)[]> {
    await turn(
      async () => compared.has(running.identity) || compared.set(running.identity, await compareWith(running)),
    );
    // A registered sorter is a line in production; a bare folder may be anything.
    const order = checkOrder(
      classes,
      presentClasses(workspace, running.manifest),
      target.id === null ? 'warn' : 'hold',
    );
    return [target.isRuntime ? undefined : order, compared.get(running.identity)];
  }

  return async (target, holding) => {
    const { bundle: running, runtime } = holding;
    const owner = ownerOf(workspace, holding);
    const ejectsNovelty = running && behaviourOf(workspace, running.manifest).novelty !== null;
    const mmPerPixel = runtime?.mmPerPixel ?? target.mmPerPixel;
    const checks = [
      PARITY,
      manifest.data.simulated ? SIMULATED : undefined,
      target.isRuntime ? checkInputs(manifest) : undefined,
      checkOpset(manifest, target.maxOpset),
      target.isRuntime ? undefined : checkOperators(bundle, target.runtime),
      checkBins(classes, target.bins),
      manifest.ejection.novelty === null || judgesNovelty(manifest) ? undefined : checkNovelty(Boolean(ejectsNovelty)),
      (owner || running) && owner?.id !== project.id
        ? checkProject(owner, Boolean(running && sameClasses(running)))
        : undefined,
      checkScale(manifest, { mmPerPixel, resamples: Boolean(runtime?.mmPerPixel) }),
      checkLighting(manifest, runtime?.backdrop),
      target.budgetMs ? checkLatency(latencyMs, target.budgetMs) : undefined,
      ...(running && running.identity !== bundle.identity ? await against(running, target) : []),
    ];
    return checks.filter((made) => made !== undefined);
  };
}
