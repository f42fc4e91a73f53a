import { LabError } from '../../shared/errors.ts';
import { f1Of, foundShare } from '../../shared/finding.ts';
import { ROLE_NAMES, runName } from '../../shared/modelRoles.ts';
import { percent } from '../../shared/percent.ts';
import { describeLimit } from '../../shared/runLimit.ts';
import { text } from '../../shared/text.ts';
import { UNKNOWN } from '../../shared/unknown.ts';
import type { Prediction } from '../models/predict.ts';
import type { Evaluation, FieldEvaluation, LearnedField, Report } from '../models/report.ts';
import type { Run } from '../models/runs.ts';
import type { RecipeEntry } from '../training/catalogue.ts';
import { headlineOf } from '../training/scores.ts';
import { print, t } from './terminal.ts';

const UNITS = {
  lot: text('On unseen lots', '未见过的批次'),
  capture: text('On unseen pictures', '未见过的图片'),
  object: text('On unseen pieces', '未见过的物料'),
};

function figures(evaluation: Pick<Evaluation, 'scores' | 'finding' | 'withinOne'>, ordered: boolean): string {
  const { scores, withinOne } = evaluation;
  if (scores.kind === 'number') return `RMSE ${Number(scores.rmse.toPrecision(3))}, R² ${scores.r2.toFixed(3)}`;
  const { accuracy, balancedAccuracy } = headlineOf(evaluation, ordered);
  if (scores.classes.length === 1)
    return evaluation.finding
      ? `${t('found rightly', '查找正确率')} ${percent(accuracy)}`
      : t('not scored', '尚未评估');
  return [
    `${t('balanced accuracy', '平衡准确率')} ${percent(balancedAccuracy)}`,
    `${t('accuracy', '准确率')} ${percent(accuracy)}`,
    ...(withinOne === undefined
      ? []
      : [`${t('within one grade', '相差一级以内')} ${percent(withinOne * foundShare(evaluation.finding))}`]),
    `kappa ${scores.kappa.toFixed(3)}`,
    ...(ordered ? [`${t('weighted kappa', '加权 Kappa')} ${scores.weightedKappa.toFixed(3)}`] : []),
  ].join(t(', ', '，'));
}

function fieldJson({ name, kind, samples, values }: LearnedField, evaluation?: FieldEvaluation | null): object {
  const { scores, ...rest } = evaluation ?? { scored: 0 };
  return {
    name,
    kind,
    samples,
    ...(evaluation && headlineOf(evaluation, kind === 'ordered')),
    ...rest,
    ...(kind !== 'number' && { values: values.map((value) => value.name) }),
    ...(scores?.kind === 'classes' && { confusion: scores.confusion }),
  };
}

function fieldLines({ basis, evaluation }: Run): string[] {
  return (basis.fields ?? []).map(({ name, kind }, place) => {
    const scored = evaluation.fields?.[place];
    return `  ${name}${t(': ', '：')}${scored ? figures(scored, kind === 'ordered') : t('not scored', '尚未评估')}`;
  });
}

function partLines({ basis, evaluation: { parts } }: Run): string[] {
  if (!parts) return [];
  const lines = (basis.partClasses ?? []).map(({ name }, kind) => {
    const scores = parts.scores[kind];
    if (!scores) return t(`  ${name}: not scored`, `  ${name}：尚未评估`);
    const [r2, error, iou] = [scores.r2?.toFixed(3) ?? '–', percent(scores.errors.share.rms), percent(scores.iou)];
    return t(
      `  ${name}: R² of the share ${r2}, its error ${error}, overlap ${iou}`,
      `  ${name}：面积占比 R² ${r2}，误差 ${error}，重合度 ${iou}`,
    );
  });
  const unit = t(UNITS[parts.unit]);
  return [
    t(`${unit}, the parts of ${parts.heldOut} pieces:`, `${unit}，${parts.heldOut} 个物料的局部区域：`),
    ...lines,
  ];
}

