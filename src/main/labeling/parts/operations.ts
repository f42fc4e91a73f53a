import { z } from 'zod';
import { LabError } from '../../../shared/errors.ts';
import { outlineHolds } from '../../../shared/geometry/polygon.ts';
import { outlineSchema, pointSchema } from '../../../shared/geometry/schema.ts';
import { idSchema } from '../../../shared/schemas.ts';
import { type Text, text } from '../../../shared/text.ts';
import { getCapture } from '../../store/captures.ts';
import { outdatedError, recordEdit } from '../../store/history/edit.ts';
import { listObjects } from '../../store/objects.ts';
import { addPart, listParts, type NewPart, type StoredPart } from '../../store/parts.ts';
import { command, type EngineContext, query } from '../../workspace/operation.ts';
import { getPartClass } from '../../workspace/partClasses.ts';
import { now } from '../../workspace/workspace.ts';
import { pixelsOf } from '../pixels/client.ts';
import { ofCapture, ofObjects, retried } from '../schemas.ts';
import { outlinesOf } from '../shapes.ts';
import { partClassOperations } from './classes.ts';
import type { Marked } from './tasks.ts';

/** A picture as an edit finds it. */
interface Editing {
  pixels: ReturnType<typeof pixelsOf>;
  marked: Marked;
  parts: StoredPart[];
  /** Refuses any that are gone. */
  chosen(ids: number[]): StoredPart[];
}

/** Some parts give way to others. `kept` are what is left of the old, where those were not the point of the edit. */
interface Replacement {
  old?: StoredPart[];
  made?: NewPart[];
  kept?: NewPart[];
}

function partsGone(): LabError {
  return new LabError(
    'Those parts have been changed or deleted since. Look again.',
    '这些局部区域已被修改或删除。请重新查看。',
  );
}

/** A command that changes a picture's parts, and answers with the ids of those that it made. */
function editing<Input extends { captureId: number; madeAt?: string }>(
  words: Text,
  plan: (picture: Editing, input: Input) => Replacement | Promise<Replacement>,
): (context: EngineContext, input: Input) => Promise<number[]> {
  return async (context, input) => {
    const [{ workspace }, { captureId, madeAt }] = [context, input];
    const capture = getCapture(workspace, captureId);
    const parts = listParts(workspace, captureId);
    function chosen(ids: number[]): StoredPart[] {
      const present = listParts(workspace, captureId).filter(({ id }) => ids.includes(id));
      if (present.length === new Set(ids).size) return present;
      throw madeAt ? outdatedError() : partsGone();
    }
    const marked = { capture, pieces: outlinesOf(listObjects(workspace, captureId)), parts: outlinesOf(parts) };
    const { old = [], made = [], kept = [] } = await plan({ pixels: pixelsOf(context), marked, parts, chosen }, input);
    return recordEdit(context, { projectId: capture.projectId, captureId, words, madeAt }, (edit) => {
      const ids = old.map(({ id }) => id);
      chosen(ids);
      edit.set('parts', ids, { deletedAt: now() });
      // One that is sent twice, because the first answer was lost, is added once.
      const present = new Map(listParts(workspace, captureId).map((part) => [keyOf(part), part.id]));
      function add(part: NewPart): number {
        const id = present.get(keyOf(part));
        if (id) return id;
        getPartClass(workspace, capture.projectId, part.partClassId);
        const added = addPart(workspace, captureId, part);
        edit.remember('parts', added, { deletedAt: now() }, { deletedAt: null });
        return added;
      }
      kept.forEach(add);
      return made.map(add);
    });
  };
}

const keyOf = ({ partClassId, outline }: NewPart): string => JSON.stringify([partClassId, outline]);

async function onPiece({ pixels, marked }: Editing, part: NewPart): Promise<NewPart[]> {
  if (await pixels.run('isHeld', { ...marked, outline: part.outline })) return [part];
  throw new LabError(
    'A part must lie on a piece. Outline the piece first.',
    '局部区域必须位于物料上。请先画出物料的轮廓。',
  );
}

const inPicture = ofCapture.extend(retried);
const ofClass = inPicture.extend({ partClassId: idSchema });
const onParts = ofObjects.extend(retried);
const strokeSchema = z.array(pointSchema).min(1).max(10_000);

