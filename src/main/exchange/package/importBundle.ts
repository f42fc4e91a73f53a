// A bundle alone becomes a run without samples, which can be released and pushed like any other.

import { basename, dirname } from 'node:path';
import { inFile, LabError } from '../../../shared/errors.ts';
import { findByName } from '../../../shared/names.ts';
import { nameSchema } from '../../../shared/schemas.ts';
import { type Text, text } from '../../../shared/text.ts';
import { MANIFEST_FILE, type Manifest } from '../../bundle/manifest.ts';
import { withBundle } from '../../bundle/open.ts';
import { type BundleFiles, readBundle } from '../../bundle/read.ts';
import type { Basis, Evaluation, Report, Scores } from '../../models/report.ts';
import { type ManifestDraft, restoreRun } from '../../models/runs.ts';
import { ensureClass, listClasses } from '../../workspace/classes.ts';
import { logAct } from '../../workspace/logbook.ts';
import type { Context } from '../../workspace/operation.ts';
import { ensurePartClass, getPartClass } from '../../workspace/partClasses.ts';
import { createProject, findProject, type Project } from '../../workspace/projects.ts';
import { lastNumber } from '../../workspace/usedNumbers.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { fieldFor } from './bundleFields.ts';
import { colour } from './checks.ts';

export interface BundleReport {
  projectId: number;
  project: string;
  runId: number;
  run: number;
  /** False if the project had this model already. */
  added: boolean;
  warnings: Text[];
}

const ALONE = text(
  'Imported as a bundle alone, with only the scores that it states. Inspect cannot correct for this model’s errors, and widens its intervals instead.',
  '仅导入了模型包，评估结果取自模型包。检验时无法校正该模型的误判，只能相应放宽区间。',
);

/** Reads a bundle's folder, or the folder of its manifest, and runs its checks. It needs no workspace. */
export async function checkedBundle(path: string): Promise<BundleFiles> {
  const folder = basename(path) === MANIFEST_FILE ? dirname(path) : path;
  const bundle = await readBundle(folder);
  const { project, classes, fields = [] } = bundle.manifest;
  const names = [
    project,
    ...classes.map(({ name }) => name),
    ...fields.flatMap(({ name, values }) => [name, ...values]),
  ];
  const isSound =
    names.every((name) => nameSchema.safeParse(name).success) &&
    classes.every((entry) => colour.safeParse(entry.colour).success);
  if (!isSound)
    throw inFile(folder, new LabError('A name or colour in its manifest is not valid.', '清单中有无效的名称或颜色。'));
  await withBundle(bundle, async () => {}).catch((error) => Promise.reject(inFile(folder, error)));
  return bundle;
}

/** @param name By default the project that the bundle names. It is made if missing. */
export function importBundle(context: Context, { manifest, files }: BundleFiles, name?: string): BundleReport {
  const { workspace } = context;
  return workspace.transact(() => {
    const project = projectFor(workspace, manifest, name ?? manifest.project.trim());
    const held = workspace.get<{ id: number; version: number }>(
      "SELECT id, abs(version) AS version FROM runs WHERE project_id = ? AND created_at = ? AND manifest ->> 'sha256' = ?",
      ...[project.id, manifest.data.trainedAt, manifest.sha256],
    );
    const place = { projectId: project.id, project: project.name };
    if (held) {
      restoreRun(workspace, held.id);
      return { ...place, runId: held.id, run: held.version, added: false, warnings: [] };
    }

    const classes = manifest.classes.map((entry) => classFor(workspace, project.id, entry));
    const partClasses = manifest.parts?.classes.map(({ name }) =>
      getPartClass(workspace, project.id, ensurePartClass(workspace, project.id, name)),
    );
    const fields = manifest.fields?.map((stated) => fieldFor(workspace, project.id, stated));
    const version = Math.max(manifest.modelVersion, lastNumber(workspace, 'runs', project.id) + 1);
    const runId = workspace.insert('runs', {
      projectId: project.id,
      version,
      ...runOf(manifest, { classes, fields, partClasses }),
    });
    for (const [file, bytes] of files)
      if (file !== MANIFEST_FILE) workspace.insert('run_files', { runId, name: file, bytes });
    logAct(context, 'bundle', { project: project.name, run: version, sha256: manifest.sha256 });
    const ejectsAlike =
      classes.every(({ eject }, at) => eject === manifest.classes[at].eject) &&
      JSON.stringify(project.ejection) === JSON.stringify(manifest.ejection);
    const otherEjection = text(
      `"${project.name}" ejects other classes, or at other limits, than the bundle did. A push follows the project: check Deploy first.`,
      `项目“${project.name}”的剔除类别或阈值与模型包不同。下发时以项目为准，请先在“部署”页核对。`,
    );
    return { ...place, runId, run: version, added: true, warnings: ejectsAlike ? [ALONE] : [ALONE, otherEjection] };
  });
}

