import { resolve } from 'node:path';
import { z } from 'zod';
import { FieldError } from '../../shared/errors.ts';
import { type Bins, binsSchema } from '../../shared/line/bins.ts';
import { RUNTIME_KEYS, type SorterRuntime } from '../../shared/line/runtimes.ts';
import { unknownName } from '../../shared/names.ts';
import { idSchema, nameSchema } from '../../shared/schemas.ts';
import { text } from '../../shared/text.ts';
import { makeDestination } from '../workspace/destination.ts';
import { found } from '../workspace/found.ts';
import { userPathSchema } from '../workspace/userPath.ts';
import { now, type Workspace } from '../workspace/workspace.ts';
import { forgetCredentials, protectSecret, storeCredentials, storedCredentials } from './credentials.ts';
import { type Address, parseAddress, sameLocation } from './transports/address.ts';
import type { Credentials } from './transports/transport.ts';

export interface Sorter {
  id: number;
  name: string;
  location: string;
  /** The library that runs its models, if known. */
  runtime: SorterRuntime | null;
  /** From the exposure to the decision. */
  budgetMs: number | null;
  maxOpset: number | null;
  mmPerPixel: number | null;
  /** Empty: rejects go to bin 1 and the rest pass. */
  bins: Bins;
}

export const credentialsSchema = z.object({
  fingerprint: z.string().trim().min(1).max(200).optional(),
  secret: z.string().min(1).max(4096).optional(),
  /** Empty for none. */
  keyFile: z
    .literal('')
    .or(userPathSchema.transform((path) => resolve(path)))
    .optional(),
  allowPlain: z.boolean().optional(),
});

export const sorterDraftSchema = z.object({
  /** Of the sorter to change. */
  id: idSchema.optional(),
  name: nameSchema,
  address: z.string().trim().min(1).max(4096),
  runtime: z.enum(RUNTIME_KEYS).nullable().default(null),
  budgetMs: z.number().positive().nullable().default(null),
  maxOpset: z.number().int().positive().nullable().default(null),
  mmPerPixel: z.number().positive().nullable().default(null),
  bins: binsSchema.default([]),
  /** What is left out stays as it is stored. */
  credentials: credentialsSchema.default({}),
});

/** The classes, of any project, that have a name; or else those that had it in a training run. */
function classesCalled(workspace: Workspace, name: string): number[] {
  const present = workspace.all<{ id: number }>('SELECT id FROM classes WHERE name = ? AND field_id IS NULL', name);
  const sql = `SELECT DISTINCT value ->> '$.id' AS id FROM runs, json_each(basis, '$.classes') WHERE value ->> '$.name' = ?`;
  return (present.length > 0 ? present : workspace.all<{ id: number }>(sql, name)).map(({ id }) => id);
}

/** Ties each entry that has only a name to the classes of that name, and gives the others their present names. */
function boundBins(workspace: Workspace, bins: Bins): Bins {
  const taken = new Set(bins.map(({ classId }) => classId));
  return bins.flatMap((entry) => {
    const ids = entry.classId ? [entry.classId] : classesCalled(workspace, entry.class).filter((id) => !taken.has(id));
    const bound = ids.flatMap((classId) => {
      taken.add(classId);
      const present = workspace.get<{ name: string }>('SELECT name FROM classes WHERE id = ?', classId);
      return present ? { class: present.name, bin: entry.bin, classId } : [];
    });
    return bound.length > 0 ? bound : { class: entry.class, bin: entry.bin };
  });
}

/** Stores the classes that a sorter's bins stand for now. */
export function storeBins(workspace: Workspace, id: number): void {
  workspace.transact(() =>
    workspace.run('UPDATE sorters SET bins = ? WHERE id = ?', JSON.stringify(getSorter(workspace, id).bins), id),
  );
}

