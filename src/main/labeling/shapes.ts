import { z } from 'zod';
import { LabError } from '../../shared/errors.ts';
import type { Outline } from '../../shared/geometry/outline.ts';
import { outlineSchema, pointSchema } from '../../shared/geometry/schema.ts';
import { shiftedOutline } from '../../shared/geometry/shift.ts';
import { idSchema } from '../../shared/schemas.ts';
import { type Text, text } from '../../shared/text.ts';
import { type Capture, getCapture } from '../workspace/captures.ts';
import { type Label, listObjects, pickObjects, type StoredObject } from '../workspace/objects.ts';
import { type Context, command, type EngineContext } from '../workspace/operation.ts';
import { getProject } from '../workspace/projects.ts';
import { type Edit, recordEdit } from './history/edit.ts';
import { personsLabel } from './labels.ts';
import { pixelsOf } from './pixels/client.ts';
import type { Shape } from './pixels/tasks.ts';
import { ofCapture, ofObjects } from './schemas.ts';

/** Some objects give way to others. */
interface Replacement {
  old: StoredObject[];
  shapes: Shape[];
  /** For shapes that replace nothing. Without it they take the picture's class, if it has one. */
  label?: Label;
}

/** The label that all the labelled ones agree on, with who gave it and how. */
function sharedLabel({ workspace }: Edit, objects: StoredObject[]): Label | undefined {
  const labelled = objects.filter(({ classId }) => classId !== null);
  if (new Set(labelled.map(({ classId }) => classId)).size !== 1) return undefined;
  return workspace.get<Label>(
    `SELECT class_id AS classId, label_source AS source, label_detail AS detail, labelled_by AS operatorId
     FROM objects WHERE id = ?`,
    labelled[0].id,
  );
}

/** The picture's class, credited as on the objects that have carried it so far. */
export function pictureLabel(edit: Edit, { id, classId }: Capture): Label | undefined {
  if (classId === null) return undefined;
  const sql = 'SELECT id, class_id AS classId FROM objects WHERE capture_id = ? AND class_id = ? ORDER BY id LIMIT 1';
  return sharedLabel(edit, edit.workspace.all(sql, id, classId)) ?? { classId, source: 'import' };
}

function requireCurrent({ workspace }: Context, captureId: number, objects: StoredObject[]): void {
  const sql = 'SELECT 1 FROM objects WHERE id = ? AND capture_id = ? AND deleted_at IS NULL AND class_id IS ?';
  if (objects.every(({ id, classId }) => workspace.get(sql, id, captureId, classId))) return;
  throw new LabError('These pieces changed meanwhile. Try again.', '这些物料刚刚已被改动。请重试。');
}

function replace(context: Context, capture: Capture, words: Text, replacements: Replacement[]): number[] {
  const { id: captureId, projectId } = capture;
  return recordEdit(context, { projectId, captureId, words }, (edit) =>
    replacements.flatMap(({ old, shapes, label: given }) => {
      requireCurrent(context, captureId, old);
      const label = given ?? (old.length > 0 ? sharedLabel(edit, old) : pictureLabel(edit, capture));
      for (const { id } of old) edit.deleteObject(id);
      if (capture.state === 'empty' && shapes.length > 0) edit.set('captures', captureId, { state: 'open' });
      return shapes.map((shape) => edit.addObject(capture, { ...shape, origin: 'drawn', label }));
    }),
  );
}

/** A command that changes outlines, and answers with the ids of the objects that it made. */
function reshaping<Input extends { captureId: number }>(
  words: Text,
  plan: (context: EngineContext, capture: Capture, input: Input) => Promise<Replacement[]>,
): (context: EngineContext, input: Input) => Promise<number[]> {
  return async (context, input) => {
    const capture = getCapture(context.workspace, input.captureId);
    if (getProject(context.workspace, capture.projectId).subject !== 'whole') {
      return replace(context, capture, words, await plan(context, capture, input));
    }
    throw new LabError(
      'In this project the whole picture is the sample, so it has no outlines to change.',
      '本项目以整张图为样品，没有可编辑的轮廓。',
    );
  };
}

