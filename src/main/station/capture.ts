import { LabError } from '../../shared/errors.ts';
import type { Task } from '../../shared/task.ts';
import { TEMPLATES } from '../../shared/templates.ts';
import { staleError, staleSteps } from '../devices/calibration/calibration.ts';
import type { Shot } from '../devices/rig.ts';
import type { Context } from '../workspace/operation.ts';
import type { Project } from '../workspace/projects.ts';
import { fileCapture, type Order, type StationCapture, stationCapture } from './filing.ts';
import type { Setup } from './setup.ts';
import type { Bay } from './station.ts';

/** Lays a sample of the ordered class before the simulated camera, so that the label is true of the picture. */
export function stageSample({ rig: { bench } }: Bay, project: Project, classId: number | null): void {
  const name = project.classes.find(({ id }) => id === classId)?.name;
  const known = TEMPLATES[project.template].classes.find((entry) => entry.name.zh === name)?.name.en ?? name;
  [bench.target, bench.classes] = [null, known ? [known] : []];
}

/** Develops, stores and files a shot. */
export async function keepShot(
  context: Context,
  bay: Bay,
  setup: Setup,
  order: Order,
  shot: Shot,
): Promise<StationCapture> {
  const stale = staleSteps(setup.calibration, shot.conditions);
  if (stale.length > 0) throw staleError(stale);
  if (setup.settings.scale.kind === 'simulated' && !shot.facts.simulated) {
    throw new LabError(
      'A real picture cannot take a simulated weight. Choose a real scale, or none.',
      '真实图片不能记录模拟重量。请选择真实的天平，或不使用天平。',
    );
  }
  const grams = bay.grams ?? (await bay.rig.withScale(setup.settings, (scale) => scale.weigh()));
  const print = await bay.darkroom.develop('print', setup, shot);
  const capture = fileCapture(context, order, { setup, shot, print, grams });
  bay.grams = null;
  bay.rig.bench.seed++;
  return capture;
}

export async function capture(
  context: Context,
  bay: Bay,
  setup: Setup,
  order: Order,
  task: Task,
): Promise<StationCapture> {
  const earlier = order.retakes ? stationCapture(context.workspace, order.projectId, order.retakes) : undefined;
  const wanted = earlier ? { ...order, lot: earlier.lot, classId: earlier.classId } : order;
  stageSample(bay, setup.project, wanted.classId);
  const shot = await bay.rig.shoot(setup.settings, task);
  // A retake is of the same portion, which need not be weighed again.
  return keepShot(context, earlier ? { ...bay, grams: earlier.grams } : bay, setup, wanted, shot);
}
