import { readdir, realpath, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { LabError } from '../../../shared/errors.ts';
import { text } from '../../../shared/text.ts';
import { isWithin } from '../../paths.ts';
import { DATABASE_FILE } from '../../workspace/workspace.ts';
import type { TransferLog } from '../transferLog.ts';

const MAX_FILES = 2_000_000;
const MAX_DEPTH = 32;
/** What operating systems, Office and archivers leave behind. */
const LITTER = /^(\.|~\$|__MACOSX$|@eaDir$|\$RECYCLE\.BIN$|thumbs\.db$|desktop\.ini$)/i;
const OUTSIDE = text(
  'This link leads outside the chosen folder. Copy the file in, or choose a folder that holds both.',
  '该链接指向所选文件夹之外。请把文件复制进来，或选择同时包含两者的文件夹。',
);
const TOO_DEEP = text(`Folders nest more than ${MAX_DEPTH} deep here.`, `此处文件夹嵌套超过 ${MAX_DEPTH} 层。`);

const byName = new Intl.Collator('en', { numeric: true }).compare;

/**
 * The files in or under `starts`, named from `root` with forward slashes. Importers open nothing
 * but what is listed here, which is what keeps an annotation's paths inside the chosen folder.
 */
export async function walk(root: string, starts: string[], log: TransferLog, signal: AbortSignal): Promise<string[]> {
  const files: string[] = [];
  const linkedFolders = new Set<string>();
  const isChosen = (path: string): boolean => starts.some((start) => isWithin(join(root, start), path));

  async function visitFolder(folder: string, depth: number): Promise<void> {
    if (depth > MAX_DEPTH) return log.skip(folder, TOO_DEEP);
    const entries = await readdir(join(root, folder), { withFileTypes: true });
    if (depth > 0 && entries.some(({ name }) => name === DATABASE_FILE)) return;
    for (const entry of entries.sort((a, b) => byName(a.name, b.name))) {
      if (LITTER.test(entry.name) || signal.aborted || files.length > MAX_FILES) continue;
      const name = folder ? `${folder}/${entry.name}` : entry.name;
      if (entry.isFile()) files.push(name);
      else await visit(name, depth + 1).catch((error) => log.skip(name, error));
    }
  }

  async function visit(name: string, depth: number): Promise<void> {
    const path = join(root, name);
    const target = await realpath(path);
    if (!isChosen(target)) return log.skip(name, OUTSIDE);
    const kind = await stat(target);
    if (kind.isFile()) files.push(name);
    if (!kind.isDirectory()) return;
    if (target !== path) {
      // Links between folders can loop.
      if (isWithin(target, path) || linkedFolders.has(target)) return;
      linkedFolders.add(target);
    }
    await visitFolder(name, depth);
  }

  for (const start of starts) await visit(start, 0);
  signal.throwIfAborted();
  if (files.length <= MAX_FILES) return files;
  throw new LabError(
    `The folder holds more than ${MAX_FILES} files. Import it in parts.`,
    `文件夹内的文件超过 ${MAX_FILES} 个。请分批导入。`,
  );
}
