import { realpath, stat } from 'node:fs/promises';
import { basename, dirname, join, posix, relative, resolve, sep } from 'node:path';
import { inFile, isQuestion, LabError } from '../../../shared/errors.ts';
import { isWithin } from '../../paths.ts';
import { readLimited } from '../../readLimited.ts';
import { decodeText } from '../../tables/textFile.ts';
import type { NewField } from '../../workspace/fields.ts';
import type { TransferLog } from '../transferLog.ts';
import { withoutCompanions } from './cubeCompanions.ts';
import { PictureIndex } from './pictureIndex.ts';
import { extensionOf, readerFor } from './readers.ts';
import { walk } from './walk.ts';

/** COCO's largest file has 450 MB, and a JavaScript string ends at 512. */
const MAX_ANNOTATION_MEGABYTES = 500;
/** Where sets keep their annotations, beside the folder of pictures. */
const ANNOTATION_FOLDER = /^(annotations?|labels?)$/i;
const SETTINGS_FILE = /(\.(ya?ml|data|names)|(^|\/)(classes|train|val)\.txt)$/i;

interface Choice {
  /** The chosen files and folders, of which '' is the root itself. */
  chosen: string[];
  /** Of text files whose bytes leave it open. */
  encoding?: string;
}

/** The files that the user chose. Every name is relative to `root`, with forward slashes. */
export class ImportSource {
  readonly root: string;
  readonly chosen: string[];
  readonly encoding: string | undefined;
  readonly files: string[];
  readonly pictures: string[];
  /** The one annotation file or table that was chosen, if it was not a folder. */
  readonly only: string | undefined;
  /** The data.yaml or its like that was chosen, which stands for its whole folder. */
  readonly settings: string | undefined;
  readonly log: TransferLog;
  /** Those that its table or its annotations describe, as far as they have been read. */
  readonly fields: NewField[] = [];
  /** The class of all pictures, where the chosen folder is a class folder itself. */
  ownClass: string | undefined;
  #index: PictureIndex | undefined;

  constructor(root: string, files: string[], log: TransferLog, { chosen, encoding }: Choice) {
    const file = chosen.length === 1 && !readerFor(chosen[0]) ? chosen[0] : '';
    this.root = root;
    this.chosen = chosen;
    this.encoding = encoding;
    this.files = files;
    this.pictures = withoutCompanions(files.filter(readerFor), log);
    this.log = log;
    this.settings = SETTINGS_FILE.test(file) ? file : undefined;
    this.only = this.settings ? undefined : file || undefined;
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

  bytes(name: string): Promise<Buffer> {
    return readLimited(join(this.root, name), MAX_ANNOTATION_MEGABYTES);
  }

  async text(name: string, bytes?: Buffer): Promise<string> {
    return decodeText(bytes ?? (await this.bytes(name)), this.encoding).catch((error) =>
      Promise.reject(isQuestion(error) ? inFile(name, error) : error),
    );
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
export async function openSource(
  { paths, encoding }: { paths: string[]; encoding?: string },
  log: TransferLog,
  signal: AbortSignal,
): Promise<ImportSource> {
  const targets = [...new Set(await Promise.all(paths.map((path) => realpath(resolve(path)))))];
  const [first] = targets;
  const isFolder = (await stat(first)).isDirectory();
  const takesAll = targets.length === 1 && (isFolder || !readerFor(first));
  let root = !takesAll ? dirname(first) : isFolder ? first : setFolderOf(first);
  while (root !== dirname(root) && !targets.every((path) => isWithin(root, path))) root = dirname(root);
  const chosen = targets.map((path) => relative(root, path).replaceAll(sep, '/'));
  return new ImportSource(root, await walk(root, takesAll ? [''] : chosen, log, signal), log, { chosen, encoding });
}

/** `set` for set/coco.json, set/annotations/train.json and set/labels/train/1.txt. */
function setFolderOf(file: string): string {
  const parent = dirname(file);
  const folders = extensionOf(file) === 'txt' ? [parent, dirname(parent)] : [parent];
  const annotations = folders.find((folder) => ANNOTATION_FOLDER.test(basename(folder)));
  return annotations ? dirname(annotations) : parent;
}
