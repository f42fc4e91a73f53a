import type { Inspection } from '../../shared/inspection/result.ts';
import { SCORE_ATTRIBUTE } from '../../shared/panel/lotAttributes.ts';
import { type Text, text } from '../../shared/text.ts';
import { sum } from '../../shared/vector.ts';
import { isOtherSize, MOST_UNKNOWN, OTHER_MATERIAL, OTHER_SIZE } from '../bundle/likeness.ts';
import type { Run } from '../models/runs.ts';
import { getLot } from '../workspace/lots.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { LotFigures } from './figures.ts';
import { type Release, releaseInForce } from './methods.ts';
import { areaScale, kindOf, type Portion, storedPortions, summaryOf } from './portions.ts';
import { limitNames, specificationOfLot } from './specifications.ts';
import { type Evidence, judgeLimits, portionsToSettle } from './verdict.ts';

/** From this share of the portions on, what is unlike the method's material is no stray picture. */
const MOST_DOUBTED = 0.1;

const NO_PORTIONS = text('The lot has no portion with anything in it yet.', '该批次还没有含物料的样品图片。');
const WAITING = text('Some portions have yet to be judged.', '还有样品尚未判定。');
const TOO_NEAR = text(
  'More portions would not settle it: the lot lies too near a limit for this method. Sort a sample by hand, or train the model on more lots.',
  '增加样品也无法判定：结果过于接近限值，超出了本方法的分辨能力。请人工挑拣复验，或用更多批次重新训练模型。',
);
const LEARNED = text(
  'The model learned from this lot, so the result is no independent one.',
  '模型训练使用了该批次，结果不具独立性。',
);
const NOT_BY_LOT = text(
  'The model’s errors were not measured on whole unseen lots, so the intervals may be too narrow.',
  '模型误差不是按整批留出测定的，置信区间可能偏窄。',
);
const SIMULATED = text('The method was made on simulated pictures.', '检验方法基于模拟图片建立。');

export function learnedFrom(workspace: Workspace, runId: number, lotId: number): boolean {
  const sql = `SELECT 1 FROM run_samples WHERE run_id = ? AND capture_id IN (SELECT id FROM captures WHERE lot_id = ?)`;
  return workspace.get(sql, runId, lotId) !== undefined;
}

/** Each doubt once, after the first portion that has it. */
function doubtsAmong(portions: readonly Portion[]): Text[] {
  const all = portions.flatMap(
    ({ capture, judgement }) => judgement?.doubts.map(({ words }) => ({ capture, words })) ?? [],
  );
  return [...Map.groupBy(all, ({ words }) => words.en).values()].map(([{ capture, words }, ...others]) => {
    const more = others.length > 0 ? text(` and ${others.length} more`, ` 等 ${others.length + 1} 张`) : text('', '');
    return text(`${capture.name}${more.en}: ${words.en}`, `${capture.name}${more.zh}：${words.zh}`);
  });
}

/** A picture of one piece, or of a few, says little of the scale or the material. A whole lot says as much as a tray. */
function doubtsOfLot(run: Run, portions: readonly Portion[]): Text[] {
  if (run.basis.subject === 'whole' || kindOf(run) === 'cube') return [];
  const pieces = portions.flatMap(({ capture, judgement, overrules }) => {
    const scale = run.manifest.mmPerPixel === null ? 1 : areaScale(capture.mmPerPixel, run);
    return (judgement?.pieces ?? []).map(({ area, unknown }, place) => ({
      area: area * scale,
      isForeign: unknown && !overrules.has(place),
    }));
  });
  const known = pieces.filter(({ isForeign }) => !isForeign);
  const isStrange = pieces.length - known.length > MOST_UNKNOWN * pieces.length;
  const measured = isStrange ? pieces : known;
  if (run.basis.subject === 'single' && measured.length > 0 && isOtherSize(run.manifest, measured))
    return [OTHER_SIZE.words];
  return isStrange ? [OTHER_MATERIAL.words] : [];
}

function foreignNote(count: number): Text {
  return text(
    `Pieces unlike any that the model learned, counted as foreign matter: ${count}. About one good piece in a hundred is called so; overrule those.`,
    `有 ${count} 个物料与模型学过的都不像，已计为未知异物。正常物料约有百分之一会被误判，请复核改判。`,
  );
}

function leftOut(count: number): Text {
  return text(`Portions left out of the result: ${count}.`, `有 ${count} 份样品未计入结果。`);
}

