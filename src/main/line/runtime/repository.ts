import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { LabError } from '../../../shared/errors.ts';
import { MANIFEST_FILE, summarySchema } from '../../bundle/manifest.ts';
import { isVersion, modelName, parseJson } from '../delivery/layout.ts';

/** Where a runtime finds its versions. */
export interface Repository {
  root: string;
  /** The model's folder in `root`. Until the first push to an empty root, there is none. */
  model?: string;
  /** `root` is one exported bundle, with no versions. */
  fixed?: boolean;
}

/** The version that a runtime reports for an exported bundle. */
export const EXPORTED = 0;

export function takesNoPushes(): LabError {
  return new LabError(
    'This sorter was started on one exported bundle, so it keeps no versions to add to or go back to. Start it with --models naming a folder to push to, which may be empty.',
    '此分选机是用单个导出的模型包启动的，不保留历次下发的模型，因此无法下发或回退。请将 --models 改为用于接收下发的文件夹（可以为空）后重新启动。',
  );
}

function foldersIn(folder: string): string[] {
  const entries = existsSync(folder) ? readdirSync(folder, { withFileTypes: true }) : [];
  return entries.filter((entry) => !entry.isFile() && !entry.name.startsWith('.')).map(({ name }) => name);
}

function holdsVersions(folder: string): boolean {
  try {
    return foldersIn(folder).some((name) => isVersion(name) && existsSync(join(folder, name, MANIFEST_FILE)));
  } catch {
    // Such as lost+found at the top of a stick.
    return false;
  }
}

/** The one model in `root`, if there is one yet. */
export function soleModel(root: string): string | undefined {
  const models = foldersIn(root).filter((name) => holdsVersions(join(root, name)));
  if (models.length <= 1) return models[0];
  throw new LabError(
    `${root} holds several models: ${models.join(', ')}. Choose one with --model.`,
    `${root} 中有多个模型：${models.join('、')}。请用 --model 指定其一。`,
  );
}

/** The folder keeps its name when the project is renamed, and the newer versions in it have the new one. */
function holdsProject(folder: string, project: string): boolean {
  const manifests = holdsVersions(folder) ? foldersIn(folder).map((name) => join(folder, name, MANIFEST_FILE)) : [];
  return manifests.some(
    (file) => existsSync(file) && parseJson(summarySchema, readFileSync(file))?.project === project,
  );
}

/** Takes the folder that was pushed to, one model's folder in it, or one bundle. */
export function findRepository(folder: string, project?: string): Repository {
  const root = resolve(folder);
  if (existsSync(join(root, MANIFEST_FILE))) return { root, fixed: true };
  if (holdsVersions(root)) return { root: dirname(root), model: basename(root) };
  if (project === undefined) return { root, model: soleModel(root) };
  const [name, folders] = [project.normalize('NFC'), foldersIn(root)];
  const model = [project, modelName(name)].find((one) => folders.includes(one));
  return { root, model: model ?? folders.find((one) => holdsProject(join(root, one), name)) ?? modelName(name) };
}
