import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { ofProject } from '../../shared/schemas.ts';
import { segmentationSchema } from '../../shared/segmentation.ts';
import { text } from '../../shared/text.ts';
import { type Capture, getCapture } from '../store/captures.ts';
import { fieldLabelsIn, sharedFieldLabels } from '../store/fieldLabels.ts';
import { type Edit, type Heading, recordEdit } from '../store/history/edit.ts';
import { capturesOf } from '../store/live.ts';
import { type Label, listDismissed, listObjects, type StoredObject } from '../store/objects.ts';
import { findingOf } from '../workspace/finders.ts';
import { type Context, command, type JobContext, job, query } from '../workspace/operation.ts';
import { getProject } from '../workspace/projects.ts';
import { pixelsOf } from './pixels/client.ts';
import type { MeasuredOutline, Search } from './pixels/tasks.ts';
import { ofCapture } from './schemas.ts';
import { outlinesOf, pictureLabel } from './shapes.ts';

const settingsSchema = z.object({
  segmentation: segmentationSchema,
  /** Also finds again the pieces whose only label is the class of their whole picture, as after a folder import. */
  redrawInherited: z.boolean().default(false),
  /** Also finds again the pieces whose outlines a person deleted. */
  findDismissed: z.boolean().default(false),
});
type Settings = z.infer<typeof settingsSchema>;

interface Plan {
  capture: Capture;
  /** The picture's objects when it was searched. */
  objects: StoredObject[];
  fields: Map<number, Label[]>;
  shapes: MeasuredOutline[];
  /** The objects that may give way. */
  loose: number[];
  /** How many outlines a person has deleted in this picture. */
  dismissed: number;
}

/** What outlining again did: the pictures that it searched, and the outlines before and after in those that changed. */
export type Redone = Record<'captures' | 'changed' | 'before' | 'after', number>;

const WORDS = text('Found pieces with new settings', '按新参数重新分割');

function isLoose(
  { origin, classId, labelSource }: StoredObject,
  capture: Capture,
  settings: Settings,
  fields: Label[] = [],
): boolean {
  if (origin !== 'found') return false;
  if (fields.some(({ source }) => source !== 'import' || !settings.redrawInherited)) return false;
  const inherited = classId === capture.classId && labelSource !== 'person' && labelSource !== 'suggestion';
  return classId === null || (inherited && settings.redrawInherited);
}

async function plan(
  { workspace }: Context,
  captureId: number,
  settings: Settings,
  find: (search: Search) => Promise<MeasuredOutline[]>,
): Promise<Plan> {
  const capture = getCapture(workspace, captureId);
  const finding = findingOf(workspace, {
    ...getProject(workspace, capture.projectId),
    segmentation: settings.segmentation,
  });
  const objects = listObjects(workspace, captureId);
  const fields = fieldLabelsIn(workspace, captureId);
  const { loose = [], kept = [] } = Object.groupBy(objects, (object) =>
    isLoose(object, capture, settings, fields.get(object.id)) ? 'loose' : 'kept',
  );
  const dismissed = listDismissed(workspace, captureId);
  const search = {
    capture,
    ...finding,
    taken: outlinesOf(kept),
    loose: dismissed.length > 0 ? outlinesOf(loose) : [],
    dismissed: settings.findDismissed ? [] : outlinesOf(dismissed),
  };
  const shapes = finding.subject !== 'many' && kept.length > 0 ? [] : await find(search);
  return { capture, objects, fields, shapes, loose: loose.map(({ id }) => id), dismissed: dismissed.length };
}

/** @returns Whether the picture changed. An outline that is found again as it is keeps its object. */
function carryOut(edit: Edit, { capture, objects, fields, shapes, loose }: Plan): boolean {
  const now = [
    getCapture(edit.workspace, capture.id).state,
    listObjects(edit.workspace, capture.id),
    fieldLabelsIn(edit.workspace, capture.id),
  ];
  // Someone has worked on this picture while it was being searched, and their work comes first.
  if (!isDeepStrictEqual(now, [capture.state, objects, fields])) return false;
  const fresh = new Map(shapes.map((shape) => [JSON.stringify(shape.outline), shape]));
  const mayGo = new Set(loose);
  const gone = objects.filter(({ id, outline }) => mayGo.has(id) && !fresh.delete(JSON.stringify(outline)));
  if (gone.length + fresh.size === 0) return false;
  const label = pictureLabel(edit, capture);
  const inherited = sharedFieldLabels(edit.workspace, loose);
  for (const { id } of gone) edit.deleteObject(id);
  for (const shape of fresh.values()) edit.addObject(capture, { ...shape, origin: 'found', label, fields: inherited });
  // Recorded even if it was open, so that undoing this spares a picture that someone has finished since.
  if (capture.state === 'open') edit.remember('captures', capture.id, { state: 'open' }, { state: 'open' });
  else edit.set('captures', capture.id, { state: 'open' });
  return true;
}

/**
 * Outlines every unfinished picture again, as one step of the history. What a sorter sent is already one piece.
 * @param isSpared Leaves a picture alone, given its objects.
 */
export async function outlineAgain(
  context: JobContext,
  heading: Heading,
  settings: Settings,
  isSpared = (_: StoredObject[]): boolean => false,
): Promise<Redone> {
  const { workspace } = context;
  const { find } = (await import('./pixels/tasks.ts')).pixelTasks(workspace.folder);
  const unfinished = capturesOf(heading.projectId)
    .select('id')
    .where('state', '=', 'open')
    .where('source', '!=', 'sorter');
  const captures = workspace.all(unfinished);
  const redone = { captures: 0, changed: 0, before: 0, after: 0 };
  let { continues } = heading;
  for (const [done, { id }] of captures.entries()) {
    context.signal.throwIfAborted();
    context.report({ stage: text('Finding pieces', '正在查找物料'), done, total: captures.length });
    // People go on finishing pictures meanwhile.
    if (!workspace.get(unfinished.where('id', '=', id)) || isSpared(listObjects(workspace, id))) continue;
    const planned = await plan(context, id, settings, find);
    redone.captures++;
    recordEdit(context, { ...heading, continues }, (edit) => {
      if (!carryOut(edit, planned)) return;
      continues = edit.id;
      redone.changed++;
      redone.before += planned.loose.length;
      redone.after += planned.shapes.length;
    });
  }
  return redone;
}

export const segmentationOperations = {
  'segmentation.preview': query('staff', ofCapture.extend(settingsSchema.shape), async (context, input) => {
    const { shapes, loose, dismissed } = await plan(context, input.captureId, input, (search) =>
      pixelsOf(context).run('find', search),
    );
    return { shapes, loose, dismissed };
  }),

  'segmentation.apply': command('staff', ofCapture.extend(settingsSchema.shape), async (context, input) => {
    const { captureId, segmentation } = input;
    const planned = await plan(context, captureId, input, (search) => pixelsOf(context).run('find', search));
    const { projectId } = planned.capture;
    recordEdit(context, { projectId, captureId, words: WORDS }, (edit) => {
      edit.set('projects', projectId, { segmentation });
      carryOut(edit, planned);
    });
  }),

  'segmentation.applyToAll': job(
    'staff',
    ofProject.extend(settingsSchema.shape),
    (context, { projectId, ...settings }) => {
      const heading = { projectId, words: WORDS };
      const continues = recordEdit(context, heading, (edit) => {
        edit.set('projects', projectId, { segmentation: settings.segmentation });
        return edit.id;
      });
      return outlineAgain(context, { ...heading, continues }, settings);
    },
  ),
};