export function listSorters(workspace: Workspace): Sorter[] {
  const byName = new Intl.Collator('zh', { numeric: true });
  return workspace
    .all<Sorter & { bins: string }>(
      'SELECT id, name, location, runtime, budget_ms AS budgetMs, max_opset AS maxOpset, mm_per_pixel AS mmPerPixel, bins FROM sorters',
    )
    .map((row) => ({ ...row, bins: boundBins(workspace, JSON.parse(row.bins)) }))
    .sort((a, b) => byName.compare(a.name, b.name));
}

export function getSorter(workspace: Workspace, id: number): Sorter {
  return found(
    listSorters(workspace).find((sorter) => sorter.id === id),
    text('sorter', '分选机'),
  );
}

export function sorterNamed(workspace: Workspace, name: string): Sorter {
  const sorters = listSorters(workspace);
  const sorter = sorters.find((other) => other.name === name.trim().normalize('NFC'));
  if (sorter) return sorter;
  const names = sorters.map((other) => other.name);
  throw unknownName(text('sorter', '分选机'), name, names);
}

export function addressOf({ location }: Sorter): Address {
  return parseAddress(location).address;
}

/** A sorter as a window may see it: whether a secret is stored and where, never the secret. */
export interface DescribedSorter extends Sorter, Pick<Credentials, 'keyFile' | 'allowPlain'> {
  transport: Address['transport'];
  hasSecret: boolean;
  inKeyStore: boolean;
}

export async function describeSorter(sorter: Sorter): Promise<DescribedSorter> {
  const address = addressOf(sorter);
  await protectSecret(address);
  const { secret, inKeyStore = false, keyFile, allowPlain } = storedCredentials(address);
  const hasSecret = inKeyStore || secret !== undefined;
  return { ...sorter, transport: address.transport, hasSecret, inKeyStore, keyFile, allowPlain };
}

function assertDistinct(others: Sorter[], name: string, { location }: Address): void {
  const twin = others.find((other) => other.name === name || sameLocation(other.location, location));
  if (!twin) return;
  throw new FieldError(
    twin.name === name ? 'name' : 'address',
    `"${twin.name}" is already registered, at ${twin.location}. Give each sorter its own name and address.`,
    `“${twin.name}”已登记，地址为 ${twin.location}。每台分选机的名称和地址都不能重复。`,
  );
}

export async function saveSorter(workspace: Workspace, draft: z.infer<typeof sorterDraftSchema>): Promise<Sorter> {
  const { name, runtime, budgetMs, maxOpset, mmPerPixel, bins, credentials } = draft;
  const { address, password } = parseAddress(draft.address);
  const before = draft.id === undefined ? undefined : getSorter(workspace, draft.id);
  const others = (): Sorter[] => listSorters(workspace).filter(({ id }) => id !== draft.id);
  assertDistinct(others(), name, address);
  if (address.transport === 'folder' && address.location !== before?.location) makeDestination(address.path, 'address');
  await storeCredentials(address, { ...credentials, secret: credentials.secret ?? password });
  return workspace.transact(() => {
    // Again, since the key store may have kept us waiting.
    assertDistinct(others(), name, address);
    const id = before?.id ?? workspace.insert('sorters', { name, location: address.location, createdAt: now() });
    workspace.run(
      'UPDATE sorters SET name = ?, location = ?, runtime = ?, budget_ms = ?, max_opset = ?, mm_per_pixel = ?, bins = ? WHERE id = ?',
      [name, address.location, runtime, budgetMs, maxOpset, mmPerPixel, JSON.stringify(boundBins(workspace, bins)), id],
    );
    return getSorter(workspace, id);
  });
}

/** Its history stays. Its credentials go, unless another sorter uses the same account. */
export async function removeSorter(workspace: Workspace, id: number): Promise<void> {
  const others = listSorters(workspace).filter((other) => other.id !== id);
  await forgetCredentials(addressOf(getSorter(workspace, id)), others.map(addressOf));
  workspace.run('DELETE FROM sorters WHERE id = ?', id);
}
