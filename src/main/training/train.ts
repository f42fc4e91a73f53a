import { randomUUID } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { LabError } from '../../shared/errors.ts';
import type { Field } from '../../shared/fields.ts';
import { totalOf } from '../../shared/finding.ts';
import type { ModelRole } from '../../shared/modelRoles.ts';
import { describeLimit } from '../../shared/runLimit.ts';
import { learnedFinderSchema } from '../../shared/segmentation.ts';
import { awaitedLater } from '../../shared/task.ts';
import { text } from '../../shared/text.ts';
import { FINDER_FILE, formatFor, PARTS_FILE } from '../bundle/manifest.ts';
import { FOREIGN, usualSize } from '../bundle/scale.ts';
import { hashOf } from '../hash.ts';
import { FINDER_SHARE, findingWarnings, NO_FINDER, type TrainedFinder, trainFinder } from '../models/finder.ts';
import { withLineLimit } from '../models/lineLimit.ts';
import { markedPartClasses, PARTS_SHARE, partsWarnings, type TrainedParts, trainParts } from '../models/parts.ts';
import type { Evaluation, Plan } from '../models/report.ts';
import { picturesFor, storedPictures } from '../models/runPictures.ts';
import {
  addRun,
  getRun,
  listRuns,
  type ManifestDraft,
  type NewRun,
  type Run,
  type RunSummary,
  readRunFile,
  storedOthers,
  storedSamples,
} from '../models/runs.ts';
import type { Samples } from '../recipes/recipe.ts';
import { commonestKind } from '../store/captures.ts';
import type { Sample } from '../store/sample.ts';
import { type CaptureScope, scopeOf } from '../store/scope.ts';
import { authorOf } from '../workspace/authors.ts';
import type { StoredFinder } from '../workspace/finders.ts';
import type { JobContext } from '../workspace/operation.ts';
import { getProject } from '../workspace/projects.ts';
import { now, type Workspace } from '../workspace/workspace.ts';
import { type Assembly, assemble } from './assemble.ts';
import { drawWarning, planAudit } from './audit/audit.ts';
import { checkpointsOf } from './checkpoints.ts';
import { planNovelty } from './confidence/novelty.ts';
import { withConfidence } from './confidence/withConfidence.ts';
import { classCountOf, type Dataset, readDataset, readPieces, scaleOf } from './dataset.ts';
import { type Evaluated, evaluate } from './evaluate.ts';
import { canBeLearned, leadingField } from './fields/labels.ts';
import { fieldsShare, manifestFields, withFields } from './fields/withFields.ts';
import { withFoundOutlines } from './foundOutlines.ts';
import { groupingOf } from './grouping.ts';
import { planOf, protocolOf, recipeBehind, recipeNamed, withoutSpareMinutes } from './plan.ts';
import type { Request } from './request.ts';
import { FeatureStore, FeaturesLost } from './samples/featureStore.ts';
import { type DataProfile, planProfile } from './samples/profile.ts';
import { samplesOf } from './samples/samples.ts';
import { smallPieceOf } from './samples/smallPiece.ts';
import { headlineOf } from './scores.ts';
import { fieldWarnings, warningsOf } from './warnings.ts';

/** Samples, and the way that a sorter will find their like. */
interface Prepared {
  dataset: Dataset;
  found: Pick<StoredFinder, 'finder' | 'report'>;
  parts?: TrainedParts;
  formatVersion: ManifestDraft['formatVersion'];
  /** When the work began, by `performance.now()`. */
  start: number;
}

function draftOf(
  { dataset, found: { finder }, parts, formatVersion }: Prepared,
  plan: Plan,
  assembly: Assembly,
  evaluation: Evaluation,
  profile: DataProfile,
): ManifestDraft {
  const { samples, subject, segmentation, simulated, target } = dataset;
  const isScored = plan.recipe !== 'finder' || evaluation.finding !== undefined;
  const counts = Map.groupBy(samples, (sample) => sample.target);
  return {
    formatVersion,
    recipe: plan.name,
    subject,
    segmentation,
    smallPiece: smallPieceOf(dataset),
    finder: finder && { ...learnedFinderSchema.parse(finder), sha256: hashOf(finder.model) },
    parts: parts && {
      sha256: hashOf(parts.model),
      size: parts.size,
      classes: parts.classes.map(({ name, colour }) => ({ name, colour })),
      report: parts.report,
    },
    fixedDepth: true,
    target,
    fields: manifestFields(dataset, evaluation),
    ...assembly.description,
    checked: assembly.checked,
    classes: dataset.classes.map(({ name, colour }, place) => ({
      name,
      colour,
      samples: counts.get(place)?.length ?? 0,
    })),
    mmPerPixel: scaleOf(samples),
    pictureSize: usualSize(samples),
    // A tray is no foreign matter, and one of a new lot may well be a little unlike the others.
    unknownAbove: subject === 'whole' ? FOREIGN : 1,
    lighting: { ...dataset.corrections, background: profile.background },
    metrics: Object.assign(isScored ? headlineOf(evaluation, dataset.ordered) : {}, { unit: evaluation.unit }),
    data: {
      trainedAt: now(),
      simulated,
      samples: samples.length,
      captures: new Set(samples.map(({ captureId }) => captureId)).size,
      lots: [...new Set(samples.flatMap(({ lot }) => lot ?? []))].sort(),
      profile: profile.traits,
    },
  };
}