function projectFor(
  workspace: Workspace,
  { subject, segmentation, ejection, data, metrics }: Manifest,
  name: string,
): Project {
  const project = findProject(workspace, name);
  if (project?.subject === subject) return project;
  if (project) {
    throw new LabError(
      `The project "${name}" has the subject "${project.subject}", and the bundle "${subject}". Import it into a new project.`,
      `项目“${name}”的拍摄对象是“${project.subject}”，而模型包的是“${subject}”。请导入到新项目。`,
    );
  }
  const [ordered, { simulated }] = ['weightedKappa' in metrics, data];
  return createProject(workspace, { name, subject, segmentation, ejection, ordered, simulated });
}

function classFor(
  workspace: Workspace,
  projectId: number,
  entry: Manifest['classes'][number],
): Project['classes'][number] {
  const own = findByName(listClasses(workspace, projectId), entry.name);
  if (own) return own;
  const id = ensureClass(workspace, projectId, entry.name, entry.eject);
  workspace.run('UPDATE classes SET colour = ? WHERE id = ?', entry.colour, id);
  return classFor(workspace, projectId, entry);
}

function runOf(
  manifest: Manifest,
  { classes, fields, partClasses }: Pick<Basis, 'classes' | 'fields' | 'partClasses'>,
): object {
  const { modelVersion, project, ejection, role, ...rest } = manifest;
  const { subject, segmentation, target, lighting, data, recipe, metrics } = manifest;
  const { unit, rmse = 0, r2 = 0, ...figures } = metrics;
  const ordered = 'weightedKappa' in figures;
  // What the manifest does not state is left out, and shown as a dash.
  const scores: Scores =
    target === null
      ? ({
          kind: 'classes',
          ...figures,
          classes: manifest.classes.map(({ samples }) => ({ support: samples })),
        } as Scores)
      : { kind: 'number', rmse, r2 };
  const evaluation: Evaluation = {
    unit,
    groups: data.lots.length || data.captures,
    folds: 0,
    scored: data.samples,
    scores,
    intervals: {},
    parts: manifest.parts?.report,
  };
  return {
    createdAt: data.trainedAt,
    plan: { name: recipe, recipe, settings: {}, seed: 0, protocol: 'none' },
    evaluation,
    basis: {
      ...{ subject, segmentation, ordered, target, simulated: data.simulated, unusable: 0, isBundleAlone: true },
      classes: classes.map(({ id, name, colour }) => ({ id, name, colour })),
      fields,
      partClasses,
      corrections: { flatField: lighting.flatField, colour: lighting.colour },
    } satisfies Basis,
    // Without the lab's model beside it, a model for the line is the run's only one.
    manifest: { ...rest, role: role === 'lab' ? role : undefined, checked: [] } satisfies ManifestDraft,
    report: {
      evaluation,
      training: scores,
      findings: {},
      warnings: [ALONE],
      millisecondsPerSample: 0,
      seconds: 0,
    } satisfies Report,
  };
}
