import { existsSync } from 'node:fs';
import { isAbsolute } from 'node:path';
import type { Frame } from '../devices/cameras/camera.ts';
import { hashOf } from '../hash.ts';
import { isWithin, samePath } from '../paths.ts';
import { capturesOf } from '../store/live.ts';
import { readOriginal } from '../workspace/originals.ts';
import type { Workspace } from '../workspace/workspace.ts';

/** A watched file is known by its bytes, since names and times change. */
export interface WatchedFile {
  path: string;
  hash: string;
  version?: string;
}

export function watchedFileOf({ file, fileBytes }: Frame): WatchedFile | undefined {
  return file && fileBytes ? { path: file, hash: hashOf(fileBytes) } : undefined;
}

/** Records that a file was captured or passed over, so that it never arrives again. */
export function settleFile(workspace: Workspace, { hash, path, version }: WatchedFile, captureId?: number): void {
  workspace.run('INSERT OR REPLACE INTO watched_files VALUES (?, ?, ?, ?)', hash, path, version, captureId);
}

export function isUnchanged(workspace: Workspace, path: string, version: string): boolean {
  return Boolean(workspace.get('SELECT 1 FROM watched_files WHERE path = ? AND version = ?', path, version));
}

/** Where settled files with these bytes were last seen. Of 0.2.0's captures only the name is known. */
export function pathsOf(workspace: Workspace, hash: string): string[] {
  return workspace.all<WatchedFile>('SELECT path FROM watched_files WHERE hash = ?', hash).map(({ path }) => path);
}

/** Whether this is a settled file that was touched, or renamed within its folder. If so, it is recorded as it is now. */
export function recogniseFile(workspace: Workspace, folder: string, { hash, path, version }: WatchedFile): boolean {
  const paths = pathsOf(workspace, hash);
  const hasLeft = (other: string): boolean => !isAbsolute(other) || (isWithin(folder, other) && !existsSync(other));
  const was = paths.find((other) => samePath(other, path)) ?? paths.find(hasLeft);
  const sql = 'UPDATE watched_files SET path = ?, version = ? WHERE hash = ? AND path = ?';
  return was !== undefined && workspace.run(sql, path, version, hash, was) > 0;
}

/** The capture that was made of this very file while parts of it were still zeros, if there is one. */
export async function unfinishedCapture(
  workspace: Workspace,
  projectId: number,
  { file, fileBytes }: Frame,
): Promise<number | null> {
  const captured = capturesOf(projectId).innerJoin('watchedFiles', 'captureId', 'captures.id');
  const last =
    file && workspace.get(captured.select(['id', 'watchedFiles.hash']).where('path', '=', file).orderBy('id', 'desc'));
  const before = last && (await readOriginal(workspace, last.hash).catch(() => undefined));
  const filled =
    before && before.length === fileBytes?.length && before.every((byte, at) => byte === 0 || byte === fileBytes[at]);
  return filled ? last.id : null;
}
