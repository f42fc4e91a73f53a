import { z } from 'zod';
import { LabError } from '../../shared/errors.ts';
import { ofField } from '../../shared/fields.ts';
import { idSchema, ofProject } from '../../shared/schemas.ts';
import { text } from '../../shared/text.ts';
import { type Capture, getCapture } from '../store/captures.ts';
import { fieldLabelsIn } from '../store/fieldLabels.ts';
import { type Edit, recordEdit } from '../store/history/edit.ts';
import { assignLabels, personsLabel } from '../store/labels.ts';
import type { LiveQuery } from '../store/live.ts';
import { capturesOf, objectsIn } from '../store/live.ts';
import { type Label, listObjects, pickObjects } from '../store/objects.ts';
import { everHadParts } from '../store/parts.ts';
import { countCaptures, positionOf } from '../store/tallies.ts';
import { usableClass } from '../workspace/classes.ts';
import { getLot } from '../workspace/lots.ts';
import { type Context, command, query } from '../workspace/operation.ts';
import { getProject } from '../workspace/projects.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { leafLabel, leafOf } from './leafNumbers.ts';
import { readFacts } from './objectFacts.ts';
import { ofCapture, ofObjects, retried } from './schemas.ts';

const STATE_WORDS = {
  open: text('Reopened', '重新打开'),
  done: text('Marked done', '标记为完成'),
  empty: text('Marked checked and empty', '确认无目标'),
};

/** The first of some captures after `id`, or with '<' the last before it. */
function neighbour(workspace: Workspace, captures: LiveQuery<'captures'>, side: '<' | '>', id: number): number | null {
  return (
    workspace.get(
      captures
        .select('id')
        .where('id', side, id)
        .orderBy('id', side === '<' ? 'desc' : 'asc')
        .limit(1),
    )?.id ?? null
  );
}

/** The first unfinished capture after `id`, going round to the start. */
function nextOpen(workspace: Workspace, projectId: number, id: number): number | null {
  const open = capturesOf(projectId).where('state', '=', 'open');
  return neighbour(workspace, open, '>', id) ?? neighbour(workspace, open, '>', 0);
}

function labelPicture(context: Context, { id, projectId }: Capture, label: Label, madeAt?: string): void {
  const { name } = usableClass(context.workspace, projectId, label.classId);
  const words = text(`Labelled the picture as ${name}`, `整图标注为${name}`);
  recordEdit(context, { projectId, captureId: id, words, madeAt }, (edit) => {
    const objects = listObjects(edit.workspace, id);
    if (label.source === 'suggestion' && objects.some(({ classId }) => classId !== null)) return;
    assignLabels(
      edit,
      projectId,
      objects.map((object) => ({ id: object.id, label })),
    );
    // Without an outline there is nothing to train on, so the picture stays among the unfinished.
    edit.set('captures', id, { classId: label.classId, state: objects.length > 0 ? 'done' : 'open' });
  });
}

function emptyPicture(edit: Edit, { id, projectId }: Capture): void {
  const objects = listObjects(edit.workspace, id);
  if (getProject(edit.workspace, projectId).subject === 'whole') {
    throw new LabError(
      'This picture is itself the sample, so it cannot be empty. Delete it in the Library if it shows nothing.',
      '本项目以整张图为样品，不能确认无目标。若图中没有样品，请在图库中删除。',
    );
  }
  const withFields = fieldLabelsIn(edit.workspace, id);
  const worked = objects.filter(
    ({ id, classId, origin }) => classId !== null || withFields.has(id) || origin !== 'found',
  ).length;
  if (worked > 0) {
    throw new LabError(
      `This picture has labelled or drawn outlines (${worked}). Delete them first if it is really empty.`,
      `此图中有 ${worked} 个已标注或手绘的轮廓。若确实没有目标，请先删除这些轮廓。`,
    );
  }
  for (const object of objects) edit.deleteObject(object.id);
}

export const pictureOperations = {
  /** Where to start: the first unfinished capture, or else the first. */
  'label.start': query('staff', ofProject, ({ workspace }, { projectId }) => ({
    captureId: nextOpen(workspace, projectId, 0) ?? neighbour(workspace, capturesOf(projectId), '>', 0),
  })),

  /** Null for a capture that is in the bin or in another project. */
  'label.open': query('staff', ofCapture.extend(ofField.shape), (context, { projectId, fieldId, captureId }) => {
    const { workspace } = context;
    const captures = capturesOf(projectId);
    const capture = workspace.get(captures.selectAll().where('id', '=', captureId));
    if (!capture) return null;
    return {
      capture,
      fieldId,
      position: positionOf(workspace, capture),
      total: countCaptures(workspace, projectId).all,
      previous: neighbour(workspace, captures, '<', captureId),
      next: neighbour(workspace, captures, '>', captureId),
      nextOpen: nextOpen(workspace, projectId, captureId),
      lot: capture.lotId === null ? null : getLot(workspace, capture.lotId).code,
      leaf: leafOf(workspace, capture),
      hasParts: everHadParts(workspace, captureId),
      objects: readFacts(context, { projectId, fieldId }, objectsIn(captureId)),
    };
  }),

  'label.outlines': query('staff', ofObjects, ({ workspace }, { captureId, ids }) =>
    pickObjects(workspace, captureId, ids).map(({ id, outline, measurements }) => ({ id, outline, measurements })),
  ),

  /** Gives one class to the picture and to everything in it, and marks it done. */
  'label.picture': command(
    'staff',
    ofCapture.extend({ classId: idSchema, ...retried }),
    (context, { captureId, classId, madeAt }) =>
      labelPicture(context, getCapture(context.workspace, captureId), personsLabel(context, classId), madeAt),
  ),

  'label.byLeafNumber': command('staff', ofCapture.extend(retried), (context, { captureId, madeAt }) => {
    const capture = getCapture(context.workspace, captureId);
    const label = leafLabel(context, capture);
    if (label) labelPicture(context, capture, label, madeAt);
  }),

  'label.setState': command(
    'staff',
    ofCapture.extend({ state: z.enum(['open', 'done', 'empty']), ...retried }),
    (context, { captureId, state, madeAt }) => {
      const capture = getCapture(context.workspace, captureId);
      recordEdit(context, { projectId: capture.projectId, captureId, words: STATE_WORDS[state], madeAt }, (edit) => {
        if (state === 'empty') emptyPicture(edit, capture);
        edit.set('captures', captureId, { state });
      });
    },
  ),
};
