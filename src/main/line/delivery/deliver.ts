import { randomBytes } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { PassingFault } from '../transports/faults.ts';
import type { Connection } from '../transports/transport.ts';
import { type Files, listVersions, NOTE_FILE, type Note, parseNote, readFiles, writeFiles } from './layout.ts';

/** A bundle on its way to one sorter. */
export interface Parcel {
  model: string;
  files: Files;
  note: Note;
}

export interface Receipt {
  version: number;
  /** False when the sorter already had this bundle, with these bins, as its newest version. */
  added: boolean;
}

/** Starts with no digit, so that no model server takes the folder for a version. */
export const STAGING_PREFIX = '.incoming-';
const ABANDONED_AFTER_MS = 3_600_000;

function stagingName(push: string): string {
  return `${STAGING_PREFIX}${Date.now()}-${push}-${randomBytes(4).toString('hex')}`;
}

/** Clears away this push's earlier attempts, and others' that are long dead. */
async function sweep(connection: Connection, { model, note }: Parcel): Promise<void> {
  for (const { name } of await connection.list(model)) {
    if (!name.startsWith(STAGING_PREFIX)) continue;
    const [started, push] = name.slice(STAGING_PREFIX.length).split('-');
    if (push !== note.push && !(Date.now() - Number(started) > ABANDONED_AFTER_MS)) continue;
    // Renamed first: if its owner is alive after all, it fails instead of publishing a half-removed folder.
    const doomed = `${model}/${stagingName(note.push)}`;
    await connection.rename(`${model}/${name}`, doomed).then(
      () => connection.remove(doomed),
      () => {},
    );
  }
}

function firstDifference(sent: Files, found: Files): string | undefined {
  const differs = ([path, bytes]: [string, Uint8Array]): boolean => {
    const stored = found.get(path);
    return !stored || Buffer.compare(bytes, stored) !== 0;
  };
  return [...sent].find(differs)?.[0];
}

/** Judged on the bytes that lie there, so a version that has been damaged since is sent again. */
async function receiptIfCurrent(connection: Connection, parcel: Parcel, version: number): Promise<Receipt | undefined> {
  const found = await readFiles(connection, `${parcel.model}/${version}`);
  const note = parseNote(found.get(NOTE_FILE));
  if (!note || firstDifference(parcel.files, found) || !isDeepStrictEqual(note.bins, parcel.note.bins)) return;
  return { version, added: note.push === parcel.note.push };
}

async function stage(connection: Connection, folder: string, { files, note }: Parcel): Promise<void> {
  const sent = new Map([...files, [NOTE_FILE, Buffer.from(JSON.stringify(note, null, 2))]]);
  await writeFiles(connection, folder, sent);
  const damaged = firstDifference(sent, await readFiles(connection, folder));
  if (damaged) {
    throw new PassingFault(
      `${damaged} arrived damaged, so it was not put to use. Check the sorter's disk and the network, and push again.`,
      `${damaged} 上传后校验不一致，未予启用。请检查分选机的磁盘和网络后重新下发。`,
    );
  }
}

/**
 * Uploads under a temporary name, reads every byte back, then renames to the next version. The rename is the only
 * step that a sorter can see, so wherever this stops, the sorter holds a whole model: the old one or the new.
 * It is safe to repeat.
 */
export async function deliver(connection: Connection, parcel: Parcel): Promise<Receipt> {
  const { model, note } = parcel;
  const [newest = 0] = await listVersions(connection, model);
  const current = newest > 0 && (await receiptIfCurrent(connection, parcel, newest));
  if (current) return current;
  await sweep(connection, parcel);
  const staging = `${model}/${stagingName(note.push)}`;
  try {
    await stage(connection, staging, parcel);
    await connection.rename(staging, `${model}/${newest + 1}`).catch(async (error) => {
      if (!(await listVersions(connection, model)).includes(newest + 1)) throw error;
      throw new PassingFault(
        'Someone else is pushing to this sorter. Try again when they have finished.',
        '另有他人正在向此分选机下发。请稍后重试。',
      );
    });
    return { version: newest + 1, added: true };
  } catch (error) {
    await connection.remove(staging).catch(() => {});
    throw error;
  }
}