const minutesOf = ({ settings: { minutes } }: Pick<Plan, 'settings'>): number | undefined =>
  typeof minutes === 'number' ? minutes : undefined;

/** One run, from samples to a stored model and its report. */
async function carryOut(
  context: JobContext,
  features: FeatureStore,
  prepared: Prepared,
  plan: Plan,
  comparison: Run['comparison'] = null,
): Promise<Run> {
  const { dataset, found, parts } = prepared;
  const start = comparison ? performance.now() : prepared.start;
  const { workspace } = context;
  const see = (samples: Sample[]): Samples => samplesOf(features, samples, dataset.subject);
  const grouping = groupingOf(dataset);
  const [takeProfile, audit] = [planProfile(features, dataset), planAudit(workspace, features, dataset, grouping)];
  const noveltyFor = planNovelty(features, dataset, grouping, recipeNamed(plan.recipe).reads);
  const minutes = minutesOf(plan);
  const taken = (found.report.candidates ? FINDER_SHARE : 0) + (parts ? PARTS_SHARE : 0) + fieldsShare(dataset);
  const spent = minutes && taken && { minutes: (1 - taken) * minutes };
  const samples = see([...dataset.samples, ...(dataset.others ?? [])]);
  const trainer = await recipeNamed(plan.recipe).prepare(samples, { ...plan.settings, ...(spent || {}) }, context);
  const checkpoints = checkpointsOf(workspace, plan, dataset);
  const study = {
    trainer,
    grouping,
    seed: plan.seed,
    protocol: protocolOf(plan),
    checkpointOf: checkpoints.of,
    targets: dataset.samples.map(({ target }) => target),
    classCount: classCountOf(dataset),
  };
  const quiet = { signal: context.signal, report: () => {} };
  // In turn, since they read much the same pictures. Neither needs the model.
  const surveying = awaitedLater(takeProfile(quiet).then(async (profile) => ({ profile, faults: await audit(quiet) })));
  const evaluated = await evaluate(study, context);
  const { pictures } = found.report;

  async function finish(fitted: Evaluated, role?: ModelRole): Promise<NewRun> {
    const withAll = await withFields(fitted, dataset, study, samples, context);
    const whole = withConfidence(withAll, study, await noveltyFor(fitted.model, quiet));
    const { model, trials, heldOut, fieldAnswers, findings: finding, ...results } = whole;
    context.report({ stage: text('Checking the model', '正在校验模型') });
    const [assembly, findings, { profile, faults }] = await Promise.all([
      assemble(model, dataset, see, quiet),
      finding,
      surveying,
    ]);
    const evaluation = {
      ...results.evaluation,
      ...(pictures.length > 0 && { finding: totalOf(pictures) }),
      ...(parts && { parts: parts.report }),
    };
    return {
      dataset,
      plan,
      comparison,
      operatorId: authorOf(context),
      heldOut,
      fieldAnswers,
      files: [
        ...assembly.files,
        ...Object.entries({
          ...model.attachments,
          ...(found.finder && { [FINDER_FILE]: found.finder.model }),
          ...(parts && { [PARTS_FILE]: parts.model }),
        }),
      ],
      manifest: { ...draftOf(prepared, plan, assembly, evaluation, profile), role },
      report: {
        ...results,
        evaluation,
        findings,
        ...(dataset.subject === 'many' && { finder: found.report }),
        warnings: [
          ...(plan.recipe === 'finder' ? [] : warningsOf(dataset, grouping)),
          ...fieldWarnings(dataset, evaluation),
          ...findingWarnings(found.report),
          ...(parts ? partsWarnings(parts) : []),
          ...faults,
          ...drawWarning(dataset.samples.length, model.inputs, findings),
        ],
        millisecondsPerSample: assembly.millisecondsPerSample,
        seconds: (performance.now() - start) / 1000,
      },
    };
  }

  const models: NewRun[] = [];
  try {
    // In turn, since each is timed. The lab's comes last, so that its seconds are the whole run's.
    const [best, quick] = evaluated;
    if (quick) models.push(await finish(quick, 'line'));
    models.unshift(await finish(best, quick && 'lab'));
  } finally {
    const fitted = evaluated.flatMap((one) => [one, ...one.trials].map(({ model }) => model));
    for (const model of new Set(fitted)) await model.close?.();
  }
  context.signal.throwIfAborted();
  const id = addRun(workspace, models);
  await checkpoints.discard();
  return getRun(workspace, id);
}

