import { sql } from 'kysely';
import { LabError } from '../../shared/errors.ts';
import type { ModelRole } from '../../shared/modelRoles.ts';
import { runName } from '../../shared/modelRoles.ts';
import { type Text, text } from '../../shared/text.ts';
import type { Manifest } from '../bundle/manifest.ts';
import { hashOf } from '../hash.ts';
import { compiledOnce, db } from '../store/query.ts';
import type { Sample } from '../store/sample.ts';
import { listClasses } from '../workspace/classes.ts';
import { listFields } from '../workspace/fields.ts';
import { found } from '../workspace/found.ts';
import { listPartClasses } from '../workspace/partClasses.ts';
import { encode } from '../workspace/rows.ts';
import { lastNumber } from '../workspace/usedNumbers.ts';
import { now, type Workspace } from '../workspace/workspace.ts';
import type { Basis, Evaluation, FieldRow, LabelledSample, Plan, Report, RunPicture, RunSample } from './report.ts';

/**
 * A run, which is also its most accurate model. A quicker model for the line is a row of its own, with the same samples,
 * so whatever takes a run's id takes that one's too. It is stored under the negative of the run's number.
 */
export interface RunSummary {
  id: number;
  projectId: number;
  version: number;
  role: ModelRole | null;
  forLine?: RunSummary;
  plan: Plan;
  /** For a row of a comparison table: what all its rows share, and this one's cells. */
  comparison: { key: string; cells: readonly Text[] } | null;
  operatorId: number | null;
  createdAt: string;
  evaluation: Evaluation;
  basis: Basis;
}

/** What of a manifest is settled by training. The rest is the project's at the time of export. */
export type ManifestDraft = Omit<Manifest, 'modelVersion' | 'project' | 'ejection' | 'classes'> & {
  classes: Omit<Manifest['classes'][number], 'eject'>[];
  /** The samples that checks/ holds. */
  checked: number[];
};

export interface Run extends RunSummary {
  manifest: ManifestDraft;
  report: Report;
  forLine?: Run;
}

export interface NewRun extends Pick<Run, 'plan' | 'comparison' | 'operatorId' | 'manifest' | 'report'> {
  dataset: Basis & { projectId: number; samples: LabelledSample[]; others?: LabelledSample[]; pictures?: RunPicture[] };
  heldOut: RunSample['outputs'][];
  /** For the samples and then the others. */
  fieldAnswers?: (FieldRow | null)[];
  files: Iterable<[name: string, bytes: Uint8Array]>;
}

declare module '../store/schema.ts' {
  interface Tables {
    runs: Omit<Run, 'role' | 'forLine'> & { deletedAt: string | null };
    runSamples: RunSample & {
      runId: number;
      position: number;
      sampleKey: string;
      fields: FieldRow | null;
      fieldAnswers: FieldRow | null;
      fieldsOnly: number;
    };
    storedSamples: Sample;
  }
}

const summaries = db
  .selectFrom('runs')
  .select(['id', 'projectId', 'plan', 'comparison', 'operatorId', 'createdAt', 'evaluation', 'basis'])
  .select([sql<number>`abs(version)`.as('version'), sql<ModelRole | null>`manifest ->> 'role'`.as('role')]);

const BOTH_MODELS = '(project_id, abs(version)) = (SELECT project_id, abs(version) FROM runs WHERE id = ?)';

const everySampleOf = (runId: number) =>
  db
    .selectFrom('runSamples')
    .select(['objectId', 'captureId', 'lot', 'target'])
    .where('runId', '=', runId)
    .orderBy('position');

const samplesOfRun = (runId: number, fieldsOnly = false) =>
  everySampleOf(runId).where('fieldsOnly', '=', Number(fieldsOnly));

const asStored = (samples: ReturnType<typeof everySampleOf>) =>
  samples.innerJoin('storedSamples', 'key', 'sampleKey').selectAll('storedSamples').select('fields');

