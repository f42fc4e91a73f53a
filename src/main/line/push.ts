import { setTimeout as delay } from 'node:timers/promises';
import { explain } from '../../shared/errors.ts';
import { binsFor } from '../../shared/line/bins.ts';
import { type ModelRole, modelFor } from '../../shared/modelRoles.ts';
import { type Text, text } from '../../shared/text.ts';
import { bundleOf } from '../models/bundles.ts';
import { timeForPiece } from '../models/lineLimit.ts';
import { findRun, getRun } from '../models/runs.ts';
import type { JobContext } from '../workspace/operation.ts';
import { getProject, type Project } from '../workspace/projects.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { type DeliveryOutcome, recordDeployment, succeeded } from './deployments.ts';
import { type Installation, type InstallOptions, type InstallRequest, install } from './install.ts';
import { type InstalledVersion, runtimeStatus } from './installedVersion.ts';
import { presentClasses } from './origin.ts';
import { type Check, refusalOf } from './preflight/checks.ts';
import { preparePreflight } from './preflight/preflight.ts';
import { storeBins } from './sorters.ts';
import type { Target } from './targets.ts';

export interface PushOptions extends InstallOptions {
  /** By default the newest. */
  runId?: number;
  /** Which of a run's two models. By default each sorter gets the more accurate if it is known to have time for it. */
  role?: ModelRole;
  /** Overrides the checks that are matters of judgement. */
  force: boolean;
  /** The first target goes alone, and the rest follow only if it is well after this many seconds. */
  trialSeconds?: number;
}

/** Why the other sorters should not follow the first, if there is a reason. */
async function misgiving(
  first: Target,
  outcome: DeliveryOutcome,
  seconds: number,
  signal: AbortSignal,
): Promise<Text | undefined> {
  if (!succeeded(outcome)) return outcome.error;
  if (!first.isRuntime) return undefined;
  // After a cancel each of the rest ends as cancelled, and the first one's outcome is still told.
  await delay(1000 * seconds, undefined, { signal }).catch(() => {});
  return runtimeStatus(first).then(({ faults }) => faults[0], explain);
}

/** Verifies and times a model once, and gives what would go to each target. */
async function prepareModel(
  workspace: Workspace,
  project: Project,
  runId: number,
  targets: Target[],
): Promise<(target: Target, holding: InstalledVersion) => Promise<Installation>> {
  const bundle = await bundleOf(workspace, project.id, runId);
  const classes = presentClasses(workspace, bundle.manifest);
  const preflight = await preparePreflight({ workspace, project, runId, bundle, classes }, targets);
  return async (target, holding) => {
    // The bundle keeps the names that the classes had in training.
    const bins = binsFor(classes, target.bins).map(({ bin }, place) => ({
      class: bundle.manifest.classes[place].name,
      bin,
    }));
    return { bundle, bins, checks: await preflight(target, holding) };
  };
}

const rulesOut = ({ name, result }: Check): boolean => result === 'fail' || (name === 'latency' && result === 'hold');

/** Checks and delivers one bundle to each target. One sorter's failure is its own outcome, and stops no other. */
export async function pushRun(
  context: JobContext,
  projectId: number,
  targets: Target[],
  { runId = findRun(context.workspace, projectId).id, role, force, trialSeconds, ...options }: PushOptions,
): Promise<DeliveryOutcome[]> {
  const { workspace } = context;
  const order: InstallRequest = { ...options, kind: 'push', project: getProject(workspace, projectId) };
  context.report({ stage: text('Checking the model', '正在检查模型') });
  const run = getRun(workspace, runId);
  const usual = await prepareModel(workspace, order.project, modelFor(run, role ?? 'line').id, targets);
  // Timing the lab's model on a whole frame can take minutes, so only a sorter that may have the time is offered it.
  const mayHaveTime = ({ budgetMs }: Target): boolean =>
    budgetMs !== null && run.report.millisecondsPerSample <= timeForPiece(workspace, projectId, budgetMs);
  const unhurried = run.forLine && !role ? targets.filter(mayHaveTime) : [];
  const better = unhurried.length > 0 ? await prepareModel(workspace, order.project, run.id, unhurried) : undefined;

  async function choose(target: Target, holding: InstalledVersion): Promise<Installation> {
    const offered = unhurried.includes(target) && (await better?.(target, holding));
    const chosen = offered && !offered.checks.some(rulesOut) ? offered : await usual(target, holding);
    // What the sorter runs already was accepted once.
    const isAccepted = force || holding.bundle?.identity === chosen.bundle.identity;
    return { ...chosen, refusal: refusalOf(chosen.checks, isAccepted) };
  }

  let done = 0;
  const stage = order.dryRun ? text('Asking the sorters', '正在查询分选机') : text('Delivering', '正在下发');
  const progress = (): void => context.report({ stage, done, total: targets.length });
  async function send(target: Target): Promise<DeliveryOutcome> {
    // A bin that was set before its class existed follows that class from now on.
    if (target.id !== null && !order.dryRun) storeBins(workspace, target.id);
    const outcome = await install(context, order, target, (holding) => choose(target, holding));
    done++;
    progress();
    return outcome;
  }

  progress();
  const [first, ...rest] = targets;
  if (trialSeconds === undefined || rest.length === 0 || order.dryRun) return Promise.all(targets.map(send));
  const trial = await send(first);
  const reason = await misgiving(first, trial, trialSeconds, context.signal);
  if (!reason) return [trial, ...(await Promise.all(rest.map(send)))];
  const error = text(
    `Not sent, because of ${first.name}: ${reason.en}`,
    `因 ${first.name} 未通过而未下发：${reason.zh}`,
  );
  const skipped = rest.map((target) => {
    const outcome: DeliveryOutcome = { sorter: target.name, state: 'skipped', checks: [], error };
    recordDeployment(context, order, target, outcome);
    return outcome;
  });
  return [trial, ...skipped];
}
