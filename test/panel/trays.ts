import { renderScene } from '../../src/main/devices/simulated/scenes.ts';
import { encodePicture } from '../../src/main/vision/encode.ts';
import { addCapture } from '../../src/main/workspace/captures.ts';
import { ingestPicture } from '../../src/main/workspace/ingest.ts';
import { ensureLot } from '../../src/main/workspace/lots.ts';
import { createProject, type Project } from '../../src/main/workspace/projects.ts';
import { Workspace } from '../../src/main/workspace/workspace.ts';
import { scratchFolder } from '../support/scratch.ts';

/** What the lots SIM-1 to SIM-4 deserve. */
export const TRAY_SCORES = [93, 91, 66, 63];

/** Three simulated pictures, unlabelled: trays of a grade, or else loose pieces. @returns The lot's id. */
export async function addScenes(workspace: Workspace, project: Project, code: string, grade?: string) {
  const lotId = ensureLot(workspace, code);
  for (const take of [0, 1, 2]) {
    const options = { seed: 10 * lotId + take, size: { width: 240, height: 240 }, mmPerPixel: 0.25 };
    const { picture } = grade
      ? renderScene('tea-tray', { ...options, classes: [grade] })
      : renderScene('loose-tea', options);
    const stored = await ingestPicture(workspace, project, await encodePicture(picture, 'jpeg'));
    addCapture(workspace, {
      ...stored,
      projectId: project.id,
      name: `${code}/${take}.jpg`,
      source: 'simulated',
      lotId,
    });
  }
  return lotId;
}

export async function trayWorkspace(folder = scratchFolder()) {
  const workspace = new Workspace(folder, { create: true });
  const project = createProject(workspace, { name: 'Trays', template: 'tea-grade', simulated: true });
  const lotIds: number[] = [];
  for (const [lot, score] of TRAY_SCORES.entries()) {
    lotIds.push(await addScenes(workspace, project, `SIM-${lot + 1}`, score > 90 ? 'grade 1' : 'grade 4'));
  }
  return { workspace, project, lotIds };
}

export const QUICK_RECIPE = {
  recipe: 'composed',
  settings: { features: ['colour-means'], projection: 'none', learners: [{ name: 'logistic' }], studies: [] },
};