/** Begins again, once, if the cache is damaged on the way. */
async function withFeatures<Result>(
  { workspace, signal }: JobContext,
  dataset: Dataset,
  work: (features: FeatureStore) => Promise<Result>,
): Promise<Result> {
  const attempt = (): Promise<Result> => {
    const features = new FeatureStore(workspace, scaleOf(dataset.samples), signal);
    return work(features).finally(() => features.close());
  };
  return attempt().catch((error) => (error instanceof FeaturesLost ? attempt() : Promise.reject(error)));
}

/** A request, with its captures and the field that its recipe learns in place of the class. */
type Order = Request & { scope: CaptureScope; field?: Field };

function orderOf(workspace: Workspace, projectId: number, request: Request): Order {
  const scope = scopeOf(workspace, projectId, request.limit);
  const field = leadingField(workspace, scope, recipeBehind(workspace, request.recipe), request.target);
  return field
    ? { ...request, scope, field, target: field.kind === 'number' ? field.name : null }
    : { ...request, scope };
}

function planFor(workspace: Workspace, request: Order): Plan {
  const { projectId, limit } = request.scope;
  const { subject, classes } = getProject(workspace, projectId);
  const hasParts = markedPartClasses(workspace, request.scope).length > 0;
  let asked = request;
  if (request.recipe === 'auto' && commonestKind(workspace, projectId) === 'cube') {
    // Auto's candidates would see only a cube's rendering, and one recipe reads the cube itself.
    asked = { ...request, recipe: 'black-tea-hsi', settings: {} };
  } else if (request.target === null && !request.field) {
    const hasClasses = classes.filter(({ archived }) => !archived).length > 1;
    const onlyFinds = hasParts
      ? recipeBehind(workspace, request.recipe) && !canBeLearned(workspace, request.scope)
      : request.recipe === 'auto' && subject === 'many' && !hasClasses;
    if (onlyFinds) asked = { ...request, recipe: 'finder', settings: { minutes: request.settings.minutes } };
  }
  if (hasParts || subject === 'many') asked = { ...asked, settings: withoutSpareMinutes(workspace, asked) };
  // Parts are to a piece of any subject what loose pieces are to a tray.
  const suited = hasParts && asked.recipe === 'finder' ? 'many' : subject;
  return { ...withLineLimit(workspace, projectId, planOf(workspace, asked, suited)), ...(limit && { limit }) };
}

/** A refusal for want of samples names the limit, if there is one. */
function readSamples(workspace: Workspace, plan: Plan, { scope, target, field }: Order): Dataset {
  try {
    if (plan.recipe === 'finder') return readPieces(workspace, scope);
    return readDataset(workspace, scope, recipeNamed(plan.recipe).reads ?? 'image', target, field);
  } catch (error) {
    if (!(scope.limit && error instanceof LabError)) throw error;
    const { en, zh } = describeLimit(scope.limit);
    throw new LabError(`Within the limit (${en}): ${error.text.en}`, `在所选范围内（${zh}）：${error.text.zh}`);
  }
}

async function prepare(context: JobContext, plan: Plan, order: Order): Promise<Prepared> {
  const [{ workspace }, start] = [context, performance.now()];
  const kind = recipeNamed(plan.recipe).reads ?? 'image';
  const stored = readSamples(workspace, plan, order);
  const { subject, segmentation } = stored;
  const minutes = minutesOf(plan) ?? minutesOf(order);
  const { shown = [], ...found }: TrainedFinder =
    subject === 'many' && kind === 'image' ? await trainFinder(context, order.scope, minutes) : NO_FINDER;
  const finding = { subject, segmentation, finder: found.finder };
  const dataset = await withFoundOutlines(context, stored, finding);
  if (stored.others)
    dataset.others = (await withFoundOutlines(context, { ...stored, samples: stored.others }, finding)).samples;
  const time = { minutes, spare: plan.recipe === 'finder' };
  const parts = kind === 'image' ? await trainParts(context, order.scope, finding, time) : undefined;
  const samples = [...dataset.samples, ...(dataset.others ?? [])];
  const pictures = picturesFor(workspace, samples, [...shown, ...(parts?.shown ?? [])]);
  return {
    dataset: { ...dataset, pictures, ...(parts && { partClasses: parts.classes }) },
    found,
    parts,
    formatVersion: formatFor(stored),
    start,
  };
}