const outlinesOf = (objects: StoredObject[]): Outline[] => objects.map(({ outline }) => outline);

/** Each object that fell into several parts gives way to them. */
function parted(objects: StoredObject[], parts: Shape[][]): Replacement[] {
  return objects.flatMap((object, at) => (parts[at].length > 1 ? [{ old: [object], shapes: parts[at] }] : []));
}

export const shapeOperations = {
  'objects.draw': command(
    ofCapture.extend({ outline: outlineSchema }),
    reshaping(text('Drew an outline', '绘制轮廓'), async (context, capture, { outline }) => [
      { old: [], shapes: await pixelsOf(context).run('measure', { capture, outlines: [outline] }) },
    ]),
  ),

  /** Copies objects of any capture in the project, with their labels, `offset` pixels right and down. */
  'objects.paste': command(
    ofCapture.extend({ from: ofObjects, offset: z.number().min(0).max(1e5) }),
    reshaping(text('Pasted outlines', '粘贴轮廓'), async (context, capture, { from, offset }) => {
      if (getCapture(context.workspace, from.captureId).projectId !== capture.projectId) return [];
      const originals = pickObjects(context.workspace, from.captureId, from.ids);
      const outlines = originals.map(({ outline }) => shiftedOutline(outline, offset, offset));
      const shapes = await pixelsOf(context).run('measure', { capture, outlines });
      return originals.map(({ classId }, at) => ({
        old: [],
        shapes: [shapes[at]],
        label: classId ? personsLabel(context, classId) : undefined,
      }));
    }),
  ),

  'objects.reshape': command(
    ofCapture.extend({ id: idSchema, outline: outlineSchema }),
    reshaping(text('Edited an outline', '编辑轮廓'), async (context, capture, { id, outline }) => {
      const shapes = await pixelsOf(context).run('measure', { capture, outlines: [outline] });
      return pickObjects(context.workspace, capture.id, [id]).map((object) => ({ old: [object], shapes }));
    }),
  ),

  /** Outlines the piece under a click, leaving out what is outlined already. */
  'objects.pick': command(
    ofCapture.extend({ point: pointSchema }),
    reshaping(text('Outlined a missed piece', '补选漏检物料'), async (context, capture, { point }) => {
      const { segmentation } = getProject(context.workspace, capture.projectId);
      const taken = outlinesOf(listObjects(context.workspace, capture.id));
      return [{ old: [], shapes: await pixelsOf(context).run('pick', { capture, point, segmentation, taken }) }];
    }),
  ),

  'objects.cut': command(
    ofObjects.extend({ stroke: z.array(pointSchema).min(2).max(10_000) }),
    reshaping(text('Cut pieces apart', '切开物料'), async (context, capture, { ids, stroke }) => {
      const objects = pickObjects(context.workspace, capture.id, ids);
      return parted(objects, await pixelsOf(context).run('cut', { capture, outlines: outlinesOf(objects), stroke }));
    }),
  ),

  'objects.split': command(
    ofObjects,
    reshaping(text('Split touching pieces', '拆分粘连物料'), async (context, capture, { ids }) => {
      const objects = pickObjects(context.workspace, capture.id, ids);
      return parted(objects, await pixelsOf(context).run('split', { capture, outlines: outlinesOf(objects) }));
    }),
  ),

  'objects.merge': command(
    ofObjects,
    reshaping(text('Merged pieces', '合并物料'), async (context, capture, { ids }) => {
      const old = pickObjects(context.workspace, capture.id, ids);
      if (old.length < 2) return [];
      return [{ old, shapes: [await pixelsOf(context).run('merge', { capture, outlines: outlinesOf(old) })] }];
    }),
  ),

  'objects.delete': command(
    ofObjects,
    reshaping(text('Deleted outlines', '删除轮廓'), async ({ workspace }, capture, { ids }) => [
      { old: pickObjects(workspace, capture.id, ids), shapes: [] },
    ]),
  ),
};
