import type { STANDING_NAMES } from '../../shared/line/terms.ts';
import { text } from '../../shared/text.ts';
import { modelName, type Note } from './delivery/layout.ts';
import { type Failure, failureOf } from './deployments.ts';
import { holdingOf, runtimeStatus } from './holding.ts';
import type { Status } from './runtime/status.ts';
import type { Sorter } from './sorters.ts';
import { type Target, targetOf } from './targets.ts';
import { withConnection } from './transports/registry.ts';

/** What runs on a sorter, since when and by whom, as the sorter itself has it at this moment. */
export interface Standing extends Partial<Failure> {
  /** `running` is a runtime's own word. `holding`: the newest version is there and whole, which is all that files can tell. */
  state: keyof typeof STANDING_NAMES;
  version?: number;
  sha256?: string;
  since?: string;
  note?: Note;
  runtime?: Status;
}

async function ofRuntime(target: Target): Promise<Standing> {
  const runtime = await runtimeStatus(target);
  const { running, faults, refused, warnings } = runtime;
  const error = faults.at(-1) ?? refused[0]?.reason ?? warnings[0];
  if (!running)
    return refused.length > 0 ? { state: 'faulty', error: refused[0].reason, runtime } : { state: 'empty', runtime };
  const { version, sha256, since, note } = running;
  return { state: faults.length > 0 ? 'faulty' : 'running', error, version, sha256, since, note, runtime };
}

async function ofFiles(target: Target, model: string): Promise<Standing> {
  const { version, bundle, note } = await withConnection(target, (connection) => holdingOf(target, connection, model));
  if (version === undefined) return { state: 'empty' };
  if (bundle) return { state: 'holding', version, sha256: bundle.manifest.sha256, since: note?.at, note };
  const error = text(
    `Version ${version} does not match its hashes. Push again, or roll back.`,
    `第 ${version} 版与其哈希值不符。请重新下发或回退。`,
  );
  return { state: 'faulty', version, note, error };
}

export async function standingOf(sorter: Sorter, project: string): Promise<Standing> {
  try {
    const target = targetOf(sorter);
    return await (target.isRuntime ? ofRuntime(target) : ofFiles(target, modelName(project)));
  } catch (error) {
    return { state: 'unreachable', ...failureOf(error) };
  }
}