export const partOperations = {
  ...partClassOperations,

  'parts.list': query('staff', ofCapture, async (context, { captureId }) => {
    const parts = listParts(context.workspace, captureId);
    if (parts.length === 0) return [];
    const capture = getCapture(context.workspace, captureId);
    const shapes = await pixelsOf(context).run('measure', { capture, outlines: outlinesOf(parts) });
    return parts.map((part, at) => ({ ...part, ...shapes[at] }));
  }),

  'parts.draw': command(
    'staff',
    ofClass.extend({ outline: outlineSchema }),
    editing(text('Drew a part', '绘制局部区域'), async (picture, part) => ({ made: await onPiece(picture, part) })),
  ),

  'parts.reshape': command(
    'staff',
    inPicture.extend({ id: idSchema, outline: outlineSchema }),
    editing(text('Edited a part', '编辑局部区域'), async (picture, { id, outline }) => {
      const old = picture.chosen([id]);
      return { old, made: await onPiece(picture, { ...old[0], outline }) };
    }),
  ),

  'parts.pick': command(
    'staff',
    ofClass.extend({ point: pointSchema }),
    editing(
      text('Outlined a part by a click', '单击勾画局部区域'),
      async ({ pixels, marked }, { partClassId, point }) => ({
        made: (await pixels.run('pickPart', { ...marked, point })).map((outline) => ({ partClassId, outline })),
      }),
    ),
  ),

  /** A stroke that begins in a part of its class adds to it, and any other is a new part. It takes from all others. */
  'parts.paint': command(
    'staff',
    ofClass.extend({ stroke: strokeSchema, radius: z.number().min(0.5).max(1e4), erases: z.boolean() }),
    editing(text('Painted parts', '涂画局部区域'), async ({ pixels, marked, parts }, { partClassId, ...brush }) => {
      const start = parts.findIndex(
        (part) => part.partClassId === partClassId && outlineHolds(part.outline, brush.stroke[0]),
      );
      const { left, painted } = await pixels.run('paintPart', { ...marked, ...brush, extends: start });
      return {
        old: parts.filter((_, at) => left[at]),
        kept: parts.flatMap((part, at) => (left[at] ?? []).map((outline) => ({ ...part, outline }))),
        made: painted.map((outline) => ({ partClassId, outline })),
      };
    }),
  ),

  'parts.cut': command(
    'staff',
    onParts.extend({ stroke: strokeSchema }),
    editing(
      text('Cut parts apart', '切开局部区域'),
      async ({ pixels, marked: { capture }, chosen }, { ids, stroke }) => {
        const parts = chosen(ids);
        const cuts = await pixels.run('cut', { capture, outlines: outlinesOf(parts), stroke });
        const parted = parts.map((part, at) => ({ part, shapes: cuts[at] })).filter(({ shapes }) => shapes.length > 1);
        return {
          old: parted.map(({ part }) => part),
          made: parted.flatMap(({ part, shapes }) => shapes.map(({ outline }) => ({ ...part, outline }))),
        };
      },
    ),
  ),

  /** Parts of one class only. */
  'parts.merge': command(
    'staff',
    onParts,
    editing(text('Merged parts', '合并局部区域'), async ({ pixels, marked: { capture }, chosen }, { ids }) => {
      const old = chosen(ids);
      if (old.length < 2 || old.some(({ partClassId }) => partClassId !== old[0].partClassId)) return {};
      const { outline } = await pixels.run('merge', { capture, outlines: outlinesOf(old) });
      return { old, made: [{ ...old[0], outline }] };
    }),
  ),

  'parts.label': command(
    'staff',
    onParts.extend({ partClassId: idSchema }),
    editing(text('Changed the class of parts', '更改局部区域类别'), ({ chosen }, { ids, partClassId }) => {
      const parts = chosen(ids);
      return {
        old: parts.filter((part) => part.partClassId !== partClassId),
        made: parts.map(({ outline }) => ({ partClassId, outline })),
      };
    }),
  ),

  'parts.delete': command(
    'staff',
    onParts,
    editing(text('Deleted parts', '删除局部区域'), ({ chosen }, { ids }) => ({ old: chosen(ids) })),
  ),

  'parts.setDone': command('staff', inPicture.extend({ done: z.boolean() }), (context, { captureId, done, madeAt }) => {
    const { projectId } = getCapture(context.workspace, captureId);
    const words = done ? text('Marked all parts', '局部区域已标全') : text('Reopened the parts', '重新标注局部区域');
    recordEdit(context, { projectId, captureId, words, madeAt }, (edit) =>
      edit.set('captures', captureId, { partsDone: done }),
    );
  }),
};
