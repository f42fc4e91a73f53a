// Labels on which a package and this workspace disagree, until a person chooses.
import { text } from '../../../shared/text.ts';
import { recordEdit } from '../../store/history/edit.ts';
import { fieldOfClass, usableClass } from '../../workspace/classes.ts';
import type { Context } from '../../workspace/operation.ts';
import { getProject } from '../../workspace/projects.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { heirOf } from './fitting.ts';
import { History } from './history.ts';
import type { CarriedRow } from './rule.ts';
import { CARRIED } from './tables.ts';

export interface DisputedLabel {
  /** A class's name, a number, or null for no label. */
  value: string | number | null;
  colour: string | null;
  by: string | null;
  at: string | null;
}

export interface LabelConflict {
  id: number;
  objectId: number;
  captureId: number;
  picture: string;
  /** Null for the class. */
  field: string | null;
  source: string;
  ours: DisputedLabel;
  theirs: DisputedLabel;
}

/** One lapses with its object, and once the label here has become theirs. */
const OPEN = `FROM label_conflicts c JOIN objects o ON o.id = c.object_id JOIN captures p ON p.id = o.capture_id
  LEFT JOIN field_labels l ON c.target = 'field_labels' AND l.id = c.row_id LEFT JOIN fields f ON f.id = l.field_id
  WHERE c.project_id = :projectId AND coalesce(o.deleted_at, p.deleted_at, f.deleted_at) IS NULL
    AND (theirs ->> 'class_id', theirs ->> 'number') IS NOT (iif(l.id IS NULL, o.class_id, l.class_id), l.number)`;

interface Stored extends Omit<LabelConflict, 'ours' | 'theirs'> {
  target: 'objects' | 'field_labels';
  rowId: number;
  theirs: string;
  stamps: string;
}
const SELECT = `SELECT c.id, o.id AS objectId, p.id AS captureId, p.name AS picture, f.name AS field, c.source, target,
  row_id AS rowId, theirs, stamps ${OPEN}`;

const rowOf = (workspace: Workspace, { target, rowId }: Stored): CarriedRow =>
  workspace.get<CarriedRow>(`SELECT * FROM ${target} WHERE id = ?`, rowId) as CarriedRow;

function labelOf(
  workspace: Workspace,
  { class_id, number = null, labelled_by, labelled_at }: CarriedRow,
): DisputedLabel {
  const sql = `SELECT coalesce(?, deleted_name, classes.name) AS value, colour, operators.name AS by, ? AS at
    FROM (SELECT 1) LEFT JOIN classes ON classes.id = ? LEFT JOIN operators ON operators.id = ?`;
  return workspace.get(sql, number, labelled_at, class_id, labelled_by) as DisputedLabel;
}

export function listConflicts(
  workspace: Workspace,
  { projectId, limit }: { projectId: number; limit: number },
): { total: number; last: number; conflicts: LabelConflict[] } {
  const sql = `SELECT count(*) AS total, ifnull(max(c.id), 0) AS last ${OPEN}`;
  const [counts] = workspace.all<{ total: number; last: number }>(sql, { projectId });
  const conflicts = workspace
    .all<Stored>(`${SELECT} ORDER BY c.id LIMIT :limit`, { projectId, limit })
    .map((stored) => {
      const { target, rowId, stamps, theirs, ...place } = stored;
      return {
        ...place,
        ours: labelOf(workspace, rowOf(workspace, stored)),
        theirs: labelOf(workspace, JSON.parse(theirs)),
      };
    });
  return { ...counts, conflicts };
}

/**
 * Settles those with ids from `first` to `last`. The chosen label keeps its author, and from now on counts as newer than
 * both, so the other side takes it without being asked again.
 * @returns How many there were.
 */
export function settleConflicts(
  context: Context,
  { projectId, first, last, keep }: { projectId: number; first: number; last: number; keep: 'ours' | 'theirs' },
): number {
  const { workspace } = context;
  const [history, { subject }] = [new History(workspace), getProject(workspace, projectId)];
  return recordEdit(context, { projectId, words: text('Took imported labels', '采用导入的标注') }, (edit) => {
    const chosen = workspace.all<Stored>(`${SELECT} AND c.id BETWEEN :first AND :last`, { projectId, first, last });
    for (const conflict of chosen) {
      const { id, target, rowId, captureId } = conflict;
      if (keep === 'theirs') {
        const theirs: CarriedRow = JSON.parse(conflict.theirs);
        const classId = heirOf(workspace, theirs.class_id) ?? theirs.class_id;
        if (typeof classId === 'number') usableClass(workspace, projectId, classId, fieldOfClass(workspace, classId));
        edit.set(target, rowId, { ...theirs, class_id: classId });
        if (target === 'objects' && subject !== 'many')
          edit.set('captures', captureId, { classId, state: classId === null ? 'open' : 'done' });
      }
      const row = rowOf(workspace, conflict);
      const stamps = history.of(target, CARRIED[target], row);
      stamps.class_id = stamps.class_id.union(new Set([...JSON.parse(conflict.stamps), history.stamp]));
      history.keep(target, CARRIED[target], row, stamps, projectId);
      workspace.run('DELETE FROM label_conflicts WHERE id = ?', id);
    }
    return chosen.length;
  });
}
