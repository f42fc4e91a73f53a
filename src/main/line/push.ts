import { mkdir } from 'node:fs/promises';
import { setTimeout as delay } from 'node:timers/promises';
import { explain } from '../../shared/errors.ts';
import { binsFor } from '../../shared/line/bins.ts';
import { type Text, text } from '../../shared/text.ts';
import { bundleOf } from '../training/export.ts';
import { findRun } from '../training/runs.ts';
import type { JobContext } from '../workspace/operation.ts';
import { getProject } from '../workspace/projects.ts';
import { modelName } from './delivery/layout.ts';
import { type Outcome, recordDeployment, succeeded } from './deployments.ts';
import { holdingOf, runtimeStatus } from './holding.ts';
import { install } from './install.ts';
import { type Check, refuseOnFailure } from './preflight/fitness.ts';
import { type Candidate, type Preflight, preparePreflight } from './preflight/preflight.ts';
import type { Target } from './targets.ts';
import { withRetries } from './transports/registry.ts';

export interface PushOptions {
  /** By default the newest. */
  runId?: number;
  /** Overrides the checks that are matters of judgement. */
  force: boolean;
  /** The first target goes alone, and the rest follow only if it is well after this many seconds. */
  trialSeconds?: number;
}

async function pushTo(
  context: JobContext,
  candidate: Candidate,
  preflight: Preflight,
  target: Target,
  force: boolean,
): Promise<Outcome> {
  const { bundle, projectId } = candidate;
  const model = modelName(getProject(context.workspace, projectId).name);
  const facts = { sorter: target.name, modelVersion: bundle.manifest.modelVersion, bundle: bundle.identity };
  let checks: Check[] = [];
  let state: Outcome['state'] = 'failed';
  try {
    if (target.id === null && target.address.transport === 'folder') await mkdir(target.location, { recursive: true });
    const holding = await withRetries(target, (connection) => holdingOf(target, connection, model), context.signal);
    checks = await preflight(target, holding);
    state = 'refused';
    // What the sorter runs already was accepted once.
    refuseOnFailure(checks, force || holding.bundle?.identity === bundle.identity);
    state = 'failed';
    const bins = binsFor(bundle.manifest.classes, target.bins);
    return { ...(await install(context, target, { model, bundle, bins })), checks };
  } catch (error) {
    return { ...facts, state, checks, error: context.signal.aborted ? text('Cancelled.', '已取消。') : explain(error) };
  }
}

/** Why the other sorters should not follow the first, if there is a reason. */
async function misgiving(
  first: Target,
  outcome: Outcome,
  seconds: number,
  signal: AbortSignal,
): Promise<Text | undefined> {
  if (!succeeded(outcome)) return outcome.error;
  if (!first.isRuntime) return undefined;
  await delay(1000 * seconds, undefined, { signal });
  return runtimeStatus(first).then(({ faults }) => faults[0], explain);
}

/** Checks and delivers one bundle to each target. One sorter's failure is its own outcome, and stops no other. */
export async function pushRun(
  context: JobContext,
  projectId: number,
  targets: Target[],
  options: PushOptions,
): Promise<Outcome[]> {
  const { workspace } = context;
  const runId = options.runId ?? findRun(workspace, projectId).id;
  context.report({ stage: text('Checking the model', '正在检查模型') });
  const candidate = { workspace, projectId, runId, bundle: await bundleOf(workspace, projectId, runId) };
  const preflight = await preparePreflight(candidate, targets);
  let done = 0;
  const progress = (): void => context.report({ stage: text('Delivering', '正在下发'), done, total: targets.length });
  const record = (outcome: Outcome): Outcome => {
    recordDeployment(context, projectId, 'push', outcome);
    done++;
    progress();
    return outcome;
  };
  const send = async (target: Target): Promise<Outcome> =>
    record(await pushTo(context, candidate, preflight, target, options.force));

  progress();
  const [first, ...rest] = targets;
  if (options.trialSeconds === undefined || rest.length === 0) return Promise.all(targets.map(send));
  const trial = await send(first);
  const reason = await misgiving(first, trial, options.trialSeconds, context.signal);
  if (!reason) return [trial, ...(await Promise.all(rest.map(send)))];
  const error = text(
    `Not sent, because of ${first.name}: ${reason.en}`,
    `因 ${first.name} 未通过而未下发：${reason.zh}`,
  );
  return [trial, ...rest.map(({ name }) => record({ sorter: name, state: 'skipped', checks: [], error }))];
}
