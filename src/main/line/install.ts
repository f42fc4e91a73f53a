// What a push and a rollback share: look at the sorter, say what would change, deliver, and record how it ended.

import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import { failureOf, LabError } from '../../shared/errors.ts';
import { changesBetween } from '../../shared/line/behaviour.ts';
import type { Bins } from '../../shared/line/bins.ts';
import { text } from '../../shared/text.ts';
import type { BundleFiles } from '../bundle/read.ts';
import { assertDestination, makeDestination } from '../workspace/destination.ts';
import { whoActs } from '../workspace/logbook.ts';
import type { JobContext } from '../workspace/operation.ts';
import type { Project } from '../workspace/projects.ts';
import { now } from '../workspace/workspace.ts';
import { storeCredentials } from './credentials.ts';
import { deliver, type OutgoingBundle, withdraw } from './delivery/deliver.ts';
import { modelName } from './delivery/layout.ts';
import {
  closeDeployment,
  type DeliveryOutcome,
  type Deployment,
  type Pending,
  recordDeployment,
  wasDeliveredTo,
} from './deployments.ts';
import { type InstalledVersion, installedVersionOf, runtimeStatus } from './installedVersion.ts';
import { behaviourOf } from './origin.ts';
import { settlePending } from './pending.ts';
import type { Check } from './preflight/checks.ts';
import type { Target } from './targets.ts';
import { withConnection, withRetries } from './transports/registry.ts';

export interface InstallOptions {
  /** Only says what would happen. */
  dryRun?: boolean;
  /** From a dry run that someone has seen. A sorter that has another version by now is left alone. */
  reviewed?: Pick<DeliveryOutcome, 'sorter' | 'replaces'>[];
}

export interface InstallRequest extends InstallOptions {
  kind: Deployment['kind'];
  project: Project;
}

/** What is to go to one sorter. */
export interface Installation {
  bundle: BundleFiles;
  bins: Bins;
  restores?: number;
  checks: Check[];
  /** Why it must not go. */
  refusal?: LabError;
}

/** A version that was already there is picked up by the runtime's own watch, within a second or so. */
const LOOKS = 20;
const LOOK_EVERY_MS = 500;

async function confirmRunning(target: Target, version: number, identity: string, signal: AbortSignal): Promise<void> {
  for (let look = 0; look < LOOKS; look++) {
    const { running, refused } = await runtimeStatus(target);
    if (running?.bundle === identity && running.version >= version) return;
    const reason = refused.find((entry) => entry.version === version)?.reason;
    if (reason) throw new LabError(reason.en, reason.zh);
    await delay(LOOK_EVERY_MS, undefined, { signal });
  }
  throw new LabError(
    `Delivery ${version} has arrived, but the sorter is not sorting with it. Look at the sorter's log.`,
    `第 ${version} 次下发已送达，但分选机尚未用它分选。请查看分选机日志。`,
  );
}

const CANCELLED = text('Cancelled. The sorter is unchanged.', '已取消，分选机未作任何改动。');
const IN_DOUBT = text(
  'The sorter has not said whether it took the model. It will be asked when it can be reached.',
  '分选机尚未答复是否已接收模型，恢复连接后将再次查询。',
);

function stoppedBy({ signal }: JobContext, error: unknown): Pick<DeliveryOutcome, 'state' | 'error'> {
  return signal.aborted ? { state: 'cancelled', error: CANCELLED } : { state: 'failed', ...failureOf(error) };
}

/** A folder that is named for the first time may be made. One that is known and missing is a stick that is not in. */
async function lookAt(
  context: JobContext,
  { project, dryRun }: InstallRequest,
  target: Target,
): Promise<InstalledVersion> {
  const { workspace, signal } = context;
  const { transport, path } = target.address;
  if (transport === 'folder' && target.id === null && !existsSync(path) && !wasDeliveredTo(workspace, path)) {
    (dryRun ? assertDestination : makeDestination)(path);
    return { model: modelName(project.name) };
  }
  await settlePending(workspace, target);
  return withRetries(target, (connection) => installedVersionOf(workspace, project, target, connection), signal);
}

