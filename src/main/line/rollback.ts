import { explain } from '../../shared/errors.ts';
import { binsFor } from '../../shared/line/bins.ts';
import { text } from '../../shared/text.ts';
import type { JobContext } from '../workspace/operation.ts';
import { getProject } from '../workspace/projects.ts';
import { modelName } from './delivery/layout.ts';
import { versionToRestore } from './delivery/versions.ts';
import { type Outcome, recordDeployment } from './deployments.ts';
import { install } from './install.ts';
import type { Target } from './targets.ts';
import { withRetries } from './transports/registry.ts';

/** Sends an earlier version again under a new number, because a model server only ever moves to a higher one. */
async function restore(context: JobContext, target: Target, model: string, wanted?: number): Promise<Outcome> {
  try {
    // Chosen once, before any retry of the upload: choosing again after a lost answer would go back a step too far.
    const { version, bundle, note } = await withRetries(
      target,
      (connection) => versionToRestore(connection, model, wanted),
      context.signal,
    );
    const bins = binsFor(bundle.manifest.classes, note?.bins);
    return {
      ...(await install(context, target, { model, bundle, bins, restores: note?.restores ?? version })),
      checks: [],
    };
  } catch (error) {
    return { sorter: target.name, state: 'failed', checks: [], error: explain(error) };
  }
}

/** The files come from the sorter itself, so this works from any workstation, and after the run is gone. */
export function rollBack(
  context: JobContext,
  projectId: number,
  targets: Target[],
  version?: number,
): Promise<Outcome[]> {
  context.report({ stage: text('Rolling back', '正在回退') });
  const model = modelName(getProject(context.workspace, projectId).name);
  return Promise.all(
    targets.map(async (target) => {
      const outcome = await restore(context, target, model, version);
      recordDeployment(context, projectId, 'rollback', outcome);
      return outcome;
    }),
  );
}
