import { readFileSync, statSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { LabError } from '../shared/errors.ts';

const MEGABYTE = 2 ** 20;

/** The most that a picture's file may hold. */
export const PICTURE_MEGABYTES = 1500;

/** A file's bytes, refused unread when it is larger than the limit. */
export async function readLimited(path: string, megabytes = Infinity): Promise<Buffer> {
  const { size } = statSync(path);
  if (size > megabytes * MEGABYTE) {
    throw new LabError(
      `The file is larger than the limit of ${megabytes} MB. Split it into several.`,
      `文件超过 ${megabytes} MB 的上限。请拆分为多个文件。`,
    );
  }
  // Handing a small read to another thread takes longer than doing it.
  return size < MEGABYTE ? readFileSync(path) : readFile(path);
}