/** Every failure from the rename on is in doubt, since only its answer may have been lost. */
async function send(
  context: JobContext,
  target: Target,
  outgoing: OutgoingBundle,
  pending: Pending,
): Promise<Pick<DeliveryOutcome, 'state' | 'version' | 'error'>> {
  const { signal } = context;
  let inDoubt = false;
  const beforeRename = (): void => {
    signal.throwIfAborted();
    inDoubt = true;
  };
  try {
    const { version, added } = await withRetries(target, (line) => deliver(line, outgoing, beforeRename), signal);
    // A runtime answers the rename only once it sorts with that version.
    if (target.isRuntime && !added) await confirmRunning(target, version, outgoing.note.bundle, signal);
    return { state: added ? 'delivered' : 'unchanged', version };
  } catch (error) {
    if (!inDoubt && !signal.aborted) return stoppedBy(context, error);
    return withConnection(target, (connection) => withdraw(connection, pending)).then(
      (version) => (version ? { state: 'delivered', version } : stoppedBy(context, error)),
      () => (inDoubt ? { state: 'unknown', error: IN_DOUBT } : stoppedBy(context, error)),
    );
  }
}

function unreviewed(version: number): LabError {
  return new LabError(
    `The sorter is not as it was when the changes were shown: it has ${version ? `delivery ${version}` : 'no model'}. Nothing was sent.`,
    `分选机的状态与显示变化时不同，${version ? `现为第 ${version} 次下发` : '现无模型'}。未发送任何内容。`,
    { retryable: true },
  );
}

async function prepare(
  context: JobContext,
  order: InstallRequest,
  target: Target,
  choose: (holding: InstalledVersion) => Promise<Installation>,
): Promise<{ planned: DeliveryOutcome; outgoing?: OutgoingBundle }> {
  const { workspace } = context;
  const holding = await lookAt(context, order, target);
  const { model, version: replaces = 0, bundle: running } = holding;
  const seen = order.reviewed?.find(({ sorter }) => sorter === target.name);
  if (seen && seen.replaces !== replaces) throw unreviewed(replaces);
  const { bundle, bins, restores, checks, refusal } = await choose(holding);
  const { project, sha256, modelVersion, role } = bundle.manifest;
  const facts = { modelVersion, role, bundle: bundle.identity, sha256, restores };
  const changes = changesBetween(
    running && behaviourOf(workspace, running.manifest, holding.note?.bins),
    behaviourOf(workspace, bundle.manifest, bins),
  );
  const planned: DeliveryOutcome = { sorter: target.name, state: 'planned', replaces, ...facts, checks, changes };
  if (refusal) return { planned: { ...planned, state: 'refused', error: refusal.text } };
  const push = randomBytes(8).toString('hex');
  const note = {
    push,
    project,
    projectId: order.project.uid,
    folder: model,
    ...facts,
    bins,
    by: whoActs(context),
    at: now(),
  };
  return { planned, outgoing: { model, files: bundle.files, note } };
}

/** Makes what `choose` picks the sorter's newest version. A failure is the outcome, and is not thrown. */
export async function install(
  context: JobContext,
  order: InstallRequest,
  target: Target,
  choose: (holding: InstalledVersion) => Promise<Installation>,
): Promise<DeliveryOutcome> {
  const { planned, outgoing } = await prepare(context, order, target, choose).catch((error) => ({
    planned: { sorter: target.name, checks: [], ...stoppedBy(context, error) },
    outgoing: undefined,
  }));
  if (order.dryRun) return planned;
  if (!outgoing) {
    recordDeployment(context, order, target, planned);
    return planned;
  }
  const { fingerprint } = target.credentials;
  if (fingerprint) await storeCredentials(target.address, { fingerprint });
  // Recorded first: a cancel ends this process within seconds, and so may a crash.
  const pending = { model: outgoing.model, push: outgoing.note.push };
  const id = recordDeployment(context, order, target, { ...planned, state: 'unknown', error: IN_DOUBT }, pending);
  const outcome: DeliveryOutcome = { ...planned, ...(await send(context, target, outgoing, pending)) };
  closeDeployment(context.workspace, id, outcome);
  return outcome;
}
