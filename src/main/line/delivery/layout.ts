// A sorter's model folder, as Triton and OpenVINO Model Server read it: <model>/<version>/model.onnx.

import { z } from 'zod';
import { binsSchema } from '../../../shared/line/bins.ts';
import { roleSchema } from '../../../shared/modelRoles.ts';
import { hashOf } from '../../hash.ts';
import type { Connection } from '../transports/transport.ts';

/** A version's files by their paths below its folder. */
export type Files = ReadonlyMap<string, Uint8Array>;

/** Lies beside the bundle in each version, so that the sorter itself can tell who sent what, and when. */
export const NOTE_FILE = 'delivery.json';

export const noteSchema = z.object({
  /** Tells this push's version from an equal one that was there before. */
  push: z.string(),
  /** The project's name at the time, and what it is known by after any renaming. LeafLab 0.2.0 wrote no id. */
  project: z.string(),
  projectId: z.string().optional(),
  /** The folder that it was sent to, which tells that one from a copy. In LeafLab 0.2.0, always `modelName(project)`. */
  folder: z.string().optional(),
  /** The training run's number. */
  modelVersion: z.number().int(),
  role: roleSchema.optional(),
  /** The bundle's identity, and the SHA-256 of its model.onnx. */
  bundle: z.string(),
  sha256: z.string(),
  bins: binsSchema,
  by: z.string(),
  at: z.iso.datetime(),
  /** In a rollback, the version that first brought these files. */
  restores: z.number().int().optional(),
});
export type DeliveryNote = z.infer<typeof noteSchema>;

/** Nothing for a file that is missing or damaged. */
export function parseJson<Value>(schema: z.ZodType<Value>, bytes: Uint8Array | undefined): Value | undefined {
  try {
    return schema.parse(JSON.parse(new TextDecoder().decode(bytes)));
  } catch {
    return undefined;
  }
}

export const parseNote = (bytes: Uint8Array | undefined): DeliveryNote | undefined => parseJson(noteSchema, bytes);

const LONGEST_NAME = 48;

/** One folder name that every file system takes. A name that had to change gets a suffix, so that no two meet. */
export function modelName(project: string): string {
  const legal = project.replace(/[\p{Cc}\p{Cf}\p{Cs}<>:"/\\|?*]/gu, '_').replace(/\.{2,}/g, '_');
  const name = [...legal]
    .slice(0, LONGEST_NAME)
    .join('')
    .replace(/^[.\s]+|[.\s]+$/g, '')
    .replace(/^(con|prn|aux|nul|com\d|lpt\d)(?=\.|$)/i, '$1_');
  if (name !== '' && name === project) return name;
  return `${name || 'model'}-${hashOf(project).slice(0, 8)}`;
}

export function isVersion(name: string): boolean {
  return /^[1-9]\d{0,8}$/.test(name);
}

/** Newest first. */
export async function listVersions(connection: Connection, model: string): Promise<number[]> {
  const names = (await connection.list(model)).map(({ name }) => name);
  return names
    .filter(isVersion)
    .map(Number)
    .sort((a, b) => b - a);
}

/** A bundle's files lie at most one folder down, in checks/. */
export async function readFiles(connection: Connection, folder: string, depth = 1): Promise<Files> {
  const files = new Map<string, Uint8Array>();
  for (const { name, isFolder } of await connection.list(folder)) {
    // The names come from another machine and may be written to this one's disk.
    if (/^\.|[/\\:]/.test(name)) continue;
    if (!isFolder) files.set(name, await connection.read(`${folder}/${name}`));
    if (!isFolder || depth === 0) continue;
    for (const [path, bytes] of await readFiles(connection, `${folder}/${name}`, depth - 1)) {
      files.set(`${name}/${path}`, bytes);
    }
  }
  return files;
}

export async function writeFiles(connection: Connection, folder: string, files: Files): Promise<void> {
  for (const [path, bytes] of files) await connection.write(`${folder}/${path}`, bytes);
}