export async function train(context: JobContext, projectId: number, request: Request): Promise<Run> {
  const order = orderOf(context.workspace, projectId, request);
  const plan = planFor(context.workspace, order);
  const prepared = await prepare(context, plan, order);
  return withFeatures(context, prepared.dataset, (features) => carryOut(context, features, prepared, plan));
}

/** The same plan, finder and parts on the same samples and labels, whatever has been edited since. */
export function repeat(context: JobContext, runId: number): Promise<Run> {
  const { workspace } = context;
  const { projectId, plan, basis, manifest, report } = getRun(workspace, runId);
  if (basis.isBundleAlone) {
    throw new LabError(
      'This model was imported as a bundle, without its pictures. Import its project to repeat it.',
      '此模型由模型包导入，不含图片。如需重复训练，请导入整个项目。',
    );
  }
  const dataset = {
    ...basis,
    projectId,
    samples: storedSamples(workspace, runId),
    others: storedOthers(workspace, runId),
    pictures: storedPictures(workspace, runId),
  };
  const finder = manifest.finder && { ...manifest.finder, model: readRunFile(workspace, runId, FINDER_FILE) };
  const found = { finder, report: report.finder ?? NO_FINDER.report };
  const { partClasses: classes = [] } = basis;
  const parts = manifest.parts &&
    report.evaluation.parts && {
      classes,
      size: manifest.parts.size,
      model: readRunFile(workspace, runId, PARTS_FILE),
      report: report.evaluation.parts,
    };
  const prepared = { dataset, found, parts, formatVersion: manifest.formatVersion, start: performance.now() };
  return withFeatures(context, dataset, (features) => carryOut(context, features, prepared, plan));
}

const isRow = (run: RunSummary, { plan }: { plan: Plan }): boolean => isDeepStrictEqual(run.plan, plan);

/** The runs of a table that stopped short of these rows, on these very samples. */
function unfinishedTable(workspace: Workspace, dataset: Dataset, rows: { plan: Plan }[]): RunSummary[] {
  const runs = listRuns(workspace, dataset.projectId).filter(({ comparison }) => comparison);
  const tables = [...Map.groupBy(runs, ({ comparison }) => comparison?.key).values()];
  const isUnfinished = (table: RunSummary[]): boolean =>
    table.length < rows.length &&
    table.every((run) => rows.some((row) => isRow(run, row))) &&
    isDeepStrictEqual(table[0].basis.classes, dataset.classes) &&
    isDeepStrictEqual(storedSamples(workspace, table[0].id), dataset.samples);
  return tables.find(isUnfinished) ?? [];
}

/** A paper's whole table: a run for each row, on the same samples and folds. One that was stopped is carried on. */
export async function compare(context: JobContext, projectId: number, request: Request): Promise<Run[]> {
  const order = orderOf(context.workspace, projectId, request);
  const plan = planFor(context.workspace, order);
  const { variants, settings } = recipeNamed(plan.recipe);
  if (!variants) {
    throw new LabError(
      `"${plan.name}" has no comparison table. Choose the recipe of a paper, such as tea-shape.`,
      `“${plan.name}”没有对比表。请选择论文中的方案，如 tea-shape。`,
    );
  }
  const rows = variants.map(({ cells, ...variant }) => ({
    cells,
    plan: { ...plan, settings: settings.parse({ ...plan.settings, ...variant.settings }) },
  }));
  const prepared = await prepare(context, plan, order);
  const { dataset } = prepared;
  const kept = unfinishedTable(context.workspace, dataset, rows);
  const key = kept[0]?.comparison?.key ?? randomUUID();
  const runs: Run[] = [];
  return withFeatures(context, dataset, async (features) => {
    for (const row of rows.slice(runs.length)) {
      const { cells } = row;
      const stage = text(cells.map(({ en }) => en).join(', '), cells.map(({ zh }) => zh).join('，'));
      const report = (): void => context.report({ stage, done: runs.length, total: rows.length });
      const done = kept.find((run) => isRow(run, row));
      runs.push(
        done
          ? getRun(context.workspace, done.id)
          : await carryOut({ ...context, report }, features, prepared, row.plan, { key, cells }),
      );
    }
    return runs;
  });
}
