import { runName } from '../../../shared/modelRoles.ts';
import { fixed, rounded } from '../../../shared/panel/figures.ts';
import { bandOf } from '../../../shared/panel/scheme.ts';
import { type Text, text } from '../../../shared/text.ts';
import { argMax } from '../../../shared/vector.ts';
import { classificationMetrics } from '../../learn/evaluation/metrics.ts';
import type { RunSummary } from '../../models/runs.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { correlation, paired } from '../statistics/correlation.ts';
import { othersMeans } from '../statistics/estimates.ts';
import { meanOf, transposed } from '../statistics/grid.ts';
import { differences } from '../statistics/performance.ts';
import { placeOfGrade } from './gradeClasses.ts';
import { readJudged, type TastingResults } from './lotResults.ts';
import { currentRuns, opinionOn } from './opinions.ts';

/** By sample. A band one past the scheme's last stands for a total below them all. */
interface Calls {
  totals: (number | null)[];
  bands: (number | null)[];
}

/** A taster against the mean of the others, or a model against the panel. */
export interface GradeMember extends Calls {
  name: Text;
  isModel: boolean;
  samples: number;
  sameGrade: number | null;
  weightedKappa: number | null;
  r: number | null;
  bias: number | null;
  meanGap: number | null;
}

export interface Membership {
  samples: string[];
  grades: string[];
  panel: Calls;
  members: GradeMember[];
  notes: Text[];
  /** Lots with pictures that a model has yet to see. */
  unasked: number[];
}

function callsOf({ scheme }: TastingResults, totals: Calls['totals']): Calls {
  const bands = scheme?.bands ?? [];
  const band = (total: number): number => bandOf(bands, rounded(total)) ?? bands.length;
  return { totals, bands: totals.map((total) => (total === null || bands.length === 0 ? null : band(total))) };
}

function member(name: Text, isModel: boolean, own: Calls, others: Calls): GradeMember {
  const [mine, theirs] = paired(own.bands, others.bands);
  const metrics = mine.length > 0 ? classificationMetrics(theirs, mine, Math.max(...mine, ...theirs) + 1) : undefined;
  const gaps = differences({ own: own.totals, others: others.totals });
  return {
    name,
    isModel,
    ...own,
    samples: Math.max(mine.length, gaps.length),
    sameGrade: metrics?.accuracy ?? null,
    weightedKappa: metrics && new Set([...mine, ...theirs]).size > 1 ? metrics.weightedKappa : null,
    r: correlation([[own.totals, others.totals]]).r,
    bias: meanOf(gaps),
    meanGap: meanOf(gaps.map(Math.abs)),
  };
}

function modelCalls(tasting: TastingResults, { basis }: RunSummary, outputs: (number[] | undefined)[]): Calls {
  if (basis.target !== null) {
    const totals = outputs.map((row) => row?.[0] ?? null);
    return callsOf(tasting, totals);
  }
  const bands = basis.classes.map(({ name }) => placeOfGrade(tasting.scheme?.bands ?? [], name));
  return {
    totals: outputs.map(() => null),
    bands: outputs.map((row) => (row && bands[argMax(row)] >= 0 ? bands[argMax(row)] : null)),
  };
}

/** The model against the tasters on the lots that it judged, since others may be easier or harder. */
function comparison(model: GradeMember, tasters: GradeMember[]): Text[] {
  const [own, theirs] = [[model], tasters].map((members) => ({
    same: fixed(100 * (meanOf(members.map(({ sameGrade }) => sameGrade)) ?? 0), 0),
    gap: fixed(meanOf(members.map(({ meanGap }) => meanGap))),
  }));
  const { name, samples } = model;
  if (tasters.every((taster) => taster.samples === 0)) return [];
  return [
    model.meanGap === null
      ? text(
          `${name.en} gives the panel’s grade on ${own.same}% of ${samples} lots. On the same lots, a taster gives the others’ grade on ${theirs.same}%.`,
          `${name.zh} 在 ${samples} 个批次中有 ${own.same}% 与小组等级相同；同一批样品上，单个审评员与其他人等级相同的比例为 ${theirs.same}%。`,
        )
      : text(
          `${name.en} is ${own.gap} points from the panel on average, over ${samples} lots. On the same lots, a taster is ${theirs.gap} from the others.`,
          `${name.zh} 在 ${samples} 个批次上与小组平均相差 ${own.gap} 分；同一批样品上，单个审评员与其他人平均相差 ${theirs.gap} 分。`,
        ),
  ];
}

/** A project's current models, each as one more member of the panel. */
export function modelAmongTasters(workspace: Workspace, tastingId: number, projectId: number): Membership {
  const tasting = readJudged(workspace, tastingId);
  const totals = transposed(tasting.standings.map((standing) => standing.totals));
  const others = othersMeans(totals);
  const tastersOn = (counts: (sample: number) => boolean): GradeMember[] =>
    tasting.tasters.map((name, taster) => {
      const own = totals[taster].map((total, sample) => (counts(sample) ? total : null));
      return member(text(name, name), false, callsOf(tasting, own), callsOf(tasting, others[taster]));
    });
  const panelTotals = tasting.standings.map(({ total }) => total);
  const result: Membership = {
    samples: tasting.samples,
    grades: tasting.scheme?.bands.map(({ name }) => name) ?? [],
    panel: callsOf(tasting, panelTotals),
    members: tastersOn(() => true),
    notes: [],
    unasked: [],
  };
  for (const run of currentRuns(workspace, projectId)) {
    const asked = tasting.lotIds.map((lotId) => (lotId === null ? null : opinionOn(workspace, run, lotId)));
    const opinions = asked.map((opinion) => (opinion === 'unasked' ? null : opinion));
    const outputs = opinions.map((opinion) => opinion?.outputs);
    const name = runName(run.version);
    const model = member(name, true, modelCalls(tasting, run, outputs), result.panel);
    result.unasked.push(
      ...tasting.lotIds.flatMap((lotId, sample) => (lotId && asked[sample] === 'unasked' ? lotId : [])),
    );
    if (model.samples === 0) continue;
    result.members.push(model);
    const peers = tastersOn((sample) => opinions[sample] !== null);
    result.notes.push(...comparison(model, peers), ...cautions(run));
  }
  return result;
}

function cautions({ version, evaluation, basis }: RunSummary): Text[] {
  const name = runName(version);
  return [
    evaluation.unit !== 'lot' &&
      text(
        `${name.en} had too few lots to hold whole lots out. It saw other pictures of these, which flatters it.`,
        `${name.zh} 的批次太少，无法按批次留出；训练时见过这些批次的其他图片，结果偏乐观。`,
      ),
    basis.simulated && text(`${name.en} learned from simulated pictures.`, `${name.zh} 使用模拟图片训练。`),
  ].filter((note) => note !== false);
}
