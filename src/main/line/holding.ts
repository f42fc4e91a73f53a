import { LabError } from '../../shared/errors.ts';
import { listVersions } from './delivery/layout.ts';
import { readVersion, type StoredVersion } from './delivery/versions.ts';
import { type Status, statusSchema } from './runtime/status.ts';
import type { Target } from './targets.ts';
import type { Access } from './transports/registry.ts';
import { runtimeClient } from './transports/runtimeClient.ts';
import type { Connection } from './transports/transport.ts';

/** The version of a model that is in force on a sorter, if any. Only LeafLab's own runtime can say more. */
export interface Holding extends Partial<StoredVersion> {
  runtime?: Status;
}

export async function runtimeStatus({ address, credentials }: Access): Promise<Status> {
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

/** A runtime says which version it sorts with; any other sorter is taken to serve its highest. */
export async function holdingOf(target: Target, connection: Connection, model: string): Promise<Holding> {
  const versions = await listVersions(connection, model);
  const runtime = target.isRuntime ? await runtimeStatus(target) : undefined;
  const version = runtime ? runtime.running?.version : versions[0];
  return { runtime, ...(version && (await readVersion(connection, model, version))) };
}
