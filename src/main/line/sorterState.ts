import { explain } from '../../shared/errors.ts';
import type { Behaviour } from '../../shared/line/behaviour.ts';
import type { STANDING_NAMES } from '../../shared/line/terms.ts';
import { type Text, text } from '../../shared/text.ts';
import type { Project } from '../workspace/projects.ts';
import type { Workspace } from '../workspace/workspace.ts';
import type { DeliveryNote } from './delivery/layout.ts';
import type { Description } from './delivery/versions.ts';
import { describeRunning, installedVersionOf, runtimeStatus } from './installedVersion.ts';
import { behaviourOf, belongsTo, runOf } from './origin.ts';
import { settlePending } from './pending.ts';
import type { Status } from './runtime/status.ts';
import type { Sorter } from './sorters.ts';
import { type Target, targetOf } from './targets.ts';
import { UnconfirmedIdentity } from './transports/faults.ts';
import { withConnection } from './transports/registry.ts';

/** What runs on a sorter, since when and by whom, as the sorter itself has it at this moment. */
export interface SorterState {
  /** `running` is a runtime's own word. `holding`: the newest version is there and whole, which is all that files can tell. */
  state: keyof typeof STANDING_NAMES;
  error?: Text;
  /** A fingerprint that waits for someone's word. */
  unconfirmed?: { fingerprint: string; changed: boolean };
  version?: number;
  sha256?: string;
  since?: string;
  note?: DeliveryNote;
  behaviour?: Behaviour;
  /** The model's row, if this workspace has it. */
  runId?: number;
  /** The version is another project's. */
  foreign?: boolean;
  runtime?: Status;
}

function describe(workspace: Workspace, version: Description, project?: Project): Partial<SorterState> {
  const { note, manifest } = version;
  return {
    note,
    runId: manifest && runOf(workspace, manifest)?.id,
    behaviour: manifest && behaviourOf(workspace, manifest, note?.bins),
    foreign: project && (note || manifest) && !belongsTo(workspace, version, project),
  };
}

async function ofRuntime(workspace: Workspace, target: Target, project?: Project): Promise<SorterState> {
  const runtime = await runtimeStatus(target);
  const { running, faults, refused, warnings } = runtime;
  const error = faults.at(-1) ?? refused[0]?.reason ?? warnings[0];
  if (!running)
    return refused.length > 0 ? { state: 'faulty', error: refused[0].reason, runtime } : { state: 'empty', runtime };
  const { version, sha256, since, note } = running;
  const { manifest } = await describeRunning(target, runtime);
  const described = describe(workspace, { manifest, note }, project);
  const names = new Map(manifest?.classes.map(({ name }, place) => [name, described.behaviour?.classes[place].name]));
  const classes = runtime.classes.map((entry) => ({ ...entry, name: names.get(entry.name) ?? entry.name }));
  const state = faults.length > 0 ? 'faulty' : 'running';
  return { state, error, version, sha256, since, ...described, runtime: { ...runtime, classes } };
}

async function ofFiles(workspace: Workspace, target: Target, project?: Project): Promise<SorterState> {
  const holding = await withConnection(
    target,
    async (line) => project && installedVersionOf(workspace, project, target, line),
  );
  if (holding?.version === undefined) return { state: 'empty' };
  const { version, manifest, note } = holding;
  const described = describe(workspace, holding, project);
  if (manifest) return { state: 'holding', version, sha256: manifest.sha256, since: note?.at, ...described };
  const error = text(
    `Delivery ${version} does not match its hashes. Push again, or roll back.`,
    `第 ${version} 次下发的文件与哈希值不符。请重新下发或回退。`,
  );
  return { state: 'faulty', version, error, ...described };
}

export async function sorterStateOf(workspace: Workspace, sorter: Sorter, project?: Project): Promise<SorterState> {
  try {
    const target = await targetOf(sorter);
    await settlePending(workspace, target);
    return await (target.isRuntime ? ofRuntime : ofFiles)(workspace, target, project);
  } catch (error) {
    const unconfirmed =
      error instanceof UnconfirmedIdentity ? { fingerprint: error.fingerprint, changed: error.changed } : undefined;
    return { state: 'unreachable', error: explain(error), unconfirmed };
  }
}
