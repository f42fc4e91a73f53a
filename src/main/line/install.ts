import { randomBytes } from 'node:crypto';
import { setTimeout as delay } from 'node:timers/promises';
import { LabError } from '../../shared/errors.ts';
import type { Bins } from '../../shared/line/bins.ts';
import type { BundleFiles } from '../bundle/read.ts';
import type { JobContext } from '../workspace/operation.ts';
import { now } from '../workspace/workspace.ts';
import { storeCredentials } from './credentials.ts';
import { deliver } from './delivery/deliver.ts';
import type { Note } from './delivery/layout.ts';
import { type Outcome, whoActs } from './deployments.ts';
import { runtimeStatus } from './holding.ts';
import type { Target } from './targets.ts';
import { withRetries } from './transports/registry.ts';

export interface Installation {
  model: string;
  bundle: BundleFiles;
  bins: Bins;
  restores?: number;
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
    `Version ${version} has arrived, but the sorter is not sorting with it. Look at the sorter's log.`,
    `第 ${version} 版已送达，但分选机尚未用它分选。请查看分选机日志。`,
  );
}

/** Makes a bundle the sorter's newest version. A runtime must also say that it sorts with it. */
export async function install(
  context: JobContext,
  target: Target,
  installation: Installation,
): Promise<Omit<Outcome, 'checks'>> {
  const { model, bundle, bins, restores } = installation;
  const { project, sha256, modelVersion } = bundle.manifest;
  const push = randomBytes(8).toString('hex');
  const note: Note = {
    push,
    project,
    modelVersion,
    bundle: bundle.identity,
    sha256,
    bins,
    by: whoActs(context),
    at: now(),
    restores,
  };
  const parcel = { model, files: bundle.files, note };
  const { version, added } = await withRetries(target, (connection) => deliver(connection, parcel), context.signal);
  const { fingerprint } = target.credentials;
  if (fingerprint) storeCredentials(target.address, { fingerprint });
  if (target.isRuntime) await confirmRunning(target, version, bundle.identity, context.signal);
  const state = added ? 'delivered' : 'unchanged';
  return { sorter: target.name, state, version, restores, modelVersion, bundle: bundle.identity, sha256 };
}
