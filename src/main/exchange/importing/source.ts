import { realpath, stat } from 'node:fs/promises';
import { basename, dirname, join, posix, relative, resolve, sep } from 'node:path';
import { LabError } from '../../../shared/errors.ts';
import type { Ledger } from '../ledger.ts';
import { readText } from '../textFile.ts';
import { withoutCompanions } from './cubeCompanions.ts';
import { PictureIndex } from './pictureIndex.ts';
import { extensionOf, readerFor } from './readers.ts';
import { isWithin, walk } from './walk.ts';

/** COCO's largest file has 450 MB, and a JavaScript string ends at 512. */
const MAX_ANNOTATION_MEGABYTES = 500;
/** Where sets keep their annotations, beside the folder of pictures. */
const ANNOTATION_FOLDER = /^(annotations?|labels?)$/i;
const SETTINGS_FILE = /(\.(ya?ml|data|names)|(^|\/)(classes|train|val)\.txt)$/i;

/** The files that the user chose. Every name is relative to `root`, with forward slashes. */
export class Source {
  readonly root: string;
  readonly files: string[];
  readonly pictures: string[];
  /** The one annotation file or table that was chosen, if it was not a folder. */
  readonly only: string | undefined;
  /** The data.yaml or its like that was chosen, which stands for its whole folder. */
  readonly settings: string | undefined;
  readonly ledger: Ledger;
  #index: PictureIndex | undefined;

  constructor(root: string, files: string[], ledger: Ledger, chosen?: string) {
    this.root = root;
    this.files = files;
    this.pictures = withoutCompanions(files.filter(readerFor), ledger);
    this.ledger = ledger;
    this.settings = SETTINGS_FILE.test(chosen ?? '') ? chosen : undefined;
    this.only = this.settings ? undefined : chosen;
  }

  get index(): PictureIndex {
    this.#index ??= new PictureIndex(this.pictures);
    return this.#index;
  }

  /** The files that may hold annotations. */
  candidates(extension: string): string[] {
    return (this.only ? [this.only] : this.files).filter((name) => extensionOf(name) === extension);
  }

  /** The files whose own name matches, the shallowest first. */
  named(pattern: RegExp): string[] {
    const depth = (name: string): number => name.split('/').length;
    return this.files.filter((name) => pattern.test(posix.basename(name))).sort((a, b) => depth(a) - depth(b));
  }

  text(name: string): Promise<string> {
    return readText(join(this.root, name), MAX_ANNOTATION_MEGABYTES);
  }

  /** The picture that `file` means, by the first of its `references` that names exactly one. */
  pictureFor(file: string, ...references: string[]): string {
    let several: string[] = [];
    for (const reference of references.filter(Boolean)) {
      const names = this.index.matching(reference, posix.dirname(file));
      if (names.length === 1) return names[0];
      if (names.length > 1) several = names.slice(0, 3);
    }
    const wanted = references.findLast(Boolean) ?? '';
    if (several.length === 0) throw absentPicture(wanted);
    throw new LabError(
      `"${wanted}" could be ${several.join(' or ')}. Give its folder and extension too.`,
      `“${wanted}”可能是 ${several.join(' 或 ')}。请写明文件夹和扩展名。`,
    );
  }
}

export function absentPicture(reference: string): LabError {
  return new LabError(
    `The picture "${reference}" is absent. Choose a folder that holds both the images and their labels.`,
    `找不到图片“${reference}”。请选择同时包含图片及其标注的文件夹。`,
  );
}

/** One folder; or pictures and folders side by side; or one annotation file or table, with the folder around it. */
export async function openSource(paths: string[], ledger: Ledger, signal: AbortSignal): Promise<Source> {
  const chosen = [...new Set(await Promise.all(paths.map((path) => realpath(resolve(path)))))];
  const [first] = chosen;
  const isFolder = (await stat(first)).isDirectory();
  const nameIn = (root: string, path: string): string => relative(root, path).replaceAll(sep, '/');

  if (chosen.length === 1 && (isFolder || !readerFor(first))) {
    const root = isFolder ? first : setFolderOf(first);
    return new Source(root, await walk(root, [''], ledger, signal), ledger, nameIn(root, first) || undefined);
  }
  let root = dirname(first);
  while (root !== dirname(root) && !chosen.every((path) => isWithin(root, path))) root = dirname(root);
  const starts = chosen.map((path) => nameIn(root, path));
  return new Source(root, await walk(root, starts, ledger, signal), ledger);
}

/** `set` for set/coco.json, set/annotations/train.json and set/labels/train/1.txt. */
function setFolderOf(file: string): string {
  const parent = dirname(file);
  const folders = extensionOf(file) === 'txt' ? [parent, dirname(parent)] : [parent];
  const annotations = folders.find((folder) => ANNOTATION_FOLDER.test(basename(folder)));
  return annotations ? dirname(annotations) : parent;
}
