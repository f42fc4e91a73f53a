import { z } from 'zod';
import { REPORT_FILES } from '../../../shared/inspection/report.ts';
import { VERDICTS } from '../../../shared/inspection/result.ts';
import type { PanelResult } from '../../../shared/panel/findings.ts';
import { idSchema, ofProject } from '../../../shared/schemas.ts';
import { LANGUAGES } from '../../../shared/text.ts';
import { containing, searchSchema } from '../../store/findCaptures.ts';
import { type Context, inWorker, job, media, query } from '../../workspace/operation.ts';
import { operatorName } from '../../workspace/operators.ts';
import { asksPasswords } from '../../workspace/signIns.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { lotResults } from './lotResults.ts';
import { issueOrder, subjectSchema, trendOrder } from './orders.ts';
import { getReport, listReports, NUMBER, releaseBehind, reportOn } from './stored.ts';
import { trendFigures, trendOf } from './trends.ts';

const ofRevision = z.object({ id: idSchema, revision: idSchema.optional() });

/** Where people sign in, a report bears the name of the engineer who issued it, whatever was typed. */
function signerOf({ workspace, operatorId }: Context): string | null {
  return asksPasswords(workspace) ? operatorName(workspace, operatorId) : null;
}

/** @param panelResults Is handed in, because no feature imports another. */
export const reportOperationsWith = (panelResults: (workspace: Workspace, lotId: number) => PanelResult[]) => ({
  'reports.issue': job('engineer', issueOrder, async (context, order) => {
    const { issueReport } = await import('./issue.ts');
    const { id, number, revision, lot, findings } = await issueReport(
      context,
      { ...order, reviewer: signerOf(context) ?? order.reviewer },
      panelResults(context.workspace, order.lotId),
    );
    return { id, number, revision, lot, verdict: findings.verdict };
  }),

  /** What the form begins with: the subject's report if it has one, and the lab's name as it was last written. */
  'reports.draft': query('staff', subjectSchema, ({ workspace }, subject) => {
    const last = workspace.get<{ lab: string }>(
      `SELECT content ->> '$.entries.lab' AS lab FROM report_revisions JOIN reports ON id = report_id
       WHERE NOT arrived AND NOT content ->> '$.findings.simulated' ORDER BY report_revisions.rowid DESC LIMIT 1`,
    );
    return { report: reportOn(workspace, subject) ?? null, lab: last?.lab ?? '' };
  }),

  'reports.list': query(
    'staff',
    z.object({
      search: searchSchema,
      verdict: z.enum(VERDICTS).nullable().default(null),
      limit: z.int().positive().default(100),
    }),
    ({ workspace }, { search, verdict, limit }) =>
      listReports(
        workspace,
        `concat_ws(char(10), ${NUMBER}, code, name) LIKE :pattern ESCAPE '\\' AND (:verdict IS NULL OR verdict = :verdict)`,
        { pattern: containing(search), verdict },
        limit,
      ),
  ),

  'reports.get': query('staff', ofRevision, ({ workspace }, { id, revision }) => getReport(workspace, id, revision)),

  'reports.release': query(
    'staff',
    ofRevision.required(),
    ({ workspace }, { id, revision }) => releaseBehind(workspace, id, revision) ?? null,
  ),

  'reports.render': inWorker(
    media(
      'staff',
      ofRevision.extend({ as: z.enum(['page', ...REPORT_FILES]), language: z.enum(LANGUAGES) }),
      async ({ workspace }, { id, revision, as, language }) =>
        (await import('./render.ts')).renderReport(workspace, getReport(workspace, id, revision), as, language),
    ),
    ({ as }) => as !== 'page',
  ),

  'lots.results': inWorker(
    query('staff', z.object({ lotIds: z.array(idSchema) }), ({ workspace }, { lotIds }) =>
      lotResults(workspace, lotIds),
    ),
  ),

  'trends.figures': query('staff', ofProject, ({ workspace }, { projectId }) => trendFigures(workspace, projectId)),
  'trends.get': query('staff', trendOrder, ({ workspace }, order) => trendOf(workspace, order)),
});
