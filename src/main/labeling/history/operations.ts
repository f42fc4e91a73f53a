import { type RawBuilder, sql } from 'kysely';
import { z } from 'zod';
import { CLASS_FIELD } from '../../../shared/fields.ts';
import { MOST_IN_EDIT } from '../../../shared/labeling.ts';
import { idSchema, ofProject } from '../../../shared/schemas.ts';
import { type Text, text } from '../../../shared/text.ts';
import { MOST_AT_ONCE } from '../../store/history/edit.ts';
import { type Replayed, replay } from '../../store/history/replay.ts';
import { dropEdit, pushEdit, type Stack, topEdit } from '../../store/history/stacks.ts';
import { db } from '../../store/query.ts';
import { listEveryClass } from '../../workspace/classes.ts';
import { listFields } from '../../workspace/fields.ts';
import { found } from '../../workspace/found.ts';
import { type Context, command, inWorker, query } from '../../workspace/operation.ts';
import type { Workspace } from '../../workspace/workspace.ts';

export interface PastEdit {
  id: number;
  captureId: number | null;
  captureName: string | null;
  words: Text;
  objects: number;
  /** How many labels it replaced, by their class's id. */
  replaced: Record<string, number>;
  operator: string | null;
  madeAt: string;
  state: 'done' | 'undone' | 'abandoned';
  undoneBy: string | null;
}

const PAGE = 30;

/** An edit, and what came of undoing or redoing it. */
export type HistoryStep = PastEdit & Replayed;

declare module '../../store/schema.ts' {
  interface Tables {
    edits: Omit<PastEdit, 'captureName' | 'operator' | 'undoneBy'> & { projectId: number } & Record<
        'operatorId' | 'undoneBy',
        number | null
      >;
  }
}

const pastEdits = db
  .selectFrom('edits as e')
  .leftJoin('captures as c', 'c.id', 'e.captureId')
  .leftJoin('operators as maker', 'maker.id', 'e.operatorId')
  .leftJoin('operators as undoer', 'undoer.id', 'e.undoneBy')
  .select(['e.id', 'captureId', 'c.name as captureName', 'words', 'objects', 'replaced', 'madeAt', 'e.state'])
  .select(['maker.name as operator', 'undoer.name as undoneBy']);

const touching = (captureId: number): RawBuilder<number> => sql`(
  SELECT edit_id FROM changes WHERE target = 'captures' AND row_id = ${captureId} UNION
  SELECT edit_id FROM changes WHERE target = 'parts' AND row_id IN (SELECT id FROM parts WHERE capture_id = ${captureId}) UNION
  SELECT edit_id FROM changes WHERE target = 'objects' AND row_id IN (SELECT id FROM objects WHERE capture_id = ${captureId}) UNION
  SELECT edit_id FROM changes WHERE target = 'field_labels' AND row_id IN (
    SELECT l.id FROM objects o CROSS JOIN field_labels l ON l.object_id = o.id WHERE o.capture_id = ${captureId}))`;

/** Undoes or redoes an edit, and puts it on top of this window's stack. */
function move(context: Context, place: { projectId: number; id: number }, to: Stack): HistoryStep {
  const { workspace } = context;
  const chosen = pastEdits.where('e.id', '=', place.id).where('e.projectId', '=', place.projectId);
  const edit: PastEdit = found(workspace.get(chosen), text('edit', '修改'));
  if ((edit.state === 'done') === (to === 'done')) return { ...edit, ids: [], extent: 'all' };
  const { ids, fieldId, extent } = replay(workspace, place, to === 'undone');
  if (extent !== 'none') pushEdit(context, place, to);
  return { ...edit, ids: ids.slice(0, MOST_IN_EDIT), fieldId, extent };
}

/** An edit that newer work has covered leaves the stack, so that the next step reaches the one beneath. */
function step(context: Context, projectId: number, from: Stack): HistoryStep | null {
  return context.workspace.transact(() => {
    const id = topEdit(context, projectId, from);
    if (id === undefined) return null;
    const moved = move(context, { projectId, id }, from === 'done' ? 'undone' : 'done');
    if (moved.extent === 'none') dropEdit(context, id);
    return moved;
  });
}

/** The test of an input does not know the window, so it looks at the top of every window's stack. */
function mayBeLarge(stack: Stack): (input: { projectId: number }, workspace: Workspace) => boolean {
  const sql = `SELECT 1 FROM edits e WHERE project_id = ? AND state = ? AND objects > ${MOST_AT_ONCE} AND stack_position =
    (SELECT max(stack_position) FROM edits WHERE project_id = e.project_id AND window_id = e.window_id AND state = e.state)`;
  return ({ projectId }, workspace) => workspace.get(sql, projectId, stack) !== undefined;
}

export const historyOperations = {
  'history.undo': inWorker(
    command('staff', ofProject, (context, { projectId }) => step(context, projectId, 'done')),
    mayBeLarge('done'),
  ),

  'history.redo': inWorker(
    command('staff', ofProject, (context, { projectId }) => step(context, projectId, 'undone')),
    mayBeLarge('undone'),
  ),

  /** Takes back or brings back any edit of the history, whoever made it. */
  'history.move': inWorker(
    command('staff', ofProject.extend({ id: idSchema, to: z.enum(['done', 'undone']) }), (context, { to, ...place }) =>
      context.workspace.transact(() => move(context, place, to)),
    ),
    ({ id }, workspace) => Boolean(workspace.get('SELECT 1 FROM edits WHERE id = ? AND objects > ?', id, MOST_AT_ONCE)),
  ),

  /** A page of edits, the newest first, from just before the edit `before`. */
  'history.list': query(
    'staff',
    ofProject.extend({ captureId: idSchema.optional(), before: idSchema.default(Number.MAX_SAFE_INTEGER) }),
    ({ workspace }, { projectId, captureId, before }) => {
      const scope = captureId
        ? pastEdits.where('e.id', 'in', touching(captureId))
        : pastEdits.where('e.projectId', '=', projectId);
      const edits: PastEdit[] = workspace.all(scope.where('e.id', '<', before).orderBy('e.id', 'desc').limit(PAGE));
      const named = listFields(workspace, projectId).flatMap(({ id, kind }) => (kind === 'number' ? [] : id));
      const classes = [CLASS_FIELD, ...named].flatMap((fieldId) => listEveryClass(workspace, projectId, fieldId));
      return { edits, more: edits.length === PAGE, classes };
    },
  ),
};