/** The verdict on the limits, and what would settle it. */
function conclusionOf(
  evidence: Evidence,
  release: Release,
  counted: readonly Portion[],
): Pick<Inspection, 'verdict' | 'limits' | 'morePortions' | 'reasons'> {
  const { verdict, limits } = judgeLimits(evidence);
  const unsettled = verdict === 'undecided' || verdict === 'cannot-judge';
  const causes = limits.filter((result) => unsettled && result.verdict === verdict);
  const open = causes.flatMap(({ limit, estimate }) => (estimate ? limit : []));
  const figuresWith = (times: number): LotFigures => new LotFigures(release, counted, times);
  const morePortions = portionsToSettle(evidence, open, counted.length, figuresWith);
  const reasons = causes.map(({ name, found, allowed, estimate }) =>
    estimate
      ? text(
          `${name.en}: ${found.en} may or may not meet ${allowed.en}.`,
          `${name.zh}：${found.zh}，尚不能确定是否符合 ${allowed.zh}。`,
        )
      : text(`${name.en}: ${found.en}.`, `${name.zh}：${found.zh}。`),
  );
  if (open.length > 0 && morePortions === null) reasons.push(TOO_NEAR);
  return { verdict, limits, morePortions, reasons };
}

/** What a release, or a run that might become one, makes of a lot's portions. */
export function inspectionFrom(
  workspace: Workspace,
  release: Release,
  lotId: number,
  portions: readonly Portion[],
  specification = specificationOfLot(workspace, release.run.projectId, lotId),
): Inspection {
  const { method, run } = release;
  const lot = getLot(workspace, lotId);
  const counted = portions.filter(({ judgement }) => judgement?.doubts.length === 0);
  const doubted = portions.filter(({ judgement }) => judgement?.doubts.some(({ cause }) => cause !== 'empty'));
  const waiting = portions.filter(({ judgement }) => !judgement).length;
  const ofLot = doubtsOfLot(run, counted);
  const isRefused = ofLot.length > 0 || doubted.length >= MOST_DOUBTED * (counted.length + doubted.length);
  const figures = isRefused ? null : new LotFigures(release, counted);
  const panel = Number.parseFloat(lot.attributes[SCORE_ATTRIBUTE]);
  const facts = { method, fields: run.basis.fields, figures, panel: Number.isNaN(panel) ? null : panel };
  const names = limitNames(workspace, run.projectId);
  const conclusion = specification
    ? conclusionOf({ ...facts, names, specification }, release, counted)
    : { verdict: null, limits: [], morePortions: null, reasons: [] };
  const doubts = [...ofLot, ...doubtsAmong(portions)];
  const foreign = figures?.foreign() ?? null;
  const summaries = counted.map(summaryOf);
  const omitted = portions.length - counted.length - waiting;
  return {
    projectId: run.projectId,
    lotId,
    lot: lot.code,
    method,
    specification,
    ...conclusion,
    // No lot is passed or failed on a part of its portions.
    ...(waiting > 0 && specification && { verdict: 'undecided', morePortions: null, reasons: [WAITING] }),
    ...(isRefused && {
      verdict: 'cannot-judge',
      morePortions: null,
      reasons: doubts.length > 0 ? doubts : [waiting > 0 ? WAITING : NO_PORTIONS],
    }),
    notes: [
      ...(figures && omitted > 0 ? [leftOut(omitted), ...doubts] : []),
      ...(foreign?.count ? [foreignNote(foreign.count)] : []),
      ...(learnedFrom(workspace, run.id, lotId) ? [LEARNED] : []),
      ...(run.evaluation.unit !== 'lot' && method.classes.length !== 1 ? [NOT_BY_LOT] : []),
      ...(method.simulated ? [SIMULATED] : []),
    ],
    portions: portions.map(summaryOf),
    waiting,
    pieces: figures?.pieces ?? 0,
    overruled: sum(summaries.map(({ overruled }) => overruled)),
    grams: figures && summaries.every(({ grams }) => grams) ? sum(summaries.map(({ grams }) => grams ?? 0)) : null,
    classes: figures?.classes() ?? [],
    foreign,
    fields: figures?.fields(),
    parts: figures?.parts(),
    sizes: figures?.sizes(specification?.sieves) ?? null,
    colour: figures?.colour() ?? null,
    grade: figures?.grade() ?? null,
    value: figures?.value() ?? null,
    panel: facts.panel,
  };
}

/** By the method in force, from the portions that have been judged. Null without a method. */
export function inspectionOf(workspace: Workspace, projectId: number, lotId: number): Inspection | null {
  const release = releaseInForce(workspace, projectId);
  return release ? inspectionFrom(workspace, release, lotId, storedPortions(workspace, release.run, lotId)) : null;
}