const labelled = ({
  fields,
  ...sample
}: Omit<LabelledSample, 'fields'> & { fields: FieldRow | null }): LabelledSample =>
  fields ? { ...sample, fields } : sample;

/** A run's classes, fields and parts under their present names and colours. One that is gone keeps what it had. */
function renamed<Summary extends RunSummary>(workspace: Workspace, run: Summary): Summary {
  const { projectId } = run;
  const partClasses = run.basis.partClasses?.map(
    (then) => listPartClasses(workspace, projectId).find(({ id }) => id === then.id) ?? then,
  );
  const basis = { ...run.basis, ...(partClasses && { partClasses }) };
  const named = <Class extends Basis['classes'][number]>(classes: Class[], fieldId?: number): Class[] => {
    const present = listClasses(workspace, projectId, fieldId);
    return classes.map((then) => {
      const { name, colour } = present.find(({ id }) => id === then.id) ?? then;
      return { ...then, name, colour };
    });
  };
  const classes = named(basis.classes, basis.field);
  if (!basis.fields) return { ...run, basis: { ...basis, classes } };
  const present = listFields(workspace, projectId);
  const fields = basis.fields.map((then) => {
    const { name } = present.find(({ id }) => id === then.id) ?? then;
    return { ...then, name, values: named(then.values, then.id) };
  });
  const target = basis.target && (fields.find(({ id }) => id === basis.field)?.name ?? basis.target);
  return { ...run, basis: { ...basis, classes, fields, target } };
}

function addModel(workspace: Workspace, version: number, run: NewRun): number {
  const { dataset, heldOut, fieldAnswers, files, ...own } = run;
  const { projectId, samples, others = [], pictures = [], ...basis } = dataset;
  const id = workspace.insert('runs', {
    ...own,
    projectId,
    basis,
    version: run.manifest.role === 'line' ? -version : version,
    createdAt: run.manifest.data.trainedAt,
    evaluation: run.report.evaluation,
  });
  for (const [position, sample] of [...samples, ...others].entries()) {
    const { key, picture, width, height, mmPerPixel, outline, objectId, captureId, lot, target, fields } = sample;
    const stored = [key, picture, width, height, mmPerPixel, outline];
    workspace.run('INSERT OR IGNORE INTO stored_samples VALUES (?, ?, ?, ?, ?, ?)', stored);
    const ofFields = [fields, fieldAnswers?.[position], position >= samples.length];
    const values = [id, position, objectId, captureId, lot, target, heldOut[position], key, ...ofFields];
    workspace.run('INSERT INTO run_samples VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)', values.map(encode));
  }
  for (const [position, picture] of pictures.entries())
    workspace.insert('run_pictures', { runId: id, position, ...picture });
  for (const [name, bytes] of files) workspace.insert('run_files', { runId: id, name, bytes });
  return id;
}

/** Stores one or two models under the project's next number. @returns The id of the first, the more accurate. */
export function addRun(workspace: Workspace, models: readonly NewRun[]): number {
  const { projectId } = models[0].dataset;
  return workspace.transact(() => {
    const version = lastNumber(workspace, 'runs', projectId) + 1;
    return models.map((model) => addModel(workspace, version, model))[0];
  });
}

/** The newest first. */
export function listRuns(workspace: Workspace, projectId: number): RunSummary[] {
  const query = summaries.where('projectId', '=', projectId).where('deletedAt', 'is', null).orderBy('version', 'desc');
  const models = workspace.all(query).map((run) => renamed(workspace, run));
  const forLine = new Map(models.filter(({ role }) => role === 'line').map((model) => [model.version, model]));
  return models.filter(({ role }) => role !== 'line').map((run) => ({ ...run, forLine: forLine.get(run.version) }));
}

