import { FieldError } from '../../../shared/errors.ts';
import type { FrozenReport, ReportContent, ReportListing, ReportRevision } from '../../../shared/inspection/report.ts';
import { text } from '../../../shared/text.ts';
import { found } from '../../workspace/found.ts';
import { logAct } from '../../workspace/logbook.ts';
import type { Context } from '../../workspace/operation.ts';
import { lastUsed } from '../../workspace/usedNumbers.ts';
import type { Workspace } from '../../workspace/workspace.ts';

/** Another lab's report may bear a number that is taken here. It is listed with a suffix, and printed as it was issued. */
export const NUMBER = `format('%d-%04d', year, serial) || iif(namesake > 1, '-' || namesake, '')`;
const REPORTS_WITH_LOTS = 'reports JOIN lots ON lots.id = lot_id LEFT JOIN suppliers ON suppliers.id = supplier_id';

/** A null project stands for the panel's result alone. */
export interface ReportSubject {
  lotId: number;
  projectId: number | null;
}

/** Newest first. `condition` is ours, never a user's. */
export function listReports(workspace: Workspace, condition: string, values: object, limit = -1): ReportListing[] {
  const sql = `SELECT reports.id, ${NUMBER} AS number, revision, day, lot_id AS lotId, code AS lot, name AS supplier,
                      project_id AS projectId, verdict, simulated, headline
               FROM ${REPORTS_WITH_LOTS} WHERE ${condition} ORDER BY reports.id DESC LIMIT :limit`;
  return workspace
    .all<Omit<ReportListing, 'headline'> & { headline: string }>(sql, { ...values, limit })
    .map((row) => ({ ...row, simulated: Boolean(row.simulated), headline: JSON.parse(row.headline) }));
}

/** @param revision By default the latest. */
export function getReport(workspace: Workspace, id: number, revision?: number): FrozenReport {
  const [listed] = listReports(workspace, 'reports.id = :id', { id });
  const { number: listedAs, lotId, projectId, revision: latest } = found(listed, text('report', '报告'));
  const number = listedAs.split('-', 2).join('-');
  const wanted = revision ?? latest;
  if (wanted > latest)
    throw new FieldError(
      'revision',
      `The latest revision of ${number} is ${latest}.`,
      `报告 ${number} 的最新版次为第 ${latest} 版。`,
    );
  const revisions = workspace.all<ReportRevision>(
    'SELECT revision, issued_at AS issuedAt, reason FROM report_revisions WHERE report_id = ? ORDER BY revision',
    id,
  );
  const sql = 'SELECT content FROM report_revisions WHERE report_id = ? AND revision = ?';
  const [{ content }] = workspace.all<{ content: string }>(sql, id, wanted);
  const earlier = revisions.slice(0, wanted - 1);
  return { id, number, lotId, projectId, ...revisions[wanted - 1], earlier, ...JSON.parse(content) };
}

export function reportOn(workspace: Workspace, { lotId, projectId }: ReportSubject): FrozenReport | undefined {
  const row = workspace.get<{ id: number }>(
    'SELECT id FROM reports WHERE lot_id = ? AND project_id IS ? AND NOT aside',
    lotId,
    projectId,
  );
  return row && getReport(workspace, row.id);
}

/** The release that a revision rests on. None for the panel's result alone, or once its project is gone. */
export function releaseBehind(
  workspace: Workspace,
  id: number,
  revision: number,
): { releaseId: number; runId: number } | undefined {
  const sql = `SELECT id AS releaseId, run_id AS runId FROM report_revisions JOIN methods ON id = method_id
               WHERE report_id = ? AND revision = ?`;
  return workspace.get(sql, id, revision);
}

/** Adds the subject's next revision. Its first takes the year's next number. Call it in a transaction. */
export function addRevision(
  context: Context,
  { lotId, projectId, methodId }: ReportSubject & { methodId?: number },
  content: ReportContent,
  reason: string,
  at = new Date(),
): number {
  const { workspace, operatorId } = context;
  const { verdict, simulated, headline, figures, pictures } = content.findings;
  // By the lab's clock, so that no other computer's zone changes what is printed.
  const issuedAt = at.toLocaleString('sv', { dateStyle: 'short', timeStyle: 'short' });
  const [{ id, revision, number }] = workspace.all<{ id: number; revision: number; number: string }>(
    `INSERT INTO reports (year, serial, lot_id, project_id, day, revision, verdict, simulated, headline)
     VALUES (:year, (SELECT max(ifnull(max(serial), 0), :used) + 1 FROM reports WHERE year = :year), :lotId, :projectId,
             :day, 1, :verdict, :simulated, :headline)
     ON CONFLICT (lot_id, ifnull(project_id, 0)) WHERE NOT aside
     DO UPDATE SET revision = revision + 1, verdict = :verdict, simulated = :simulated, headline = :headline
     RETURNING id, revision, ${NUMBER} AS number`,
    {
      year: at.getFullYear(),
      used: lastUsed(workspace, `reports of ${at.getFullYear()}`),
      day: issuedAt.slice(0, 10),
      lotId,
      projectId,
      verdict,
      simulated: Number(simulated),
      headline: JSON.stringify(headline),
    },
  );
  workspace.insert('report_revisions', {
    reportId: id,
    revision,
    issuedAt,
    operatorId,
    reason: revision > 1 ? reason : '',
    content,
    methodId,
  });
  const project = workspace.get<{ name: string }>('SELECT name FROM projects WHERE id = ?', projectId)?.name;
  logAct(context, 'report', {
    project,
    name: number,
    version: revision,
    lot: content.lot,
    ...(revision > 1 && { reason }),
  });
  for (const { hash } of pictures) workspace.run('INSERT OR IGNORE INTO report_pictures VALUES (?)', hash);
  if (revision > 1) workspace.run('DELETE FROM report_figures WHERE report_id = ?', id);
  for (const [figure, value] of Object.entries(figures))
    workspace.insert('report_figures', { figure, reportId: id, value });
  return id;
}
