import { ofProject } from '../../shared/schemas.ts';
import { countCaptures } from '../store/tallies.ts';
import { query } from '../workspace/operation.ts';
import { getProject } from '../workspace/projects.ts';
import type { Workspace } from '../workspace/workspace.ts';

/** How far a project has come on the way from pictures to a verdict and a sorter. */
export interface Standing {
  pictures: number;
  hasStation: boolean;
  /** Classes, fields or parts are named. */
  canLabel: boolean;
  /** There is something to learn from. */
  labelled: boolean;
  /** The first picture with a piece that has no class. */
  unlabelledId: number | null;
  /** The numbers of the newest model and of the one that inspects. */
  model: number | null;
  released: number | null;
  hasLimits: boolean;
  judged: boolean;
  pushed: boolean;
}

const IN_LIVE_CAPTURE = 'CROSS JOIN captures ON captures.id = capture_id AND captures.deleted_at IS NULL';
const PIECES = `objects INDEXED BY objects_by_class ${IN_LIVE_CAPTURE}
  WHERE objects.project_id = :projectId AND objects.deleted_at IS NULL`;

// Windows ask after every change, so each part stops at its first row and none counts objects.
const STANDING = `SELECT
  EXISTS (SELECT 1 FROM project_profiles WHERE project_id = :projectId) AS hasStation,
  (SELECT count(*) FROM classes WHERE project_id = :projectId AND (
     EXISTS (SELECT 1 FROM ${PIECES} AND objects.class_id = classes.id) OR
     EXISTS (SELECT 1 FROM field_labels ${IN_LIVE_CAPTURE} WHERE field_labels.class_id = classes.id))) AS classesInUse,
  EXISTS (SELECT 1 FROM part_classes WHERE project_id = :projectId AND deleted_at IS NULL AND EXISTS (
     SELECT 1 FROM parts ${IN_LIVE_CAPTURE} WHERE part_class_id = part_classes.id AND parts.deleted_at IS NULL)) AS hasParts,
  (SELECT capture_id FROM ${PIECES} AND objects.class_id IS NULL ORDER BY capture_id LIMIT 1) AS unlabelledId,
  (SELECT max(version) FROM runs WHERE project_id = :projectId AND deleted_at IS NULL) AS model,
  (SELECT abs(runs.version) FROM methods JOIN runs ON runs.id = run_id WHERE methods.project_id = :projectId
   ORDER BY methods.arrived, methods.version DESC LIMIT 1) AS released,
  EXISTS (SELECT 1 FROM specifications WHERE project_id = :projectId) AS hasLimits,
  EXISTS (SELECT 1 FROM reports WHERE project_id = :projectId) AS reported,
  EXISTS (SELECT 1 FROM deployments
          WHERE project_id = :projectId AND outcome ->> '$.state' IN ('delivered', 'unchanged')) AS pushed`;

const JUDGED = 'SELECT 1 FROM judged_portions WHERE run_id IN (SELECT run_id FROM methods WHERE project_id = ?)';

type Row = Pick<Standing, 'unlabelledId' | 'model' | 'released'> &
  Record<'hasStation' | 'classesInUse' | 'hasParts' | 'hasLimits' | 'reported' | 'pushed', number>;

function standingOf(workspace: Workspace, projectId: number): Standing {
  const { subject, classes, fields, partClasses } = getProject(workspace, projectId);
  const { all, done } = countCaptures(workspace, projectId);
  const [row] = workspace.all<Row>(STANDING, { projectId });
  // Without classes to tell apart, a model learns to find pieces from the finished pictures.
  const teachesFinder = subject === 'many' && classes.length < 2 && done > 0;
  return {
    pictures: all,
    hasStation: Boolean(row.hasStation),
    canLabel: classes.length + fields.length + partClasses.length > 0,
    labelled: row.classesInUse > 1 || Boolean(row.hasParts) || teachesFinder,
    unlabelledId: row.unlabelledId,
    model: row.model,
    released: row.released,
    hasLimits: Boolean(row.hasLimits),
    judged: Boolean(row.reported || (row.released && row.hasLimits && workspace.get(JUDGED, projectId))),
    pushed: Boolean(row.pushed),
  };
}

/** It reads the tables of most features, and so belongs to none. */
export const standingOperations = {
  'projects.standing': query('staff', ofProject, ({ workspace }, { projectId }) => standingOf(workspace, projectId)),
};
