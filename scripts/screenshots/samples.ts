// Simulated work that the demo lacks: tobacco to grade, shoots with parts, and a panel's scores.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { renderScene } from '../../src/main/devices/simulated/scenes.ts';
import { addCapture } from '../../src/main/store/captures.ts';
import { ingestPicture } from '../../src/main/store/ingest.ts';
import { addPart } from '../../src/main/store/parts.ts';
import { encodePicture } from '../../src/main/vision/encode.ts';
import { outlineOf } from '../../src/main/vision/outlines.ts';
import type { Picture } from '../../src/main/vision/picture.ts';
import { createProject, type Project } from '../../src/main/workspace/projects.ts';
import type { Workspace } from '../../src/main/workspace/workspace.ts';
import type { Scheme } from '../../src/shared/panel/scheme.ts';
import { type Language, text } from '../../src/shared/text.ts';
import { range } from '../../src/shared/vector.ts';
import { scratchFolder } from '../../test/support/scratch.ts';
import { SHOOT_PARTS, simulatedShoots } from '../../test/support/shoots.ts';

export const TASTERS = [text('Li', '李敏'), text('Wang', '王芳'), text('Zhao', '赵强')];

async function add(workspace: Workspace, project: Project, picture: Picture, name: string): Promise<number> {
  const stored = await ingestPicture(workspace, project, await encodePicture(picture, 'jpeg'));
  return addCapture(workspace, { ...stored, projectId: project.id, source: 'simulated', name }).id;
}

/** The simulated leaf is fresh and green, and GB 2635 grades cured leaf, which is orange. */
function cured(picture: Picture): Picture {
  const data = picture.data.map((_, at, rgb) => Math.min(255, rgb[at - (at % 3) + 1] * [1.3, 0.85, 0.3][at % 3]));
  return { ...picture, data };
}

export async function addTobacco(workspace: Workspace, language: Language): Promise<Project> {
  const name = text('Tobacco (simulated)', '烤烟（模拟数据）')[language];
  const project = createProject(workspace, { name, template: 'gb-2635', language, simulated: true });
  for (const seed of range(3)) {
    const { picture } = renderScene('tobacco-leaf', { seed, classes: ['middle'] });
    await add(workspace, project, cured(picture), `leaf-${seed + 1}.jpg`);
  }
  return project;
}

export async function addShoots(workspace: Workspace, language: Language): Promise<Project> {
  const name = text('Shoots (simulated)', '鲜叶（模拟数据）')[language];
  const project = createProject(workspace, { name, template: 'fresh-shoot', language, simulated: true });
  const { picture, shoots } = simulatedShoots(1, 0.3);
  const captureId = await add(workspace, project, picture, 'shoots.jpg');
  for (const { name, region } of shoots.flatMap(({ parts }) => parts)) {
    const partClassId = project.partClasses[SHOOT_PARTS.indexOf(name)].id;
    addPart(workspace, captureId, { partClassId, outline: outlineOf(region) });
  }
  return project;
}

/** Each taster scores four lots twice. @returns The file. */
export function writeScores({ factors }: Scheme, language: Language): string {
  const rows = range(24).map((row) => {
    const [taster, lot, replicate] = [row % 3, Math.floor(row / 3) % 4, Math.floor(row / 12)];
    const scores = factors.map((_, factor) => 92 - 8 * lot + ((row * (factor + 2)) % 7));
    return [TASTERS[taster][language], `SIM-${lot + 1}`, replicate + 1, ...scores].join();
  });
  const head = [text('taster,sample,replicate', '审评员,样品,重复')[language], ...factors.map(({ name }) => name)];
  const file = join(scratchFolder(), 'scores.csv');
  writeFileSync(file, [head.join(), ...rows].join('\n'));
  return file;
}