export function runJson({
  version,
  role,
  forLine,
  plan,
  basis,
  comparison,
  report,
  manifest,
  createdAt,
}: Run): Record<string, unknown> {
  const { evaluation, paper, finder, findings, warnings, seconds, millisecondsPerSample } = report;
  const { scores, unit, groups, byLot, intervals, finding } = evaluation;
  const share = scores.kind === 'classes' ? foundShare(finding) : 1;
  // With one class, only checked outlines can show a mistake.
  const isUnscored = basis.classes.length === 1 && !finding;
  return {
    run: version,
    role: role ?? undefined,
    recipe: plan.name,
    limit: plan.limit,
    cells: comparison?.cells,
    ...headlineOf(evaluation, basis.ordered),
    withinOne: evaluation.withinOne && share * evaluation.withinOne,
    intervals: Object.fromEntries(
      Object.entries(intervals).map(([name, range]) => [
        name,
        range && { low: share * range.low, high: share * range.high },
      ]),
    ),
    ...(isUnscored && { accuracy: null, balancedAccuracy: null, kappa: null, f1: null, intervals: {} }),
    ...(finding && { classifier: headlineOf({ scores }, basis.ordered) }),
    finder: finder && {
      chosen: finder.chosen,
      candidates: finder.candidates,
      ...finding,
      f1: finding && f1Of(finding),
    },
    splitBy: unit,
    groups,
    lots: byLot?.lots ?? 0,
    samples: manifest.data.samples,
    ...(scores.kind === 'classes'
      ? {
          classes: basis.classes.map(({ name }, place) => ({ name, ...scores.classes[place] })),
          confusion: scores.confusion,
        }
      : { target: basis.target }),
    fields: basis.fields?.map((field, place) => fieldJson(field, evaluation.fields?.[place])),
    parts: evaluation.parts && {
      pieces: evaluation.parts.pieces,
      heldOut: evaluation.parts.heldOut,
      splitBy: evaluation.parts.unit,
      classes: basis.partClasses?.map(({ name }, kind) => ({ name, ...evaluation.parts?.scores[kind] })),
    },
    paper: paper && { protocol: paper.title, ...headlineOf(paper, basis.ordered) },
    chosen: findings.chosen,
    candidates: findings.candidates,
    reasons: findings.reasons,
    settings: plan.settings,
    seed: plan.seed,
    millisecondsPerSample,
    seconds,
    createdAt,
    warnings,
    line: forLine && runJson(forLine),
  };
}

function finderLines({ finder, evaluation: { finding } }: Report): string[] {
  if (!finder?.candidates && !finding) return [];
  const name = finder?.chosen === 'learned' ? t('Learned finder', '训练后的查找器') : t('Plain finder', '基础查找器');
  if (!finding) return [name];
  const { right, missed, invented } = finding;
  return [
    t(
      `${name}: ${right} right, ${missed} missed, ${invented} invented. The accuracies count these.`,
      `${name}：正确 ${right} 个，漏检 ${missed} 个，误检 ${invented} 个，均已计入准确率。`,
    ),
  ];
}

/** One of a run's two models, with its figures and its time. */
function modelLine({ role, basis, evaluation, report }: Run): string {
  const time = Number(report.millisecondsPerSample.toPrecision(2));
  const name = t(ROLE_NAMES[role ?? 'lab']);
  const scores = figures(evaluation, basis.ordered);
  return t(`  ${name}: ${scores}, ${time} ms a piece`, `  ${name}：${scores}，每个 ${time} 毫秒`);
}

export function runLines(run: Run): string[] {
  const { version, plan, basis, report, manifest, forLine } = run;
  const { evaluation, paper, warnings } = report;
  const { samples } = manifest.data;
  const colon = t(': ', '：');
  const headline = forLine
    ? [t(UNITS[evaluation.unit]) + colon.trim(), modelLine(run), modelLine(forLine)]
    : [t(UNITS[evaluation.unit]) + colon + figures(evaluation, basis.ordered)];
  return [
    t(runName(version)) + t(`: ${plan.name} on ${samples} samples`, `：${plan.name}，${samples} 个样本`),
    ...(plan.limit ? [t('Limited to', '限定范围') + colon + t(describeLimit(plan.limit))] : []),
    ...(plan.recipe === 'finder' && evaluation.parts && !evaluation.finding ? [] : headline),
    ...fieldLines(run),
    ...partLines(run),
    ...finderLines(report),
    ...(paper ? [t(paper.title) + t(', as in the paper', '（论文方式）') + colon + figures(paper, basis.ordered)] : []),
    ...(report.findings.reasons ?? []).map((reason) => t(reason)),
    ...warnings.map((warning) => t('Note', '注意') + colon + t(warning)),
  ];
}

