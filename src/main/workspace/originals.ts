import { createHash } from 'node:crypto';
import { existsSync, fstatSync, readFileSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { join } from 'node:path';
import { LabError } from '../../shared/errors.ts';
import { durableWriteAll } from '../durableWrite.ts';
import { hashOf } from '../hash.ts';
import { readLimited } from '../readLimited.ts';
import type { Workspace } from './workspace.ts';

/** Only the folder is needed, so that worker threads can use these without a database. */
export type Folder = Pick<Workspace, 'folder'>;

export interface Original {
  hash: string;
  bytes: number;
}

export function originalPath({ folder }: Folder, hash: string): string {
  return join(folder, 'originals', hash.slice(0, 2), hash);
}

/** Read at a time into one buffer; a stream would leave the whole file as garbage. */
const HASHED_BYTES = 2 ** 19;

export async function hashOfFile(path: string): Promise<string> {
  const [hash, file] = [createHash('sha256'), await open(path)];
  try {
    const buffer = Buffer.allocUnsafe(Math.min(HASHED_BYTES, fstatSync(file.fd).size + 1));
    for (;;) {
      const { bytesRead } = await file.read(buffer);
      if (bytesRead === 0) return hash.digest('hex');
      hash.update(buffer.subarray(0, bytesRead));
    }
  } finally {
    await file.close();
  }
}

export type OriginalFault = 'missing' | 'altered';

/** Reads the whole file against its hash. One that a failing disk cannot give counts as altered. */
export async function faultOfOriginal(workspace: Folder, hash: string): Promise<OriginalFault | undefined> {
  const path = originalPath(workspace, hash);
  if (!existsSync(path)) return 'missing';
  const found = await hashOfFile(path).catch((error) => (error.code === 'EIO' ? '' : Promise.reject(error)));
  return found === hash ? undefined : 'altered';
}

/** Originals on their way to the disk. Storing one again mends a lost or altered copy. */
export class NewOriginals {
  readonly #workspace: Folder;
  readonly #files = new Map<string, Uint8Array>();

  constructor(workspace: Folder) {
    this.#workspace = workspace;
  }

  /** No row may name it until `settle` has answered. */
  add(bytes: Uint8Array): Original {
    const hash = hashOf(bytes);
    const path = originalPath(this.#workspace, hash);
    if (!existsSync(path) || !readFileSync(path).equals(bytes)) this.#files.set(path, bytes);
    return { hash, bytes: bytes.length };
  }

  settle(): Promise<void> {
    return durableWriteAll(this.#files);
  }
}

/** Puts the bytes on disk, before any row refers to them. */
export async function storeOriginal(workspace: Folder, bytes: Uint8Array): Promise<Original> {
  const originals = new NewOriginals(workspace);
  const original = originals.add(bytes);
  await originals.settle();
  return original;
}

export function registerOriginal(workspace: Workspace, { hash, bytes }: Original): void {
  workspace.run('INSERT OR IGNORE INTO originals VALUES (?, ?)', hash, bytes);
}

export async function readOriginal(workspace: Folder, hash: string): Promise<Buffer> {
  const path = originalPath(workspace, hash);
  const bytes = existsSync(path) ? await readLimited(path) : undefined;
  if (bytes && hashOf(bytes) === hash) return bytes;
  throw new LabError(
    `The stored picture ${path} is ${bytes ? 'altered' : 'missing'}. Import it again, or restore a backup; "leaflab check" names its capture.`,
    `已存储的图片 ${path} ${bytes ? '已被改动' : '已丢失'}。请重新导入或从备份恢复；“leaflab check”会列出对应的图片。`,
  );
}
