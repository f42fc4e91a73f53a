import { existsSync } from 'node:fs';
import { unknownName } from '../../shared/names.ts';
import { text } from '../../shared/text.ts';
import { userPathSchema } from '../workspace/userPath.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { credentialsFor } from './credentials.ts';
import { addressOf, listSorters, type Sorter } from './sorters.ts';
import { type Address, isUrl, parseAddress, sameLocation } from './transports/address.ts';
import type { TransportAccess } from './transports/registry.ts';
import type { Credentials } from './transports/transport.ts';

/** Where a model goes: a registered sorter or, without an id, a bare folder or URL. */
export interface Target extends Omit<Sorter, 'id'>, TransportAccess {
  id: number | null;
  isRuntime: boolean;
}

async function targetAt(
  sorter: Omit<Sorter, 'id'> & Pick<Target, 'id'>,
  address: Address,
  given: Credentials,
): Promise<Target> {
  return {
    ...sorter,
    address,
    credentials: await credentialsFor(address, given),
    isRuntime: address.transport === 'https',
  };
}

export function targetOf(sorter: Sorter, given: Credentials = {}): Promise<Target> {
  return targetAt(sorter, addressOf(sorter), given);
}

async function resolveTarget(sorters: Sorter[], wanted: string, given: Credentials): Promise<Target> {
  const named = sorters.find(({ name }) => name === wanted.trim().normalize('NFC'));
  if (named) return targetOf(named, given);
  // Otherwise a mistyped name would make a folder here and report success, while the line kept its old model.
  if (sorters.length > 0 && !isUrl(wanted) && !/[/\\]/.test(wanted) && !existsSync(userPathSchema.parse(wanted))) {
    const names = sorters.map(({ name }) => name);
    const advice = text(`For a new folder, write ./${wanted}.`, `若指新文件夹，请写成 ./${wanted}。`);
    throw unknownName(text('sorter', '分选机'), wanted, names, advice);
  }
  const { address, password } = parseAddress(wanted);
  const { location } = address;
  const unstated = { runtime: null, budgetMs: null, maxOpset: null, mmPerPixel: null, bins: [] };
  // A registered sorter keeps its bins and limits by whatever it is called.
  const sorter = sorters.find((other) => sameLocation(other.location, location)) ?? {
    id: null,
    name: location,
    location,
    ...unstated,
  };
  return targetAt(sorter, address, { ...given, secret: password ?? given.secret });
}

/** Each of `wanted` is a sorter's name, a folder or a URL. One that is given twice counts once. */
export async function resolveTargets(
  workspace: Workspace,
  wanted: string[],
  given: Credentials = {},
): Promise<Target[]> {
  const sorters = listSorters(workspace);
  const targets = await Promise.all(wanted.map((one) => resolveTarget(sorters, one, given)));
  return targets.filter(
    (target, index) => targets.findIndex(({ location }) => sameLocation(location, target.location)) === index,
  );
}
