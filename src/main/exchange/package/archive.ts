// A package is a plain tar file, followed by the SHA-256 of all its bytes. Nothing in it is compressed, so it unpacks
// to no more than its size, and no entry's name is ever used as a path.
import { createHash } from 'node:crypto';
import { createReadStream, writeFileSync } from 'node:fs';
import { open, stat } from 'node:fs/promises';
import { text } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import tar from 'tar-stream';
import { LabError } from '../../../shared/errors.ts';
import { awaitedLater } from '../../../shared/task.ts';
import { putInPlace } from '../../durableWrite.ts';

export interface ArchiveEntry {
  name: string;
  size: number;
  content: Iterable<Uint8Array> | AsyncIterable<Uint8Array>;
}

/** The first entry, which states the workspace format of the rows. */
export const HEADING = 'leaflab-project.json';
/** The largest entries that are held in memory: some rows, and one model's file. */
export const MOST_MEGABYTES = { rows: 64, blob: 500 };

const CHECKSUM_BYTES = 64;

export function damagedPackage(detail: string): LabError {
  return new LabError(
    `This is not a whole LeafLab project package (${detail}). Nothing was imported. Copy or export it again.`,
    `这不是完整的 LeafLab 项目包（${detail}）。未导入任何内容。请重新复制或导出。`,
  );
}

/** Passes a file's bytes on, and throws `fault` after the last unless they have this hash. */
export async function* verified(
  content: ArchiveEntry['content'],
  hash: string,
  fault: () => Error,
): AsyncGenerator<Uint8Array> {
  const digest = createHash('sha256');
  for await (const chunk of content) {
    digest.update(chunk);
    yield chunk;
  }
  if (digest.digest('hex') !== hash) throw fault();
}

/** Leaves the whole file or none. */
export function writeArchive(path: string, entries: Iterable<ArchiveEntry>): Promise<void> {
  const archive = tar.pack();
  async function fill(): Promise<void> {
    for (const { name, size, content } of entries) await pipeline(content, archive.entry({ name, size }));
    archive.finalize();
  }
  return putInPlace(path, async (temporary) => {
    const file = await open(temporary, 'w');
    const digest = createHash('sha256');
    const filling = awaitedLater(fill());
    filling.catch((error) => archive.destroy(error));
    try {
      for await (const chunk of archive as AsyncIterable<Uint8Array>) {
        digest.update(chunk);
        writeFileSync(file.fd, chunk);
      }
      await filling;
      writeFileSync(file.fd, digest.digest('hex'));
      await file.sync();
    } finally {
      await filling.catch(() => {});
      await file.close();
    }
  });
}

/** Each entry must be read to its end before the next. A wrong checksum is thrown after the last. */
export async function* readArchive(path: string): AsyncGenerator<ArchiveEntry> {
  const end = (await stat(path)).size - CHECKSUM_BYTES;
  if (end <= 0) throw damagedPackage('too short');
  const checksum = await text(createReadStream(path, { start: end }));
  const bytes = createReadStream(path, { end: end - 1, highWaterMark: 2 ** 19 });
  const archive = tar.extract();
  const checked = verified(bytes, checksum, () => damagedPackage('wrong checksum'));
  const feeding = awaitedLater(pipeline(checked, archive));
  for await (const entry of archive) {
    const { name, size, type } = entry.header;
    if (type !== 'file') throw damagedPackage(`an entry is a ${type}`);
    yield { name, size, content: entry as AsyncIterable<Uint8Array> };
  }
  await feeding;
}