/** Also from the bin, since another window may still show it and a sorter may still use it. */
export function getRun(workspace: Workspace, id: number): Run {
  const whole = summaries.select(['manifest', 'report']);
  const run = found(workspace.get(whole.where('id', '=', id)), text('model', '模型'));
  const forLine =
    run.role === 'lab' &&
    workspace.get(whole.where('projectId', '=', run.projectId).where('runs.version', '=', -run.version));
  return { ...renamed(workspace, run), ...(forLine && { forLine: renamed(workspace, forLine) }) };
}

/** The run with that number, or else the newest that is not merely a row of a comparison table. */
export function findRun(workspace: Workspace, projectId: number, version?: number): Run {
  const runs = listRuns(workspace, projectId);
  const run = runs.find((other) => (version === undefined ? !other.comparison : other.version === version));
  if (run) return getRun(workspace, run.id);
  if (version === undefined) {
    throw new LabError(
      'This project has no model yet. Train one first ("leaflab train").',
      '本项目还没有模型。请先训练（“leaflab train”）。',
    );
  }
  throw new LabError(
    `This project has no ${runName(version).en}. "leaflab runs" lists them.`,
    `本项目没有${runName(version).zh}。可用“leaflab runs”查看。`,
  );
}

/** Whether going through its samples would hold up the engine. */
export function isLargeRun({ runId }: { runId: number }, workspace: Workspace): boolean {
  return workspace.get('SELECT 1 FROM run_samples WHERE run_id = ? AND position = 5000', runId) !== undefined;
}

export function runSamples(workspace: Workspace, runId: number): RunSample[] {
  return workspace.all(samplesOfRun(runId).select('outputs'));
}

/** A run's samples exactly as it saw them, whatever has been edited since: all, or those at `positions`. */
export function storedSamples(workspace: Workspace, runId: number, positions?: readonly number[]): LabelledSample[] {
  const samples = asStored(samplesOfRun(runId));
  if (!positions) return workspace.all(samples).map(labelled);
  const at = compiledOnce((position: number) => samples.where('position', '=', position));
  return positions.flatMap((position) => workspace.all(at(position))).map(labelled);
}

/** Likewise those that have labels only in the run's other fields. */
export function storedOthers(workspace: Workspace, runId: number): LabelledSample[] {
  return workspace.all(asStored(samplesOfRun(runId, true))).map(labelled);
}

/** The samples that were held out for the field at that place, with its label as `target` and its answer as `outputs`. */
export function heldOutFor(workspace: Workspace, runId: number, place: number): HeldOutSample[] {
  const samples = asStored(everySampleOf(runId)).select('fieldAnswers').where('fieldAnswers', 'is not', null);
  return workspace.all(samples).flatMap(({ fields, fieldAnswers, ...sample }) => {
    const [target, answer] = [fields?.[place] ?? null, fieldAnswers?.[place] ?? null];
    return target === null || answer === null ? [] : { ...sample, target, outputs: [answer] };
  });
}

/** A sample with the outputs of a model that never saw its lot. */
export interface HeldOutSample extends LabelledSample {
  outputs: number[];
}

/** All of a run's held-out samples, or those that `choose` picks by their places. */
export function heldOutSamples(
  workspace: Workspace,
  runId: number,
  choose = (places: number[], _targets: number[]): number[] => places,
): HeldOutSample[] {
  const samples = runSamples(workspace, runId);
  const scored = [...samples.keys()].filter((place) => samples[place].outputs);
  const places = choose(
    scored,
    samples.map(({ target }) => target),
  );
  return storedSamples(workspace, runId, places).map((sample, index) => ({
    ...sample,
    outputs: samples[places[index]].outputs ?? [],
  }));
}

/** The present codes of the lots that a run learned from, and of those that its captures have since moved to. */
export function lotsOf(workspace: Workspace, runId: number): Set<string> {
  const samples = db.selectFrom('runSamples').where('runId', '=', runId);
  const since = samples.innerJoin('captures', 'captures.id', 'captureId').innerJoin('lots', 'lots.id', 'lotId');
  return new Set(
    workspace.all(samples.select('lot').union(since.select('code as lot'))).flatMap(({ lot }) => lot ?? []),
  );
}

