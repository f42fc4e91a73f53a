import { LabError } from '../../shared/errors.ts';
import type { InspectionMethod } from '../../shared/inspection/result.ts';
import { bundleOf } from '../models/bundles.ts';
import { findRun, getRun, listRuns } from '../models/runs.ts';
import { authorOf } from '../workspace/authors.ts';
import { logAct } from '../workspace/logbook.ts';
import type { Context } from '../workspace/operation.ts';
import { getProject } from '../workspace/projects.ts';
import { lastNumber } from '../workspace/usedNumbers.ts';
import { now } from '../workspace/workspace.ts';
import { correctionOf } from './correction.ts';
import { releaseInForce, requireRelease } from './methods.ts';

/** Makes a run, by default the newest, the project's method. Releasing what is in force already changes nothing. */
export async function release(
  context: Context,
  { projectId, runId = findRun(context.workspace, projectId).id }: { projectId: number; runId?: number },
): Promise<InspectionMethod> {
  const { workspace } = context;
  await bundleOf(workspace, projectId, runId);
  const run = getRun(workspace, runId);
  const correction = JSON.stringify(correctionOf(workspace, run));
  return workspace.transact(() => {
    if (!listRuns(workspace, projectId).some(({ id }) => id === runId)) {
      throw new LabError(
        'That model is in the bin, or belongs to another project. Choose one from the list.',
        '该模型已在回收站，或属于其他项目。请从列表中选择。',
      );
    }
    const last = releaseInForce(workspace, projectId);
    if (last?.run.id !== runId || JSON.stringify(last.correction) !== correction) {
      const version = lastNumber(workspace, 'releases', projectId) + 1;
      const operatorId = authorOf(context);
      workspace.insert('methods', { projectId, version, runId, correction, operatorId, releasedAt: now() });
      const { name: project } = getProject(workspace, projectId);
      logAct(context, 'release', { project, run: run.version, model: run.role, sha256: run.manifest.sha256, version });
    }
    return requireRelease(workspace, projectId).method;
  });
}