export function runRow(run: Run): string {
  const { version, plan, basis, comparison, evaluation, forLine } = run;
  const name = [
    plan.name,
    ...[...(comparison?.cells ?? []), ...(plan.limit ? [describeLimit(plan.limit)] : [])].map((cell) => t(cell)),
  ].join(' / ');
  const number = String(version).padStart(4);
  if (forLine) return `${number}${modelLine(run)}  ${name}\n    ${modelLine(forLine)}`;
  return `${number}  ${figures(evaluation, basis.ordered)}  ${name}`;
}

/** Says which of the papers' tables among `runs` lack rows. */
export function unfinishedLines(runs: Run[], recipes: RecipeEntry[]): string[] {
  const rows = runs.filter(({ comparison }) => comparison);
  return [...Map.groupBy(rows, ({ comparison }) => comparison?.key).values()].flatMap((table) => {
    const whole = recipes.find(({ name }) => name === table[0].plan.recipe)?.variants ?? 0;
    const numbers = table.map(({ version }) => version).reverse();
    if (table.length >= whole) return [];
    return t(
      `Unfinished table: ${table.length} of ${whole} rows (models ${numbers.join(', ')}). "leaflab compare" adds the rest.`,
      `对比表未完成：${whole} 组中只有 ${table.length} 组（模型 ${numbers.join('、')}）。可用“leaflab compare”补齐。`,
    );
  });
}

/** Prints a line for each file, with faults and doubts on standard error. Fails if no file could be read. */
export function printByFile<Result extends Pick<Prediction, 'file' | 'error' | 'warnings'>>(
  options: { json?: boolean },
  results: Result[],
  lineOf: (result: Result) => string,
): void {
  const faults = results.flatMap(({ error }) => error ?? []);
  if (faults.length === results.length) throw new LabError(faults[0].en, faults[0].zh);
  for (const fault of faults) console.error(t(fault));
  for (const { file, warnings = [] } of results) {
    for (const warning of warnings) console.error(`${file}${t(': ', '：')}${t(warning)}`);
  }
  print(options, results, results.filter(({ error }) => !error).map(lineOf));
}

export function predictionLine({ file, objects, value, ...prediction }: Prediction): string {
  if (objects.length === 0) return `${file}\t${t('nothing found', '未找到物料')}`;
  if (prediction.refusals)
    return [file, t('no answer', '无法判定'), ...prediction.refusals.map(({ words }) => t(words))].join('\t');
  const fields = Object.entries((objects.length === 1 && objects[0].fields) || {})
    .flatMap(([name, answer]) =>
      answer === null ? [] : `\t${name}=${typeof answer === 'number' ? answer.toPrecision(4) : answer}`,
    )
    .join('');
  const parts = ((objects.length === 1 && objects[0].parts) || [])
    .map((part) => `\t${part.class}=${percent(part.share)} (${part.count})`)
    .join('');
  if (value !== undefined) return `${file}\t${value.toPrecision(4)}${fields}${parts}`;
  const ejected = objects.filter(({ eject }) => eject).length;
  const unknown = objects.filter((object) => object.unknown).length;
  const among = unknown > 0 ? t(`, ${unknown} unknown`, `，未知异物 ${unknown} 个`) : '';
  const alone = unknown > 0 ? t('unlike anything in training', '与训练样本都不像') : percent(objects[0].confidence);
  const detail =
    objects.length === 1
      ? alone
      : t(`${objects.length} pieces, ${ejected} to eject`, `${objects.length} 个物料，剔除 ${ejected} 个`) + among;
  return `${file}\t${prediction.unknown ? t(UNKNOWN.name) : prediction.class}\t${detail}${fields}${parts}`;
}
