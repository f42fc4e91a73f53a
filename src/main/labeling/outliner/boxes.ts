import { sql } from 'kysely';
import { boundsOf } from '../../../shared/geometry/outline.ts';
import { areaOf } from '../../../shared/geometry/polygon.ts';
import { idSchema, ofProject } from '../../../shared/schemas.ts';
import { text } from '../../../shared/text.ts';
import { requireSam } from '../../models/backbones.ts';
import { getCapture } from '../../store/captures.ts';
import { sharedFieldLabels } from '../../store/fieldLabels.ts';
import { type Edit, recordEdit } from '../../store/history/edit.ts';
import { capturesOf, objectsIn, withObjects } from '../../store/live.ts';
import { pickObjects } from '../../store/objects.ts';
import { job, query } from '../../workspace/operation.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import type { MeasuredOutline } from '../pixels/tasks.ts';
import { ofCapture } from '../schemas.ts';

const WORDS = text('Turned imported boxes into outlines', '将导入的矩形框转为轮廓');

/** A project, or one of its pictures. */
const scopeSchema = ofProject.extend({ captureId: idSchema.optional() });

/** Upright rectangles that came with a dataset. One that a person has moved or reshaped since counts as drawn. */
function importedBoxes(
  workspace: Workspace,
  projectId: number,
  captureId?: number,
): { id: number; captureId: number }[] {
  const captures = capturesOf(projectId).where('captures.source', '!=', 'sorter');
  const fourCornered = withObjects(captureId ? captures.where('captures.id', '=', captureId) : captures)
    .where('origin', '=', 'imported')
    .where(sql`json_array_length(outline, '$[0][0]')`, '=', 8)
    .select(['objects.id', 'captureId', 'outline']);
  return workspace.all(fourCornered).filter(({ outline }) => {
    const { width, height } = boundsOf(outline);
    return outline.flat().length === 1 && areaOf(outline) > 0.999 * width * height;
  });
}

/** The outline takes the label that the box has by now. A box that someone has meanwhile changed or deleted is left. */
function replaceBox(
  edit: Edit,
  capture: { id: number; projectId: number },
  id: number,
  shape: MeasuredOutline,
): boolean {
  const columns = [
    'classId',
    'labelSource as source',
    'labelDetail as detail',
    'labelledBy as operatorId',
    'confirmed',
  ] as const;
  const box = edit.workspace.get(objectsIn(capture.id).where('id', '=', id).select(columns));
  if (!box) return false;
  const { classId, source, detail } = box;
  const label = classId && source ? { ...box, classId, source, detail: detail ?? undefined } : undefined;
  edit.deleteObject(id);
  edit.addObject(capture, { ...shape, origin: 'imported', label, fields: sharedFieldLabels(edit.workspace, [id]) });
  return true;
}

export const boxOperations = {
  'outliner.countBoxes': query(
    'staff',
    ofProject.extend(ofCapture.shape),
    ({ workspace }, { projectId, captureId }) => importedBoxes(workspace, projectId, captureId).length,
  ),

  /** One step of the history. A box in which the network sees nothing stays. */
  'outliner.outlineBoxes': job('staff', scopeSchema, async (context, { projectId, captureId }) => {
    requireSam();
    const { workspace } = context;
    const { outline } = (await import('./tasks.ts')).outlinerTasks(workspace.folder);
    const all = importedBoxes(workspace, projectId, captureId);
    let [done, outlined] = [0, 0];
    let continues: number | undefined;
    for (const [id, rows] of Map.groupBy(all, (row) => row.captureId)) {
      const capture = getCapture(workspace, id);
      // From top to bottom, so that each close-up is encoded once.
      const boxes = pickObjects(
        workspace,
        id,
        rows.map((row) => row.id),
      ).sort((a, b) => a.measurements.y - b.measurements.y);
      const shapes = new Map<number, MeasuredOutline>();
      for (const box of boxes) {
        context.signal.throwIfAborted();
        context.report({ stage: text('Outlining boxes', '正在勾画轮廓'), done: done++, total: all.length });
        const shape = await outline({ capture, prompt: { box: boundsOf(box.outline), inside: [], outside: [] } });
        if (shape) shapes.set(box.id, shape);
      }
      recordEdit(context, { projectId, captureId, words: WORDS, continues }, (edit) => {
        for (const [boxId, shape] of shapes) outlined += Number(replaceBox(edit, capture, boxId, shape));
        continues = edit.id ?? continues;
      });
    }
    return { outlined, left: all.length - outlined };
  }),
};
