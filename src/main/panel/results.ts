import type { Workspace } from '../workspace/workspace.ts';
import type { Correlation } from './statistics/correlation.ts';
import { cellMeans, gridOf } from './statistics/grid.ts';
import { panelReport, type Report, type TasterReport, tasterCorrelations } from './statistics/report.ts';
import { readScored, ruleOf } from './tastings.ts';

const RECORD_TASTINGS = 50;

export interface RecordEntry extends TasterReport {
  tastingId: number;
  tasting: string;
  heldAt: string;
}

export function tastingReport(workspace: Workspace, tastingId: number): Report {
  const scored = readScored(workspace, tastingId);
  return panelReport(scored, ruleOf(scored));
}

export function attributeCorrelations(workspace: Workspace, tastingId: number, place: number): Correlation[][] | null {
  return tasterCorrelations([cellMeans(gridOf(readScored(workspace, tastingId), (values) => values[place] ?? null))]);
}

/** How the taster of this name did in their latest closed tastings, the oldest first. */
export function tasterRecord(workspace: Workspace, taster: string): RecordEntry[] {
  const tastings = workspace.all<Omit<RecordEntry, keyof TasterReport>>(
    `SELECT t.id AS tastingId, name AS tasting, held_at AS heldAt FROM tastings t JOIN seats ON tasting_id = t.id
     WHERE taster = ? AND closed_at IS NOT NULL AND deleted_at IS NULL
     ORDER BY held_at DESC, t.id DESC LIMIT ${RECORD_TASTINGS}`,
    taster,
  );
  return tastings.reverse().flatMap((held) =>
    tastingReport(workspace, held.tastingId)
      .tasters.filter(({ name }) => name === taster)
      .map((figures) => ({ ...held, ...figures })),
  );
}
