import { z } from 'zod';
import { FieldError } from '../../shared/errors.ts';
import { idSchema, ofProject } from '../../shared/schemas.ts';
import { text } from '../../shared/text.ts';
import { type Capture, getCapture } from '../store/captures.ts';
import { type Edit, recordEdit } from '../store/history/edit.ts';
import { objectsIn } from '../store/live.ts';
import { type Label, labelColumns } from '../store/objects.ts';
import { getClass } from '../workspace/classes.ts';
import { type Context, command, query } from '../workspace/operation.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { ofCapture, retried } from './schemas.ts';

export interface LeafRange {
  classId: number;
  first: number;
  last: number;
}

/** The number is one of a capture's attributes, so a label table's column of such a name supplies it. */
const ATTRIBUTE = /^(leaf[ _-]?(number|no\.?)|叶位|叶序)$/i;

/** How the detail of a label that a leaf number proposed begins. */
const BY_NUMBER = 'leaf number ';

const leafNumberSchema = z.int().min(1).max(99);

function attributeName({ attributes }: Capture): string {
  return Object.keys(attributes).find((name) => ATTRIBUTE.test(name)) ?? 'leaf_number';
}

export function listRanges(workspace: Workspace, projectId: number): LeafRange[] {
  return workspace.all(
    `SELECT id AS classId, first, last FROM classes JOIN leaf_ranges USING (id)
     WHERE project_id = ? AND NOT archived AND first IS NOT NULL`,
    projectId,
  );
}

/** A capture's leaf number, and the class that it proposes. */
export function leafOf(workspace: Workspace, capture: Capture): { number: number; classId: number | null } | null {
  const { data: number } = leafNumberSchema.safeParse(Number(capture.attributes[attributeName(capture)]));
  if (!number) return null;
  const range = listRanges(workspace, capture.projectId).find(({ first, last }) => first <= number && number <= last);
  return { number, classId: range?.classId ?? null };
}

/** The label that a capture's leaf number proposes. */
export function leafLabel({ workspace, operatorId }: Context, capture: Capture): Label | undefined {
  const leaf = leafOf(workspace, capture);
  if (!leaf?.classId) return undefined;
  return { classId: leaf.classId, source: 'suggestion', detail: BY_NUMBER + leaf.number, operatorId, confirmed: true };
}

/** A label that came from the leaf number follows it when it is corrected. Any other label stays. */
function followNumber(context: Context, edit: Edit, captureId: number): void {
  const proposed = objectsIn(captureId)
    .where('labelSource', '=', 'suggestion')
    .where('labelDetail', 'like', `${BY_NUMBER}%`);
  const ids = edit.workspace.all(proposed.select('id')).map(({ id }) => id);
  if (ids.length === 0) return;
  const label = leafLabel(context, getCapture(edit.workspace, captureId));
  edit.set('objects', ids, labelColumns(label));
  edit.set('captures', captureId, { classId: label?.classId ?? null, state: label ? 'done' : 'open' });
}

/** Another class's range that shares a leaf number with this one. */
export function clashOf(ranges: LeafRange[], { classId, first, last }: LeafRange): LeafRange | undefined {
  return ranges.find((other) => other.classId !== classId && other.first <= last && first <= other.last);
}

function checkRange(workspace: Workspace, projectId: number, range: LeafRange): void {
  const { first, last } = range;
  if (first > last) {
    throw new FieldError(
      'range',
      `Leaves ${first} to ${last} run backwards. Put the lower number first.`,
      `叶位 ${first} 至 ${last} 顺序颠倒。请把较小的数写在前面。`,
    );
  }
  const clash = clashOf(listRanges(workspace, projectId), range);
  if (!clash) return;
  const { name } = getClass(workspace, projectId, clash.classId);
  throw new FieldError(
    'range',
    `Leaves ${clash.first} to ${clash.last} already belong to "${name}". Shorten one of the two ranges.`,
    `叶位 ${clash.first} 至 ${clash.last} 已属于“${name}”。请缩小其中一个范围。`,
  );
}

export const leafNumberOperations = {
  'leaves.ranges': query('staff', ofProject, ({ workspace }, { projectId }) => listRanges(workspace, projectId)),

  'leaves.setRange': command(
    'staff',
    ofProject.extend({
      classId: idSchema,
      range: z.object({ first: leafNumberSchema, last: leafNumberSchema }).nullable(),
    }),
    (context, { projectId, classId, range }) => {
      const { name } = getClass(context.workspace, projectId, classId);
      if (range) checkRange(context.workspace, projectId, { classId, ...range });
      const words = text(`Changed the leaf numbers of ${name}`, `修改${name}的叶位范围`);
      recordEdit(context, { projectId, words }, (edit) =>
        edit.set('leaf_ranges', classId, range ?? { first: null, last: null }),
      );
    },
  ),

  'leaves.setNumber': command(
    'staff',
    ofCapture.extend({ number: leafNumberSchema.nullable(), ...retried }),
    (context, { captureId, number, madeAt }) => {
      const capture = getCapture(context.workspace, captureId);
      const attributes = JSON.stringify({ ...capture.attributes, [attributeName(capture)]: number ?? undefined });
      const words = number
        ? text(`Set leaf number ${number}`, `叶位设为 ${number}`)
        : text('Removed the leaf number', '清除叶位');
      recordEdit(context, { projectId: capture.projectId, captureId, words, madeAt }, (edit) => {
        edit.set('captures', captureId, { attributes });
        followNumber(context, edit, captureId);
      });
    },
  ),
};
