import { sql } from 'kysely';
import { z } from 'zod';
import { LabError } from '../../shared/errors.ts';
import type { Outline } from '../../shared/geometry/outline.ts';
import { shiftedOutline } from '../../shared/geometry/outline.ts';
import { outlineSchema, pointSchema } from '../../shared/geometry/schema.ts';
import { piecesGoneError } from '../../shared/labeling.ts';
import { idSchema } from '../../shared/schemas.ts';
import { type Text, text } from '../../shared/text.ts';
import { type Capture, getCapture } from '../store/captures.ts';
import { sharedFieldLabels } from '../store/fieldLabels.ts';
import { type Edit, type Heading, recordEdit } from '../store/history/edit.ts';
import { personsLabel, requirePresent } from '../store/labels.ts';
import { objectsIn } from '../store/live.ts';
import { type Label, labelOf, listObjects, pickObjects, type StoredObject } from '../store/objects.ts';
import { db } from '../store/query.ts';
import { type Context, command, type EngineContext } from '../workspace/operation.ts';
import { getProject } from '../workspace/projects.ts';
import { pixelsOf } from './pixels/client.ts';
import type { MeasuredOutline } from './pixels/tasks.ts';
import { ofCapture, ofObjects, retried } from './schemas.ts';

/** Some objects give way to others. */
interface Replacement {
  old: StoredObject[];
  shapes: MeasuredOutline[];
  /** For shapes that replace nothing. Without it they take the picture's class, if it has one. */
  label?: Label;
  /** The object whose labels in the other fields they copy, if they replace none. */
  copyOf?: number;
}

/** The label that all the labelled ones agree on, with who gave it and how. */
function sharedLabel({ workspace }: Edit, objects: StoredObject[]): Label | undefined {
  const labelled = objects.filter(({ classId }) => classId !== null);
  if (new Set(labelled.map(({ classId }) => classId)).size !== 1) return undefined;
  return labelOf(workspace, labelled[0].id);
}

/** The picture's class, credited as on the objects that have carried it so far. */
export function pictureLabel({ workspace }: Edit, { id, classId }: Capture): Label | undefined {
  if (classId === null) return undefined;
  const carriers = db.selectFrom('objects').select('id').where('captureId', '=', id).where('classId', '=', classId);
  const first = workspace.get(carriers.orderBy('id'));
  return first ? labelOf(workspace, first.id) : { classId, source: 'import' };
}

/** A picture's one sample keeps its fields, as it keeps its class, when its outline is deleted and drawn again. */
function formerSample({ workspace }: Edit, { id, projectId }: Capture): number[] {
  if (getProject(workspace, projectId).subject === 'many') return [];
  const newest = db.selectFrom('objects').select('id').where('captureId', '=', id).orderBy('id', 'desc').limit(1);
  return workspace.all(newest).map((object) => object.id);
}

function requireCurrent({ workspace }: Context, captureId: number, objects: StoredObject[]): void {
  const present = objectsIn(captureId).select('id');
  if (!objects.every(({ id, classId }) => workspace.get(present.where('id', '=', id).where('classId', 'is', classId))))
    throw piecesGoneError();
}

export function chosenObjects({ workspace }: Context, captureId: number, ids: number[]): StoredObject[] {
  requirePresent(workspace, ids);
  return pickObjects(workspace, captureId, ids);
}

/** An outline that is sent twice, because the first answer was lost, is added once. */
function isOutlined({ workspace }: Context, captureId: number, { outline }: MeasuredOutline): boolean {
  return workspace.get(objectsIn(captureId).select('id').where('outline', '=', sql.val(outline))) !== undefined;
}

function replace(context: Context, capture: Capture, heading: Heading, replacements: Replacement[]): number[] {
  return recordEdit(context, heading, (edit) => {
    const made = replacements.flatMap(({ old, shapes, label: given, copyOf }) => {
      requireCurrent(context, capture.id, old);
      if (heading.madeAt && old.length === 0 && shapes.every((shape) => isOutlined(context, capture.id, shape)))
        return [];
      const label = given ?? (old.length > 0 ? sharedLabel(edit, old) : pictureLabel(edit, capture));
      const fields = sharedFieldLabels(
        edit.workspace,
        copyOf ? [copyOf] : old.length > 0 ? old.map(({ id }) => id) : formerSample(edit, capture),
      );
      for (const { id } of old) edit.deleteObject(id, shapes.length === 0);
      return shapes.map((shape) => edit.addObject(capture, { ...shape, origin: 'drawn', label, fields }));
    });
    // A picture is not done once its last outline goes, nor empty once it has one.
    const untrue = edit.workspace.get(objectsIn(capture.id).select('id')) ? 'empty' : 'done';
    if (edit.id && capture.state === untrue) edit.set('captures', capture.id, { state: 'open' });
    return made;
  });
}

