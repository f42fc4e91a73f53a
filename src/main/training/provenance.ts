import type { ModelRole } from '../../shared/modelRoles.ts';
import { nameKey } from '../../shared/names.ts';
import type { RunLimit } from '../../shared/runLimit.ts';
import type { Basis } from '../models/report.ts';
import { type LearnedPicture, learnedFrom, valuesOf } from '../models/runPictures.ts';
import { getRun } from '../models/runs.ts';
import { operatorName } from '../workspace/operators.ts';
import { getProject } from '../workspace/projects.ts';
import type { Workspace } from '../workspace/workspace.ts';

/** `by` is null where nobody was recorded: by an earlier release, or in a bundle that came alone. */
export interface Act {
  by: string | null;
  at: string;
}

/** Where one of a run's models came from, and where it went. */
export interface Provenance {
  projectId: number;
  project: string;
  run: number;
  role: ModelRole | null;
  recipe: string;
  sha256: string;
  limit?: RunLimit;
  isBundleAlone: boolean;
  trained: Act;
  releases: (Act & { id: number; version: number })[];
  deliveries: (Act & { kind: 'push' | 'rollback'; sorter: string })[];
}

export function provenanceOf(workspace: Workspace, runId: number): Provenance {
  const { projectId, version, role, plan, manifest, basis, operatorId, createdAt } = getRun(workspace, runId);
  return {
    projectId,
    project: getProject(workspace, projectId).name,
    run: version,
    role,
    recipe: plan.name,
    sha256: manifest.sha256,
    limit: plan.limit,
    isBundleAlone: Boolean(basis.isBundleAlone),
    trained: { by: operatorName(workspace, operatorId), at: createdAt },
    releases: workspace.all(
      `SELECT methods.id, version, name AS by, released_at AS at
       FROM methods LEFT JOIN operators ON operators.id = operator_id WHERE run_id = ? ORDER BY version DESC`,
      runId,
    ),
    deliveries: workspace.all(
      `SELECT kind, by_whom AS by, at, outcome ->> 'sorter' AS sorter FROM deployments
       WHERE project_id = ? AND outcome ->> 'state' = 'delivered' AND outcome ->> 'modelVersion' = ?
         AND outcome ->> 'sha256' = ? ORDER BY id DESC`,
      ...[projectId, version, manifest.sha256],
    ),
  };
}

export interface ListedPicture extends Pick<LearnedPicture, 'name' | 'lot' | 'hash'> {
  /** How many of its pieces or parts bore each label. None where only its outlines were learned. */
  labels: [label: string, count: number][];
}

function listed(basis: Basis, { name, lot, hash, samples, outlined }: LearnedPicture): ListedPicture {
  const labels = samples.map((sample) => {
    const values = Object.entries(valuesOf(basis, sample)).map(([field, value]) => `${field}: ${value}`);
    if (sample.target === null || basis.field) return values.join(', ');
    const own = basis.target === null ? basis.classes[sample.target].name : `${basis.target}: ${sample.target}`;
    return [own, ...values].join(', ');
  });
  const parts = outlined?.parts.flatMap(({ kind }) => basis.partClasses?.[kind]?.name ?? []) ?? [];
  const alike = Map.groupBy([...labels, ...parts], (label) => label);
  return { name, lot, hash, labels: [...alike].map(([label, { length }]) => [label, length]) };
}

/** The first `limit` of a run's pictures whose name, lot or labels hold `search`, or else all. */
export function listRunPictures(
  workspace: Workspace,
  { runId, search, limit }: { runId: number; search: string; limit?: number },
): { pictures: ListedPicture[]; total: number } {
  const { basis, pictures } = learnedFrom(workspace, runId);
  const matching = pictures
    .map((picture) => listed(basis, picture))
    .filter(({ name, lot, labels }) =>
      nameKey([name, lot, ...labels.map(([label]) => label)].join(' ')).includes(nameKey(search)),
    );
  return { pictures: matching.slice(0, limit), total: matching.length };
}
