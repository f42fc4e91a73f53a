import { existsSync, readdirSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { LabError } from '../../../shared/errors.ts';
import { MANIFEST_FILE } from '../../bundle/manifest.ts';
import { isVersion, modelName } from '../delivery/layout.ts';

/** Where a runtime finds its versions. */
export interface Repository {
  root: string;
  /** The model's folder in `root`. Until the first push to an empty root, there is none. */
  model?: string;
  /** `root` is one exported bundle, with no versions. */
  fixed?: boolean;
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

/** Takes the folder that was pushed to, one model's folder in it, or one bundle. */
export function findRepository(folder: string, project?: string): Repository {
  const root = resolve(folder);
  if (existsSync(join(root, MANIFEST_FILE))) return { root, fixed: true };
  if (holdsVersions(root)) return { root: dirname(root), model: basename(root) };
  if (project === undefined) return { root, model: soleModel(root) };
  return { root, model: foldersIn(root).includes(project) ? project : modelName(project.normalize('NFC')) };
}
