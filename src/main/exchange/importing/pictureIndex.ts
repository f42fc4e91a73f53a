import { posix } from 'node:path';

const keyOf = (path: string): string => posix.normalize(path.replaceAll('\\', '/')).normalize('NFC').toLowerCase();

/** In lower case. */
export const foldersIn = (path: string): string[] => keyOf(path).split('/').slice(0, -1);

export function withoutExtension(path: string): string {
  return path.slice(0, path.length - posix.extname(path).length);
}

/** Finds the picture that a table or annotation means, though the path was written on another computer. */
export class PictureIndex {
  readonly #byPath: Map<string, string[]>;
  readonly #byStem: Map<string, string[]>;
  readonly #folderNames: Set<string>;

  constructor(pictures: string[]) {
    this.#byPath = Map.groupBy(pictures, (name) => withoutExtension(keyOf(name)));
    this.#byStem = Map.groupBy(pictures, (name) => posix.parse(keyOf(name)).name);
    this.#folderNames = new Set(pictures.values().flatMap((name) => foldersIn(name)));
  }

  /** The pictures at exactly this path, in any letter case and with any extension. */
  at(path: string): string[] {
    return lookUp(this.#byPath, keyOf(path), path);
  }

  /**
   * The best matches for a path written in a file of `folder`: none, one, or several that are equally good.
   * `good/1.jpg` matches `pictures/good/1.jpg`, but never `bad/1.jpg` while there is a folder `good`.
   */
  matching(reference: string, folder: string): string[] {
    const exact = [`${folder}/${reference}`, reference].map((path) => this.at(path)).find((names) => names.length > 0);
    if (exact) return exact;
    const key = keyOf(reference);
    const hints = foldersIn(`${folder}/${reference}`).filter((name) => this.#folderNames.has(name));
    const namesakes = lookUp(this.#byStem, posix.basename(key), reference);
    const under = namesakes.filter((name) => name.includes('/') && key.endsWith(`/${keyOf(name)}`));
    if (under.length === 1) return under;
    return namesakes.filter((name) => {
      const folders = foldersIn(name);
      return folders.length === 0 || hints.every((hint) => folders.includes(hint));
    });
  }
}

function lookUp(index: Map<string, string[]>, key: string, written: string): string[] {
  // What follows a dot is no extension in `leaf.01` or `tray_jpg.rf.5a26`.
  const hasExtension = /\.(jpe?g|png|bmp|tiff?|webp|hdr|raw|img|dat)$/.test(key);
  const names =
    index.get(hasExtension ? withoutExtension(key) : key) ??
    index.get(withoutExtension(key))?.filter((name) => keyOf(name).endsWith(posix.extname(key))) ??
    [];
  const tail = written.split(/[/\\]/).at(-1) ?? '';
  const closest = [
    names.filter((name) => name.endsWith(tail)),
    names.filter((name) => keyOf(name).endsWith(posix.basename(key))),
  ];
  return closest.find((some) => some.length > 0) ?? names;
}