/** A command that changes outlines, and answers with the ids of the objects that it made. */
export function reshaping<Input extends { captureId: number; madeAt?: string }>(
  words: Text,
  plan: (context: EngineContext, capture: Capture, input: Input) => Promise<Replacement[]>,
): (context: EngineContext, input: Input) => Promise<number[]> {
  return async (context, input) => {
    const capture = getCapture(context.workspace, input.captureId);
    if (getProject(context.workspace, capture.projectId).subject !== 'whole') {
      const heading = { projectId: capture.projectId, captureId: capture.id, words, madeAt: input.madeAt };
      return replace(context, capture, heading, await plan(context, capture, input));
    }
    throw new LabError(
      'In this project the whole picture is the sample, so it has no outlines to change.',
      '本项目以整张图为样品，没有可编辑的轮廓。',
    );
  };
}

export const outlinesOf = (objects: { outline: Outline }[]): Outline[] => objects.map(({ outline }) => outline);

/** Each object that fell into several parts gives way to them. */
function parted(objects: StoredObject[], parts: MeasuredOutline[][]): Replacement[] {
  return objects.flatMap((object, at) => (parts[at].length > 1 ? [{ old: [object], shapes: parts[at] }] : []));
}

const inPicture = ofCapture.extend(retried);
const onObjects = ofObjects.extend(retried);

export const shapeOperations = {
  'objects.draw': command(
    'staff',
    inPicture.extend({ outline: outlineSchema }),
    reshaping(text('Drew an outline', '绘制轮廓'), async (context, capture, { outline }) => [
      { old: [], shapes: await pixelsOf(context).run('measure', { capture, outlines: [outline] }) },
    ]),
  ),

  /** Copies objects of any capture in the project, with their labels, `offset` pixels right and down. */
  'objects.paste': command(
    'staff',
    inPicture.extend({ from: ofObjects, offset: z.number().min(0).max(1e5) }),
    reshaping(text('Pasted outlines', '粘贴轮廓'), async (context, capture, { from, offset }) => {
      if (getCapture(context.workspace, from.captureId).projectId !== capture.projectId) return [];
      const originals = pickObjects(context.workspace, from.captureId, from.ids);
      const outlines = originals.map(({ outline }) => shiftedOutline(outline, offset, offset));
      const shapes = await pixelsOf(context).run('measure', { capture, outlines });
      return originals.map(({ id, classId }, at) => ({
        old: [],
        copyOf: id,
        shapes: [shapes[at]],
        label: classId ? personsLabel(context, classId) : undefined,
      }));
    }),
  ),

  'objects.reshape': command(
    'staff',
    inPicture.extend({ id: idSchema, outline: outlineSchema }),
    reshaping(text('Edited an outline', '编辑轮廓'), async (context, capture, { id, outline }) => {
      const shapes = await pixelsOf(context).run('measure', { capture, outlines: [outline] });
      return chosenObjects(context, capture.id, [id]).map((object) => ({ old: [object], shapes }));
    }),
  ),

  /** Outlines the piece under a click, leaving out what is outlined already. */
  'objects.pick': command(
    'staff',
    inPicture.extend({ point: pointSchema }),
    reshaping(text('Outlined a missed piece', '补选漏检物料'), async (context, capture, { point }) => {
      const { segmentation } = getProject(context.workspace, capture.projectId);
      const taken = outlinesOf(listObjects(context.workspace, capture.id));
      return [{ old: [], shapes: await pixelsOf(context).run('pick', { capture, point, segmentation, taken }) }];
    }),
  ),

  'objects.cut': command(
    'staff',
    onObjects.extend({ stroke: z.array(pointSchema).min(2).max(10_000) }),
    reshaping(text('Cut pieces apart', '切开物料'), async (context, capture, { ids, stroke }) => {
      const objects = chosenObjects(context, capture.id, ids);
      return parted(objects, await pixelsOf(context).run('cut', { capture, outlines: outlinesOf(objects), stroke }));
    }),
  ),

  'objects.split': command(
    'staff',
    onObjects,
    reshaping(text('Split touching pieces', '拆分粘连物料'), async (context, capture, { ids }) => {
      const objects = chosenObjects(context, capture.id, ids);
      return parted(objects, await pixelsOf(context).run('split', { capture, outlines: outlinesOf(objects) }));
    }),
  ),

  'objects.merge': command(
    'staff',
    onObjects,
    reshaping(text('Merged pieces', '合并物料'), async (context, capture, { ids }) => {
      const old = chosenObjects(context, capture.id, ids);
      if (old.length < 2) return [];
      return [{ old, shapes: [await pixelsOf(context).run('merge', { capture, outlines: outlinesOf(old) })] }];
    }),
  ),

  'objects.delete': command(
    'staff',
    onObjects,
    reshaping(text('Deleted outlines', '删除轮廓'), async (context, capture, { ids }) => [
      { old: chosenObjects(context, capture.id, ids), shapes: [] },
    ]),
  ),
};
