// What a person adds to a portion: an overrule, its weight, its scale.
import { FieldError, LabError } from '../../shared/errors.ts';
import type { Outline, Point } from '../../shared/geometry/outline.ts';
import { text } from '../../shared/text.ts';
import { type Capture, getCapture, updateCaptures } from '../store/captures.ts';
import { type Edit, recordEdit } from '../store/history/edit.ts';
import { assignLabels, personsLabel } from '../store/labels.ts';
import { capturesInLot } from '../store/live.ts';
import { listObjects, type StoredObject } from '../store/objects.ts';
import { overlap } from '../vision/combine.ts';
import { measure } from '../vision/measure.ts';
import { regionOf } from '../vision/outlines.ts';
import { holdsPoint } from '../vision/region.ts';
import type { Context } from '../workspace/operation.ts';
import { now, type Workspace } from '../workspace/workspace.ts';
import { requireRelease } from './methods.ts';
import { markedPortion } from './portions.ts';

/** A shorter line, placed to a pixel, gives a scale that may be 5% out. */
const SHORTEST_LINE = 20;

/** The stored object that is this piece. The method's finder may have found one that the project's did not. */
function objectFor(edit: Edit, capture: Capture, outline: Outline, isLoose: boolean): Pick<StoredObject, 'id'> {
  const region = regionOf(outline, capture);
  const measurements = measure(region);
  const same = listObjects(edit.workspace, capture.id).find((object) => {
    if (!isLoose) return true;
    const { x, y, area } = object.measurements;
    if (Math.hypot(x - measurements.x, y - measurements.y) > measurements.length) return false;
    return overlap(region, regionOf(object.outline, capture)) > Math.max(area, region.area) / 2;
  });
  return same ?? { id: edit.addObject(capture, { origin: 'found', outline, measurements }) };
}

/** Gives a piece another class, in the result and as a label. A null class takes both back. */
export function overrule(
  context: Context,
  { captureId, classId, ...point }: Point & { captureId: number; classId: number | null },
): void {
  const { workspace, operatorId } = context;
  const capture = getCapture(workspace, captureId);
  const { projectId } = capture;
  const { method, run } = requireRelease(workspace, projectId);
  if (classId !== null && !method.classes.some(({ id }) => id === classId)) {
    throw new LabError(
      'The method does not know that class. Label such pieces on the Label screen, train, and release again.',
      '检验方法不含该类别。请在“标注”页标注此类物料，重新训练后再发布。',
    );
  }
  const { marks } = markedPortion(workspace, captureId);
  const mark =
    marks.find(({ x, y }) => Math.hypot(x - point.x, y - point.y) < 1) ??
    marks.find(({ outline }) => holdsPoint(regionOf(outline, capture), point));
  if (!mark) {
    throw new LabError(
      'No piece lies there. The portion may have been judged again since it was shown.',
      '该位置没有物料。样品可能已重新判定，请重新查看。',
    );
  }
  if (classId === (mark.overrule?.classId ?? null)) return;
  recordEdit(context, { projectId, captureId, words: text('Overrule in an inspection', '检验中改判') }, (edit) => {
    const row = workspace.insert('overrules', { captureId, x: mark.x, y: mark.y, classId, operatorId, madeAt: now() });
    // Undone, the row repeats what held before it.
    edit.remember('overrules', row, { classId: mark.overrule?.classId ?? null }, { classId });
    // Where the method's classes are a field's values, the overrule is no class label.
    if (run.basis.field !== undefined) return;
    const { id } = objectFor(edit, capture, mark.outline, run.basis.subject === 'many');
    assignLabels(edit, projectId, [{ id, label: classId === null ? undefined : personsLabel(context, classId) }]);
  });
}

export function weigh(workspace: Workspace, captureId: number, grams: number | null): void {
  const { attributes, settings } = getCapture(workspace, captureId);
  const { weight_g: _, ...others } = attributes;
  updateCaptures(workspace, [captureId], {
    attributes: grams === null ? others : { ...others, weight_g: grams },
    settings: 'grams' in settings ? { ...settings, grams } : settings,
  });
}

interface Ruler {
  captureId: number;
  from: Point;
  to: Point;
  millimetres: number;
  wholeLot: boolean;
}

/** `wholeLot` also gives the scale to the lot's pictures of that size that have none, or had this picture's. */
export function setScale(workspace: Workspace, { captureId, from, to, millimetres, wholeLot }: Ruler): number {
  const capture = getCapture(workspace, captureId);
  const pixels = Math.hypot(to.x - from.x, to.y - from.y);
  if (pixels < SHORTEST_LINE) {
    throw new FieldError(
      'to',
      'The line is too short to give a scale. Mark a longer length.',
      '线段太短，无法设定比例尺。请标出更长的一段。',
    );
  }
  const mmPerPixel = millimetres / pixels;
  const ruler = { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 };
  workspace.transact(() => {
    const others = capturesInLot(wholeLot ? capture.lotId : null).where('projectId', '=', capture.projectId);
    const alike = workspace
      .all(others.selectAll().where('width', '=', capture.width).where('height', '=', capture.height))
      .filter((other) => other.mmPerPixel === null || other.mmPerPixel === capture.mmPerPixel);
    updateCaptures(workspace, [captureId, ...alike.map(({ id }) => id)], { mmPerPixel });
    updateCaptures(workspace, [captureId], { settings: { ...capture.settings, ruler } });
  });
  return mmPerPixel;
}