/** Equal for runs that had the same samples, with the same labels and lots, and scored the same ones. */
export function fingerprintOf(workspace: Workspace, runId: number): string {
  const { classes, target: attribute } = getRun(workspace, runId).basis;
  const query =
    'SELECT sample_key, lot, target, outputs IS NULL AS unscored FROM run_samples WHERE run_id = ? AND NOT fields_only';
  const samples = workspace
    .all<Pick<RunSample, 'target'>>(query, runId)
    .map((sample) =>
      JSON.stringify({ ...sample, target: attribute === null ? classes[sample.target].id : sample.target }),
    );
  return hashOf([attribute, ...samples.sort()].join('\n'));
}

/** One of the bundle's files but the manifest, or one of the model's attachments. */
export function readRunFile(workspace: Workspace, runId: number, name: string): Uint8Array {
  const row = workspace.get<{ bytes: Uint8Array }>(
    'SELECT bytes FROM run_files WHERE run_id = ? AND name = ?',
    runId,
    name,
  );
  return found(row, text('file of a model', '模型文件')).bytes;
}

/** The runs that this workspace last delivered to each sorter or folder, or may have. No sorter is asked. */
export function runsInUse(workspace: Workspace, projectId: number): { runId: number; sorter: string }[] {
  return workspace.all(
    `SELECT DISTINCT runs.id AS runId, coalesce(sorters.name, outcome ->> '$.sorter') AS sorter
     FROM deployments
     JOIN runs ON runs.project_id = deployments.project_id AND runs.version = outcome ->> '$.modelVersion'
     LEFT JOIN sorters ON sorters.id = sorter_id
     WHERE deployments.project_id = :projectId AND (pending IS NOT NULL OR deployments.id IN (
       SELECT max(id) FROM deployments
       WHERE project_id = :projectId AND outcome ->> '$.state' IN ('delivered', 'unchanged') GROUP BY location
     ))
     ORDER BY sorter`,
    { projectId },
  );
}

/** Into the bin. Its number is never given to another model. One that a sorter uses needs `force`; a released one stays. */
export function deleteRun(workspace: Workspace, modelId: number, force = false): void {
  const { projectId, version } = getRun(workspace, modelId);
  const runId = workspace.get<{ id: number }>(`SELECT id FROM runs WHERE version > 0 AND ${BOTH_MODELS}`, modelId)?.id;
  if (workspace.get('SELECT 1 FROM methods WHERE run_id = ?', runId)) {
    throw new LabError(
      `${runName(version).en} was released for inspection, so it is kept with the results that rest on it.`,
      `${runName(version).zh} 已发布为检验方法，须与其检验结果一同保留，因此未删除。`,
    );
  }
  const use = runsInUse(workspace, projectId).find((other) => other.runId === runId);
  if (use && !force) {
    throw new LabError(
      `${runName(version).en} is in use on ${use.sorter}, so it was kept.`,
      `${use.sorter} 正在使用${runName(version).zh}，因此未删除。`,
    );
  }
  workspace.run(`UPDATE runs SET deleted_at = ? WHERE ${BOTH_MODELS}`, now(), runId);
}

export function restoreRun(workspace: Workspace, runId: number): void {
  workspace.run(`UPDATE runs SET deleted_at = NULL WHERE ${BOTH_MODELS}`, runId);
}

export function binnedRuns(
  workspace: Workspace,
  projectId: number,
): { id: number; version: number; deletedAt: string }[] {
  const query = `SELECT id, version, deleted_at AS deletedAt FROM runs
                 WHERE project_id = ? AND version > 0 AND deleted_at IS NOT NULL ORDER BY deleted_at DESC`;
  return workspace.all(query, projectId);
}
