import { join } from 'node:path';
import { type Language, text } from '../../shared/text.ts';
import { nearestPiece, renderScene } from '../devices/simulated/scenes.ts';
import { exportBundle } from '../models/bundles.ts';
import { findRun, listRuns, type Run } from '../models/runs.ts';
import { addCapture } from '../store/captures.ts';
import { ingestPicture } from '../store/ingest.ts';
import type { Label } from '../store/objects.ts';
import { encodePicture } from '../vision/encode.ts';
import { ensureLot } from '../workspace/lots.ts';
import type { JobContext } from '../workspace/operation.ts';
import { createProject, listProjects, type Project } from '../workspace/projects.ts';
import { requestSchema } from './request.ts';
import { train } from './train.ts';

const NAME = text('Demo (simulated)', '演示（模拟数据）');
const FRAME_NAMES = { labelled: text('leaf-and-stalk', '叶梗混合'), left: text('label-me', '请标注这张') };
const LOTS = 6;
const FRAMES_A_LOT = 3;
/** In the order of the template's classes. */
const CLASSES = ['leaf', 'stalk'];

/** One frame, labelled from the simulation's own truth or else left for the user to label. */
async function addFrame(
  { workspace, operatorId }: JobContext,
  project: Project,
  seed: number,
  labelled: boolean,
): Promise<void> {
  const lot = Math.floor(seed / FRAMES_A_LOT) + 1;
  const { picture, pieces, mmPerPixel } = renderScene('loose-tea', { seed, lot, classes: ['leaf', ...CLASSES] });
  const { objects, ...stored } = await ingestPicture(workspace, project, await encodePicture(picture, 'jpeg'));
  // In the project's own language, so that a build that is taken up again finds its frames.
  const language = project.name === NAME.zh ? 'zh' : 'en';
  const name = labelled ? `${FRAME_NAMES.labelled[language]}-${seed + 1}` : FRAME_NAMES.left[language];
  const labelOf = (className: string): Label => ({
    classId: project.classes[CLASSES.indexOf(className)].id,
    source: 'simulation',
  });
  addCapture(workspace, {
    ...stored,
    projectId: project.id,
    source: 'simulated',
    operatorId,
    mmPerPixel,
    name: `SIM-${lot}/${name}.jpg`,
    lotId: ensureLot(workspace, `SIM-${lot}`),
    objects: objects.map((object) => ({
      ...object,
      label: labelled ? labelOf(nearestPiece(pieces, object.measurements).className) : undefined,
    })),
  });
}

/** A project of simulated leaf and stalk frames, trained and exported. Asked again, it finishes what is missing. */
export async function buildDemo(context: JobContext, language: Language): Promise<{ run: Run; out: string }> {
  const { workspace } = context;
  const project =
    listProjects(workspace).find(({ name, simulated }) => simulated && Object.values(NAME).includes(name)) ??
    createProject(workspace, { name: NAME[language], template: 'leaf-stalk', language, simulated: true });
  if (listRuns(workspace, project.id).every(({ comparison }) => comparison)) {
    const total = LOTS * FRAMES_A_LOT + 1;
    for (let done = 0; done < total; done++) {
      context.signal.throwIfAborted();
      context.report({ stage: text('Simulating frames', '正在生成模拟图片'), done, total });
      await addFrame(context, project, done, done < total - 1);
    }
    await train(context, project.id, requestSchema.parse({ recipe: 'tea-shape' }));
  }
  const out = join(workspace.folder, 'exports', 'demo');
  await exportBundle(workspace, { projectId: project.id, out });
  return { run: findRun(workspace, project.id), out };
}
