// Passwords, tokens and pinned fingerprints live in the user's own configuration folder. A workspace is copied,
// backed up and handed around, so it holds addresses only.

import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { LabError } from '../../shared/errors.ts';
import { hashOf } from '../hash.ts';
import { userFolders } from '../installation.ts';
import type { Address } from './transports/address.ts';
import type { Credentials } from './transports/transport.ts';

const FOLDER = join(userFolders.config, 'sorters');

/** One file for each account, so an address edited in a workspace cannot draw a password to another host. */
function fileOf({ transport, user, host, port }: Address): string {
  const account = hashOf(`${transport}://${user}@${host}:${port}`);
  return join(FOLDER, `${account.slice(0, 32)}.json`);
}

export function storedCredentials(address: Address): Credentials {
  const file = fileOf(address);
  if (!existsSync(file)) return {};
  try {
    return JSON.parse(readFileSync(file, 'utf8'));
  } catch {
    // The parser's own message would quote the file.
    throw new LabError(
      `${file} cannot be read. Delete it and register the sorter again.`,
      `无法读取 ${file}。请删除该文件后重新登记分选机。`,
    );
  }
}

/** The stored credentials, with whatever `given` states in their place. */
export function credentialsFor(address: Address, given: Credentials = {}): Credentials {
  const stated = Object.entries(given).filter(([, value]) => value !== undefined);
  return { ...storedCredentials(address), ...Object.fromEntries(stated) };
}

export function storeCredentials(address: Address, given: Credentials): void {
  if (address.transport === 'folder') return;
  mkdirSync(FOLDER, { recursive: true, mode: 0o700 });
  const draft = join(FOLDER, randomUUID());
  writeFileSync(draft, JSON.stringify(credentialsFor(address, given)), { mode: 0o600, flush: true });
  renameSync(draft, fileOf(address));
}

export function forgetCredentials(address: Address, stillUsed: Address[]): void {
  if (!stillUsed.map(fileOf).includes(fileOf(address))) rmSync(fileOf(address), { force: true });
}
