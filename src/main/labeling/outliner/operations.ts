import { boundsOf, boxWithin } from '../../../shared/geometry/outline.ts';
import { pointSchema } from '../../../shared/geometry/schema.ts';
import { promptSchema } from '../../../shared/prompt.ts';
import { idSchema } from '../../../shared/schemas.ts';
import { text } from '../../../shared/text.ts';
import { siblingModule } from '../../installation.ts';
import { storedSam } from '../../models/backbones.ts';
import { getCapture } from '../../store/captures.ts';
import { listObjects, type StoredObject } from '../../store/objects.ts';
import { Thread } from '../../threads.ts';
import { command, type EngineContext, query, type Service } from '../../workspace/operation.ts';
import { pixelsOf } from '../pixels/client.ts';
import { ofCapture, retried } from '../schemas.ts';
import { chosenObjects, outlinesOf, reshaping } from '../shapes.ts';
import { boxOperations } from './boxes.ts';
import type { OutlinerTasks } from './tasks.ts';
import { closeUps } from './views.ts';

/** The network holds over a gigabyte, which is freed after this long without use. */
const IDLE_MS = 300_000;
/** Clicks take turns with the views that are being prepared. */
const AT_ONCE = 16;

function openOutliner({ workspace }: EngineContext): Service & { thread: Thread<OutlinerTasks> } {
  const options = { data: workspace.folder, idleMs: IDLE_MS, atOnce: AT_ONCE, awake: true };
  const thread = new Thread<OutlinerTasks>(siblingModule(import.meta.url, 'worker'), options);
  // Ending a thread in the middle of an encoder's run can crash the process.
  return { thread, close: () => thread.finish() };
}

const outlinerOf = (context: EngineContext): Thread<OutlinerTasks> => context.service(openOutliner).thread;

/** The median by area, in which dust counts for little. Found outlines may be clumps, so people's come first. */
function usualLength(objects: StoredObject[]): number | undefined {
  const known = objects.every(isMachines) ? objects : objects.filter((object) => !isMachines(object));
  const sizes = known.map(({ measurements }) => measurements).sort((a, b) => a.area - b.area);
  let rest = sizes.reduce((total, { area }) => total + area, 0) / 2;
  for (const { area, length } of sizes) {
    rest -= area;
    if (rest <= 0) return length;
  }
  return undefined;
}

function isMachines({ origin, labelSource }: StoredObject): boolean {
  return origin === 'found' && labelSource !== 'person' && labelSource !== 'suggestion';
}

export const outlinerOperations = {
  /** Encodes a picture ahead of a click; with `point`, the close-ups that a click there would need. */
  'outliner.prepare': query(
    'staff',
    ofCapture.extend({ point: pointSchema.optional() }),
    async (context, { captureId, point }) => {
      if (!storedSam()) return;
      const capture = getCapture(context.workspace, captureId);
      if (point && closeUps(capture, { ...point, width: 0, height: 0 }).length > 0) {
        const objects = listObjects(context.workspace, captureId);
        const prompt = { inside: [point], outside: [] };
        await outlinerOf(context).run('outline', { capture, prompt, usualLength: usualLength(objects) });
      } else await outlinerOf(context).run('prepare', capture);
    },
  ),

  /**
   * Outlines the piece that a prompt points at, in place of the object `id` if one is given. Fragments of it that were
   * found automatically give way. A piece that has a person's outline or label gets no second outline.
   */
  'objects.outline': command(
    'staff',
    ofCapture.extend({ prompt: promptSchema, id: idSchema.optional(), ...retried }),
    reshaping(
      text('Outlined a piece by clicks or a box', '单击或框选勾画轮廓'),
      async (context, capture, { prompt, id }) => {
        const objects = listObjects(context.workspace, capture.id);
        const others = objects.filter((object) => object.id !== id);
        const mended = id ? chosenObjects(context, capture.id, [id]) : [];
        const shape = await outlinerOf(context).run('outline', { capture, prompt, usualLength: usualLength(others) });
        if (!shape) return [];
        const bounds = boundsOf(shape.outline);
        const near = others.filter(({ outline }) => {
          const { width, height } = boxWithin(bounds, boundsOf(outline));
          return width > 0 && height > 0;
        });
        const shared = await pixelsOf(context).run('overlaps', {
          capture,
          outlines: outlinesOf(near),
          other: shape.outline,
        });
        const covered = near.filter(({ measurements }, at) => shared[at] > measurements.area / 2);
        const isTaken = near.some(
          (object, at) =>
            !isMachines(object) && shared[at] > Math.max(object.measurements.area, shape.measurements.area) / 2,
        );
        return isTaken ? [] : [{ old: [...mended, ...covered.filter(isMachines)], shapes: [shape] }];
      },
    ),
  ),

  ...boxOperations,
};
