import { LabError } from '../../shared/errors.ts';
import type { Project } from '../workspace/projects.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { listVersions, modelName } from './delivery/layout.ts';
import { type Description, describeVersion, readVersion, type StoredVersion } from './delivery/versions.ts';
import { ownerOf } from './origin.ts';
import { EXPORTED, takesNoPushes } from './runtime/repository.ts';
import { type Status, statusSchema } from './runtime/status.ts';
import type { Target } from './targets.ts';
import { PassingFault } from './transports/faults.ts';
import { type TransportAccess, withConnection } from './transports/registry.ts';
import { runtimeClient } from './transports/runtimeClient.ts';
import type { Connection } from './transports/transport.ts';

/** The version of a project that is in force on a sorter, if any. Only LeafLab's own runtime can say more. */
export interface InstalledVersion extends Partial<StoredVersion> {
  /** The project's folder on that sorter. */
  model: string;
  runtime?: Status;
}

export async function runtimeStatus({ address, credentials }: TransportAccess): Promise<Status> {
  const { call, close } = runtimeClient(address, credentials);
  const answer = String(await call('GET', '/status').finally(close));
  try {
    return statusSchema.parse(JSON.parse(answer));
  } catch (cause) {
    throw new LabError(
      `${address.location} gave a status that this LeafLab cannot read. Run the same version on both computers.`,
      `无法解读 ${address.location} 返回的状态。请在两台电脑上使用相同版本的 LeafLab。`,
      { cause },
    );
  }
}

/** What a runtime sorts with. The status of LeafLab 0.2.0 has no manifest, so there the files are read. */
export async function describeRunning(access: TransportAccess, { running }: Status): Promise<Description> {
  if (!running || running.manifest || running.version === EXPORTED) return running ?? {};
  return withConnection(access, (connection) => describeVersion(connection, running.model, running.version));
}

/** Of the newest version that says where it came from. */
async function describeFolder(connection: Connection, model: string): Promise<Description> {
  for (const version of await listVersions(connection, model)) {
    const described = await describeVersion(connection, model, version);
    if (described.note || described.manifest) return described;
  }
  return {};
}

/** A stick or a share also holds folders that are closed to us. */
function unlessCut(error: unknown): undefined {
  if (error instanceof PassingFault) throw error;
}

/** The folder that the project last delivered to, under whatever name it had then. A copy that someone made is not. */
async function ownFolder(workspace: Workspace, project: Project, connection: Connection): Promise<string | undefined> {
  const own: { name: string; at: string }[] = [];
  for (const { name, isFolder } of (await connection.list('').catch(unlessCut)) ?? []) {
    if (!isFolder || name.startsWith('.')) continue;
    const described = (await describeFolder(connection, name).catch(unlessCut)) ?? {};
    const { folder, at = '' } = described.note ?? {};
    const sentTo = folder ?? modelName((described.note ?? described.manifest)?.project ?? '');
    if (name === sentTo && ownerOf(workspace, described)?.id === project.id) own.push({ name, at });
  }
  return own.sort((a, b) => b.at.localeCompare(a.at))[0]?.name;
}

/** A runtime says which version it sorts with; any other sorter is taken to serve its highest. */
export async function installedVersionOf(
  workspace: Workspace,
  project: Project,
  target: Target,
  connection: Connection,
): Promise<InstalledVersion> {
  const runtime = target.isRuntime ? await runtimeStatus(target) : undefined;
  if (runtime?.running?.version === EXPORTED) throw takesNoPushes();
  const own = runtime
    ? ownerOf(workspace, await describeRunning(target, runtime))?.id === project.id && runtime.running?.model
    : await ownFolder(workspace, project, connection);
  const model = own || modelName(project.name);
  const versions = await listVersions(connection, model);
  const version = runtime ? runtime.running?.version : versions[0];
  return { model, runtime, ...(version && (await readVersion(connection, model, version))) };
}
