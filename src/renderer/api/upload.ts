import { request } from './client.ts';

/** Paths on the engine's disk for what was dropped: the real ones on the desktop, and of copies in a browser. */
export async function pathsOfDrop(drop: DataTransfer): Promise<string[]> {
  const { desktop } = window;
  if (desktop) return [...drop.files].map((file) => desktop.pathOf(file));

  const batch = crypto.randomUUID();
  let folder = '';
  const send = async (file: File, path: string): Promise<void> => {
    folder = await request(`/upload?${new URLSearchParams({ batch, path })}`, { method: 'PUT', body: file });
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
