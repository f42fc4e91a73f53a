import { FIGURE_NAMES, limitName } from '../../../shared/inspection/limits.ts';
import { figureKey } from '../../../shared/inspection/report.ts';
import type { LotVerdict } from '../../../shared/inspection/result.ts';
import { BASES, FIGURES } from '../../../shared/inspection/specification.ts';
import { partFigureName } from '../../../shared/parts.ts';
import { type Text, text } from '../../../shared/text.ts';
import { mean } from '../../../shared/vector.ts';
import { listPartClasses } from '../../workspace/partClasses.ts';
import { getProject } from '../../workspace/projects.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { type ControlLimits, type ControlSignal, controlLimits, controlSignals } from './controlChart.ts';
import type { TrendOrder } from './orders.ts';
import { listReports } from './stored.ts';

/** More would be a smear on the chart. Limits and summaries use every report. */
const POINTS_SHOWN = 200;

/** A lot that was only tasted belongs to no project, so it counts in each. */
const OF_PROJECT = `(project_id = :projectId AND NOT aside OR project_id IS NULL AND NOT EXISTS (
  SELECT 1 FROM reports AS own WHERE own.lot_id = reports.lot_id AND own.project_id = :projectId))`;

export interface TrendFigure {
  key: string;
  name: Text;
  isShare: boolean;
}

export interface TrendSummary {
  reports: number;
  mean: number;
  rejected: number;
  signals: number;
}

export interface Trend extends TrendSummary {
  simulated: boolean;
  limits: ControlLimits | null;
  /** The latest reports, oldest first. */
  points: { id: number; number: string; day: string; lot: string; value: number; signal: ControlSignal }[];
  /** Each against its own limits. */
  suppliers: (TrendSummary & { id: number | null; name: string | null; limits: ControlLimits | null })[];
  months: (TrendSummary & { month: string })[];
}

interface Reported {
  id: number;
  day: string;
  supplierId: number | null;
  verdict: LotVerdict | null;
  simulated: number;
  value: number;
}

const isShare = (figure: string): boolean => !FIGURES.some((other) => other === figure);

/** Those that some report of the project has. */
export function trendFigures(workspace: Workspace, projectId: number): TrendFigure[] {
  const shares = getProject(workspace, projectId).classes.flatMap(({ id, name }) =>
    BASES.map((by) => ({
      key: figureKey(by, id),
      name: limitName({ of: 'share', classes: [id], by }, { classes: [{ id, name }] }),
    })),
  );
  const parts = listPartClasses(workspace, projectId).map(({ id, name }) => ({
    key: figureKey('part', id),
    name: partFigureName(name, 'share'),
  }));
  const others = FIGURES.map((key) => ({ key, name: FIGURE_NAMES[key] }));
  const sql = `SELECT 1 FROM report_figures CROSS JOIN reports ON id = report_id WHERE figure = :key AND ${OF_PROJECT} LIMIT 1`;
  const foreign = { key: 'foreign', name: limitName({ of: 'foreign', by: 'byCount' }, { classes: [] }) };
  return [...shares, foreign, ...parts, { key: 'dust', name: text('Dust', '碎末') }, ...others]
    .filter(({ key }) => workspace.get(sql, { key, projectId }))
    .map((figure) => ({ ...figure, isShare: isShare(figure.key) }));
}

/** One figure over the latest revisions of a project's reports, in the order of their first issue. Null without any. */
export function trendOf(workspace: Workspace, order: TrendOrder): Trend | null {
  const all = workspace.all<Reported>(
    `SELECT reports.id, day, supplier_id AS supplierId, verdict, simulated, value
     FROM report_figures CROSS JOIN reports ON reports.id = report_id JOIN lots ON lots.id = lot_id
     WHERE figure = :figure AND ${OF_PROJECT} AND day BETWEEN :from AND :to
       AND (:supplierId IS NULL OR supplier_id = :supplierId) ORDER BY report_id`,
    { ...order, supplierId: order.supplierId ?? null },
  );
  if (all.length === 0) return null;

  const { limits, charted } = chart(all, order.figure);
  const latest = charted.slice(-POINTS_SHOWN);
  const ids = JSON.stringify(latest.map(({ id }) => id));
  const listed = listReports(workspace, 'reports.id IN (SELECT value FROM json_each(:ids))', { ids }).reverse();
  const nameOf = (id: number | null): string | null =>
    workspace.get<{ name: string }>('SELECT name FROM suppliers WHERE id = ?', id)?.name ?? null;
  const suppliers = [...Map.groupBy(all, ({ supplierId }) => supplierId)].map(([id, own]) => {
    const { limits, charted } = chart(own, order.figure);
    return { id, name: nameOf(id), limits, ...summary(charted) };
  });
  return {
    ...summary(charted),
    simulated: all.some(({ simulated }) => simulated),
    limits,
    points: latest.map(({ id, day, value, signal }, at) => ({
      id,
      number: listed[at].number,
      day,
      lot: listed[at].lot,
      value,
      signal,
    })),
    suppliers: suppliers.sort((a, b) => b.reports - a.reports),
    months: [...Map.groupBy(charted, ({ day }) => day.slice(0, 7))].map(([month, own]) => ({ month, ...summary(own) })),
  };
}

type Charted = Pick<Reported, 'id' | 'day' | 'verdict' | 'value'> & { signal: ControlSignal };

function chart(reports: Reported[], figure: string): { limits: ControlLimits | null; charted: Charted[] } {
  const values = reports.map(({ value }) => value);
  const limits = controlLimits(values);
  const signals = controlSignals(values, limits);
  const possible =
    limits && isShare(figure)
      ? { ...limits, lower: Math.max(0, limits.lower), upper: Math.min(1, limits.upper) }
      : limits;
  return {
    limits: possible,
    charted: reports.map(({ id, day, verdict, value }, at) => ({ id, day, verdict, value, signal: signals[at] })),
  };
}

function summary(reports: Charted[]): TrendSummary {
  return {
    reports: reports.length,
    mean: mean(reports.map(({ value }) => value)),
    rejected: reports.filter(({ verdict }) => verdict === 'reject').length,
    signals: reports.filter(({ signal }) => signal).length,
  };
}
