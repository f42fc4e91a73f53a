import { idSchema, ofProject } from '../../../shared/schemas.ts';
import type { Text } from '../../../shared/text.ts';
import { aside, type Context, command, query } from '../../workspace/operation.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { MOST_AT_ONCE } from './edit.ts';
import { replay } from './replay.ts';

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

const NEXT = {
  undo: "e.id = (SELECT max(id) FROM edits WHERE project_id = ? AND state = 'done')",
  redo: "e.id = (SELECT min(id) FROM edits WHERE project_id = ? AND state = 'undone')",
};

const TOUCHES_CAPTURE = `e.id IN (
  SELECT edit_id FROM changes WHERE target = 'captures' AND row_id = @captureId UNION
  SELECT edit_id FROM changes WHERE target = 'objects' AND row_id IN (SELECT id FROM objects WHERE capture_id = @captureId))`;

function readEdits(workspace: Workspace, condition: string, value: unknown): PastEdit[] {
  return workspace
    .all<PastEdit & { words: string; replaced: string }>(
      `SELECT e.id, e.capture_id AS captureId, c.name AS captureName, words, objects, replaced, maker.name AS operator,
              made_at AS madeAt, e.state, undoer.name AS undoneBy
       FROM edits e LEFT JOIN captures c ON c.id = e.capture_id
       LEFT JOIN operators maker ON maker.id = e.operator_id LEFT JOIN operators undoer ON undoer.id = e.undone_by
       WHERE ${condition} ORDER BY e.id DESC LIMIT ${PAGE}`,
      value,
    )
    .map((row) => ({ ...row, words: JSON.parse(row.words), replaced: JSON.parse(row.replaced) }));
}

function nextEdit(workspace: Workspace, projectId: number, direction: keyof typeof NEXT): PastEdit | null {
  return readEdits(workspace, NEXT[direction], projectId).at(0) ?? null;
}

function step({ workspace, operatorId }: Context, projectId: number, direction: keyof typeof NEXT): PastEdit | null {
  return workspace.transact(() => {
    const edit = nextEdit(workspace, projectId, direction);
    if (!edit) return null;
    const back = direction === 'undo';
    replay(workspace, edit.id, back);
    const sql = 'UPDATE edits SET state = ?, undone_by = ? WHERE id = ?';
    workspace.run(sql, back ? 'undone' : 'done', back ? operatorId : null, edit.id);
    return edit;
  });
}

function isLarge(direction: keyof typeof NEXT): (input: { projectId: number }, workspace: Workspace) => boolean {
  return ({ projectId }, workspace) => (nextEdit(workspace, projectId, direction)?.objects ?? 0) > MOST_AT_ONCE;
}

export const historyOperations = {
  'history.undo': aside(
    command(ofProject, (context, { projectId }) => step(context, projectId, 'undo')),
    isLarge('undo'),
  ),

  'history.redo': aside(
    command(ofProject, (context, { projectId }) => step(context, projectId, 'redo')),
    isLarge('redo'),
  ),

  /** A page of edits, the newest first, from just before the edit `before`. */
  'history.list': query(
    ofProject.extend({ captureId: idSchema.optional(), before: idSchema.default(Number.MAX_SAFE_INTEGER) }),
    ({ workspace }, input) => {
      const scope = input.captureId ? TOUCHES_CAPTURE : 'e.project_id = @projectId';
      const edits = readEdits(workspace, `${scope} AND e.id < @before`, input);
      return { edits, more: edits.length === PAGE };
    },
  ),
};
