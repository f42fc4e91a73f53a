import type { JobStatus } from '../../shared/jobs.ts';
import { request } from './client.ts';
import { changeSession, session } from './windowState.ts';

/** @returns The path by which operations know the batch. */
const upload = (place: { batch: string; path?: string }, file?: File): Promise<string> =>
  request(`/upload?${new URLSearchParams(place)}`, { method: 'PUT', body: file });

/** The path of a copy of the one file, or the one folder's files, that a file input gave. */
export async function pathOfChoice(files: File[], onProgress: (sent: number) => void): Promise<string> {
  const batch = crypto.randomUUID();
  const pathOf = (file: File): string => file.webkitRelativePath || file.name;
  let folder = '';
  for (const [sent, file] of files.entries()) {
    onProgress(sent);
    folder = await upload({ batch, path: pathOf(file) }, file);
  }
  return `${folder}/${pathOf(files[0]).split('/')[0]}`;
}

/** The path of an empty folder for an export. */
export async function newDownload(): Promise<string> {
  const batch = crypto.randomUUID();
  changeSession({ downloads: [...(session.get().downloads ?? []), batch] });
  return upload({ batch });
}

/** If the job wrote into one of this window's downloads. */
export function downloadResult({ input }: JobStatus): void {
  const { downloads = [] } = session.get();
  const batch = downloads.find((one) => JSON.stringify(input).includes(one));
  if (!batch) return;
  changeSession({ downloads: downloads.filter((one) => one !== batch) });
  Object.assign(document.createElement('a'), { href: `/download?batch=${batch}`, download: '' }).click();
}

/** Paths on the engine's disk for what was dropped: the real ones on the desktop, and of copies in a browser. */
export async function pathsOfDrop(drop: DataTransfer): Promise<string[]> {
  const { desktop } = window;
  if (desktop) return [...drop.files].map((file) => desktop.pathOf(file));

  const batch = crypto.randomUUID();
  let folder = '';
  const send = async (file: File, path: string): Promise<void> => {
    folder = await upload({ batch, path }, file);
  };
  // The browser empties the list as soon as the drop handler returns.
  const items = [...drop.items].flatMap((item) => item.webkitGetAsEntry() ?? item.getAsFile() ?? []);
  for (const item of items) {
    if (item instanceof File) await send(item, item.name);
    else for await (const [file, path] of walk(item)) await send(file, path);
  }
  return folder ? items.map(({ name }) => `${folder}/${name}`) : [];
}

async function* walk(entry: FileSystemEntry): AsyncGenerator<[File, string]> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    yield [file, entry.fullPath];
    return;
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  // A reader gives a hundred entries at a time, and none at the end.
  const next = (): Promise<FileSystemEntry[]> => new Promise((resolve, reject) => reader.readEntries(resolve, reject));
  for (let entries = await next(); entries.length > 0; entries = await next()) {
    for (const child of entries) yield* walk(child);
  }
}
