import { existsSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { renderScene, SCENES } from '../src/main/devices/simulated/scenes.ts';
import { exchangeOperations } from '../src/main/exchange/operations.ts';
import { shippedFile } from '../src/main/installation.ts';
import { encodePicture } from '../src/main/vision/encode.ts';
import type { JobContext } from '../src/main/workspace/operation.ts';
import { projectNamed } from '../src/main/workspace/projects.ts';
import { Workspace } from '../src/main/workspace/workspace.ts';
import type { Subject } from '../src/shared/segmentation.ts';
import { UNWATCHED } from '../src/shared/task.ts';

/** Public photographs, kept beside the checkout: a folder for each class, and labels.csv. */
export const REAL_SETS = {
  'coffee-beans': 'single',
  'coffee-leaf': 'single',
  'tea-leaf-age': 'whole',
  'grain-frames': 'many',
  'bulk-dry-leaf': 'whole',
} as const;

export interface PhotoSet {
  name: string;
  folder: string;
  subject: Subject;
}

export function realSet(name: keyof typeof REAL_SETS): PhotoSet | undefined {
  const folder = shippedFile(`../shared/data/${name}`);
  return existsSync(folder) ? { name, folder, subject: REAL_SETS[name] } : undefined;
}

/** Stands in for a real set where there is none, for timing only. */
export async function simulatedSet(
  scratch: string,
  scene: 'tea-tray' | 'tobacco-leaf',
  count: number,
): Promise<PhotoSet> {
  const folder = join(scratch, scene);
  const rows = ['file,class,lot'];
  for (let seed = 0; seed < count; seed++) {
    const size = { width: 304, height: 228 };
    const { picture, className } = renderScene(scene, { seed, size, lot: seed % 40 });
    await mkdir(join(folder, `${className}`), { recursive: true });
    await writeFile(join(folder, `${className}/${seed}.jpg`), await encodePicture(picture, 'jpeg'));
    rows.push(`${className}/${seed}.jpg,${className},${seed % 40}`);
  }
  await writeFile(join(folder, 'labels.csv'), rows.join('\n'));
  return { name: `simulated ${scene}`, folder, subject: SCENES[scene].subject };
}

/** A new workspace with the set as its one project. */
export async function importInto(folder: string, set: PhotoSet): Promise<{ context: JobContext; projectId: number }> {
  const context = { workspace: new Workspace(folder, { create: true }), operatorId: null, ...UNWATCHED };
  const table = join(set.folder, 'labels.csv');
  await exchangeOperations['dataset.import'].run(context, {
    paths: [set.folder],
    project: set.name,
    subject: set.subject,
    table,
  });
  return { context, projectId: projectNamed(context.workspace, set.name).id };
}
