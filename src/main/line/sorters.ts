import { mkdirSync } from 'node:fs';
import { resolve } from 'node:path';
import { z } from 'zod';
import { LabError } from '../../shared/errors.ts';
import { type Bins, binsSchema } from '../../shared/line/bins.ts';
import { idSchema, nameSchema, pathSchema } from '../../shared/schemas.ts';
import { text } from '../../shared/text.ts';
import { found } from '../workspace/found.ts';
import { now, type Workspace } from '../workspace/workspace.ts';
import { forgetCredentials, storeCredentials, storedCredentials } from './credentials.ts';
import { type Address, parseAddress } from './transports/address.ts';

export interface Sorter {
  id: number;
  name: string;
  location: string;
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
    .or(pathSchema.transform((path) => resolve(path)))
    .optional(),
  allowPlain: z.boolean().optional(),
});

export const sorterDraftSchema = z.object({
  /** Of the sorter to change. */
  id: idSchema.optional(),
  name: nameSchema,
  address: z.string().trim().min(1).max(4096),
  budgetMs: z.number().positive().nullable().default(null),
  maxOpset: z.number().int().positive().nullable().default(null),
  mmPerPixel: z.number().positive().nullable().default(null),
  bins: binsSchema.default([]),
  /** What is left out stays as it is stored. */
  credentials: credentialsSchema.default({}),
});

export function listSorters(workspace: Workspace): Sorter[] {
  const byName = new Intl.Collator('zh', { numeric: true });
  return workspace
    .all<Sorter & { bins: string }>(
      'SELECT id, name, location, budget_ms AS budgetMs, max_opset AS maxOpset, mm_per_pixel AS mmPerPixel, bins FROM sorters',
    )
    .map((row) => ({ ...row, bins: JSON.parse(row.bins) }))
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
  const sorter = sorters.find((other) => other.name === name);
  if (sorter) return sorter;
  const names = sorters.map((other) => other.name);
  throw new LabError(
    `No sorter is called "${name}". This workspace has: ${names.join(', ') || 'none'}.`,
    `没有名为“${name}”的分选机。此工作区现有分选机：${names.join('、') || '无'}。`,
  );
}

export function addressOf({ location }: Sorter): Address {
  return parseAddress(location).address;
}

/** A sorter as a window may see it: whether a secret is stored, never the secret. */
export function describeSorter(
  sorter: Sorter,
): Sorter & { transport: Address['transport']; hasSecret: boolean; keyFile?: string; allowPlain?: boolean } {
  const address = addressOf(sorter);
  const { secret, keyFile, allowPlain } = storedCredentials(address);
  return { ...sorter, transport: address.transport, hasSecret: secret !== undefined, keyFile, allowPlain };
}

function assertDistinct(others: Sorter[], name: string, { location }: Address): void {
  const twin = others.find((other) => other.name === name || other.location === location);
  if (!twin) return;
  throw new LabError(
    `"${twin.name}" is already registered, at ${twin.location}. Give each sorter its own name and address.`,
    `“${twin.name}”已登记，地址为 ${twin.location}。每台分选机的名称和地址都不能重复。`,
  );
}

export function saveSorter(workspace: Workspace, draft: z.infer<typeof sorterDraftSchema>): Sorter {
  const { address, password } = parseAddress(draft.address);
  const values = [
    draft.name,
    address.location,
    draft.budgetMs,
    draft.maxOpset,
    draft.mmPerPixel,
    JSON.stringify(draft.bins),
  ];
  return workspace.transact(() => {
    const before = draft.id === undefined ? undefined : getSorter(workspace, draft.id);
    assertDistinct(
      listSorters(workspace).filter(({ id }) => id !== draft.id),
      draft.name,
      address,
    );
    if (address.transport === 'folder' && address.location !== before?.location)
      mkdirSync(address.path, { recursive: true });
    storeCredentials(address, { ...draft.credentials, secret: draft.credentials.secret ?? password });
    const id =
      before?.id ?? workspace.insert('sorters', { name: draft.name, location: address.location, created_at: now() });
    const sql =
      'UPDATE sorters SET name = ?, location = ?, budget_ms = ?, max_opset = ?, mm_per_pixel = ?, bins = ? WHERE id = ?';
    workspace.run(sql, ...values, id);
    return getSorter(workspace, id);
  });
}

/** Its history stays. Its credentials go, unless another sorter uses the same account. */
export function removeSorter(workspace: Workspace, id: number): void {
  const address = addressOf(getSorter(workspace, id));
  workspace.run('DELETE FROM sorters WHERE id = ?', id);
  forgetCredentials(address, listSorters(workspace).map(addressOf));
}
