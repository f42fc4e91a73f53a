import { LabError } from '../../shared/errors.ts';
import type { InspectionMethod } from '../../shared/inspection/result.ts';
import { getRun, type Run } from '../models/runs.ts';
import { getProject } from '../workspace/projects.ts';
import type { Workspace } from '../workspace/workspace.ts';
import type { ModelCorrection } from './correction.ts';

/** A method with all that judging needs. */
export interface Release {
  method: InspectionMethod;
  run: Run;
  correction: ModelCorrection;
}

type Stamp = Pick<InspectionMethod, 'id' | 'version' | 'releasedBy' | 'releasedAt'>;

export function releaseOf(run: Run, correction: ModelCorrection, stamp: Stamp): Release {
  const { classes, target, ordered, subject, simulated } = run.basis;
  const method = {
    ...stamp,
    projectId: run.projectId,
    runId: run.id,
    run: run.version,
    role: run.manifest.role,
    recipe: run.plan.name,
    simulated,
    classes,
    target,
    field: run.basis.field,
    grades: classes.length > 1 && (ordered || subject === 'whole'),
    weighed: correction.densities !== null,
  };
  return { method, run, correction };
}

/** The one in force first: the newest that was released in this workspace, or else in another. */
export function listReleases(workspace: Workspace, projectId: number, most = -1): Release[] {
  const rows = workspace.all<Stamp & { runId: number; correction: string }>(
    `SELECT methods.id, version, name AS releasedBy, released_at AS releasedAt, run_id AS runId, correction
     FROM methods LEFT JOIN operators ON operators.id = operator_id WHERE project_id = ?
     ORDER BY arrived, version DESC LIMIT ?`,
    projectId,
    most,
  );
  return rows.map(({ runId, correction, ...stamp }) =>
    releaseOf(getRun(workspace, runId), JSON.parse(correction), stamp),
  );
}

export const releaseInForce = (workspace: Workspace, projectId: number): Release | undefined =>
  listReleases(workspace, projectId, 1)[0];

export function requireRelease(workspace: Workspace, projectId: number): Release {
  const release = releaseInForce(workspace, projectId);
  if (release) return release;
  const { name } = getProject(workspace, projectId);
  throw new LabError(
    `"${name}" has no method for inspection yet. Release a model, on the Inspect screen or with "leaflab release".`,
    `项目“${name}”还没有检验方法。请在“检验”页或用“leaflab release”发布一个模型。`,
  );
}
