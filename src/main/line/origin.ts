// Which project, run and classes a version on a sorter came from. Its names may have changed here since.

import type { Behaviour } from '../../shared/line/behaviour.ts';
import { type Bins, binsFor, type SortedClass } from '../../shared/line/bins.ts';
import type { ModelSummary } from '../bundle/manifest.ts';
import type { Basis } from '../models/report.ts';
import { listEveryClass } from '../workspace/classes.ts';
import { getProject, type Project } from '../workspace/projects.ts';
import type { Workspace } from '../workspace/workspace.ts';
import type { Description } from './delivery/versions.ts';

/** The run that trained a model, also from the bin or under the number that an import gave it. None for one that is not here. */
export function runOf(
  workspace: Workspace,
  { modelVersion, sha256, data }: ModelSummary,
): { id: number; projectId: number; classes: Basis['classes'] } | undefined {
  const run = workspace.get<{ id: number; projectId: number; classes: string }>(
    `SELECT id, project_id AS projectId, basis -> '$.classes' AS classes FROM runs
     WHERE created_at = ? AND manifest ->> '$.sha256' = ? ORDER BY abs(version) = ? DESC`,
    data.trainedAt,
    sha256,
    modelVersion,
  );
  return run && { ...run, classes: JSON.parse(run.classes) };
}

/** None for a version of another workspace. One that LeafLab 0.2.0 sent has no `projectId`, and is known by its model. */
export function ownerOf(workspace: Workspace, { note, manifest }: Description): Project | undefined {
  const idIn = (sql: string, value?: string): number | undefined =>
    value === undefined ? undefined : workspace.get<{ id: number }>(sql, value)?.id;
  const id =
    idIn('SELECT id FROM projects WHERE uid = ?', note?.projectId) ??
    (manifest && runOf(workspace, manifest)?.projectId) ??
    idIn("SELECT project_id AS id FROM deployments WHERE outcome ->> '$.bundle' = ?", note?.bundle);
  return id === undefined ? undefined : getProject(workspace, id);
}

/** A version of another workspace has only its name to go by. */
export function belongsTo(workspace: Workspace, version: Description, project: Project): boolean {
  const owner = ownerOf(workspace, version);
  return owner ? owner.id === project.id : (version.manifest ?? version.note)?.project === project.name;
}

/** A model's classes in its order and with its eject flags, under their ids and present names. */
export function presentClasses(workspace: Workspace, manifest: ModelSummary): SortedClass[] {
  const run = runOf(workspace, manifest);
  const present = run ? listEveryClass(workspace, run.projectId) : [];
  return manifest.classes.map(({ name, eject }, place) => {
    const known = present.find(({ id }) => id === run?.classes[place].id);
    return { id: known?.id, name: known?.name ?? name, eject };
  });
}

export const judgesNovelty = ({ outputs }: ModelSummary): boolean => outputs.some(({ name }) => name === 'novelty');

/** `delivered` are the bins that lie beside the model. */
export function behaviourOf(workspace: Workspace, manifest: ModelSummary, delivered?: Bins): Behaviour {
  const bins = binsFor(manifest.classes, delivered);
  return {
    project: ownerOf(workspace, { manifest })?.name ?? manifest.project,
    run: manifest.modelVersion,
    role: manifest.role,
    accuracy: manifest.metrics.balancedAccuracy,
    classes: presentClasses(workspace, manifest).map(({ name }, place) => ({ name, bin: bins[place].bin })),
    threshold: manifest.ejection.threshold,
    novelty: judgesNovelty(manifest) ? manifest.ejection.novelty : null,
  };
}
