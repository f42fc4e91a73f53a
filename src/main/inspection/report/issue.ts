import { sql } from 'kysely';
import { FieldError, LabError } from '../../../shared/errors.ts';
import {
  type FrozenReport,
  type ReportContent,
  type ReportFact,
  type ReportFindings,
  type ReportPicture,
  reportEntriesSchema,
} from '../../../shared/inspection/report.ts';
import type { Inspection, MarkedPortion } from '../../../shared/inspection/result.ts';
import { LOT_FIELDS, ownFields } from '../../../shared/lots.ts';
import type { PanelResult } from '../../../shared/panel/findings.ts';
import { type Text, text } from '../../../shared/text.ts';
import { capturesInView } from '../../store/live.ts';
import { getLot } from '../../workspace/lots.ts';
import type { Context } from '../../workspace/operation.ts';
import { NewOriginals, type Original, registerOriginal } from '../../workspace/originals.ts';
import { getProject } from '../../workspace/projects.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { inspectionOf } from '../inspect.ts';
import { markedPortion } from '../portions.ts';
import { findingsOf } from './findings.ts';
import type { IssueOrder } from './orders.ts';
import { markedPicture } from './pictures.ts';
import { addRevision, getReport, type ReportSubject, releaseBehind, reportOn } from './stored.ts';

const MAX_PICTURES = 12;

/**
 * Issues a lot's report, or with a reason its next revision. An order for what the latest revision already says is
 * answered with that revision, so a second click or window takes no number.
 * @param tasted The lot's panel results, the latest first.
 */
export async function issueReport(context: Context, order: IssueOrder, tasted: PanelResult[]): Promise<FrozenReport> {
  const { workspace } = context;
  const [originals, drawn] = [new NewOriginals(workspace), [] as Original[]];
  const keep = (bytes: Buffer): string => drawn[drawn.push(originals.add(bytes)) - 1].hash;
  const last = reportOn(workspace, order);
  const { findings, methodId } =
    order.keepResults && last
      ? { findings: last.findings, methodId: releaseBehind(workspace, last.id, last.revision)?.releaseId }
      : await presentFindings(workspace, order, tasted, keep);

  const lot = getLot(workspace, order.lotId);
  const particulars = LOT_FIELDS.slice(2).map(([field, name]): ReportFact => [name, String(lot[field] ?? '')]);
  const content: ReportContent = {
    entries: reportEntriesSchema.parse(order),
    lot: lot.code,
    supplier: lot.supplier,
    particulars: [...particulars.filter(([, value]) => value), ...ownFields(lot.attributes)],
    findings,
  };

  const issued = alreadyIssued(workspace, order, content);
  if (issued) return issued;
  await originals.settle();
  return workspace.transact(() => {
    // Another window may have been quicker.
    const meanwhile = alreadyIssued(workspace, order, content);
    if (meanwhile) return meanwhile;
    for (const original of drawn) registerOriginal(workspace, original);
    return getReport(workspace, addRevision(context, { ...order, methodId }, content, order.reason));
  });
}

/** The latest revision if it says just this. Refuses an order that may not follow it. */
function alreadyIssued(workspace: Workspace, order: IssueOrder, content: ReportContent): FrozenReport | undefined {
  const { reason, seen } = order;
  const last = reportOn(workspace, order);
  const isSame = Object.entries(content).every(
    ([part, value]) => JSON.stringify(value) === JSON.stringify(last?.[part as keyof ReportContent]),
  );
  if (last && isSame) {
    if (!reason || reason === last.reason) return last;
    throw new LabError(
      `Report ${last.number} already says all of this. Change what is wrong, then correct it.`,
      `报告 ${last.number} 的内容与此完全相同。请先改正有误之处，再更正报告。`,
    );
  }
  if (seen && (seen.revision !== (last?.revision ?? 0) || seen.verdict !== content.findings.verdict)) {
    throw new LabError(
      'The lot’s verdict or its report has changed meanwhile, so nothing was issued. Close this and look again.',
      '该批次的判定或报告已有变化，因此未签发。请关闭后重新查看。',
    );
  }
  if (last && !reason) {
    throw new FieldError(
      'reason',
      `Lot ${content.lot} already has report ${last.number}. To correct it, give a reason.`,
      `批次 ${content.lot} 已有报告 ${last.number}。如需更正，请填写原因。`,
    );
  }
  return undefined;
}

/** @param keep Stores a picture, and gives its hash. */
async function presentFindings(
  workspace: Workspace,
  subject: ReportSubject,
  tasted: PanelResult[],
  keep: (bytes: Buffer) => string,
): Promise<{ findings: ReportFindings; methodId?: number }> {
  const panel = tasted.find(({ total }) => total !== null);
  // Read at one moment, so that the pictures show what was counted.
  const { inspection, portions, simulated } = workspace.database.transaction(() => {
    const inspection = completeInspection(workspace, subject, panel);
    const shown = inspection?.portions.slice(0, MAX_PICTURES) ?? [];
    const portions = shown.map(({ captureId }) => markedPortion(workspace, captureId));
    return { inspection, portions, simulated: inspection?.method.simulated || isSimulated(workspace, subject) };
  })();

  const pictures: ReportPicture[] = [];
  for (const [place, portion] of portions.entries()) {
    const { bytes, ...size } = await markedPicture(workspace, portion, inspection?.method.classes ?? []);
    pictures.push({
      hash: keep(bytes),
      ...size,
      caption: captionOf(portion, `${place + 1}/${inspection?.portions.length}`),
    });
  }
  const findings = findingsOf(inspection, panel);
  const parts = portions.find((portion) => portion.parts.length > 0)?.parts ?? [];
  findings.legend.push(...parts.map(({ name, colour }) => ({ name, colour })));
  if (inspection) findings.facts.unshift([text('Project', '项目'), getProject(workspace, inspection.projectId).name]);
  return { findings: { ...findings, simulated, pictures }, methodId: inspection?.method.id };
}

function completeInspection(
  workspace: Workspace,
  { lotId, projectId }: ReportSubject,
  panel?: PanelResult,
): Inspection | null {
  const { code } = getLot(workspace, lotId);
  if (projectId === null) {
    if (panel) return null;
    throw new LabError(
      `Lot ${code} has no panel result. Inspect it, or close its tasting, first.`,
      `批次 ${code} 没有审评结果。请先检验该批次，或结束其审评。`,
    );
  }
  const inspection = inspectionOf(workspace, projectId, lotId);
  if (inspection && inspection.portions.length > 0 && inspection.waiting === 0) return inspection;
  throw new LabError(
    `Lot ${code} has not been inspected with the released method. Inspect it first.`,
    `批次 ${code} 尚未用已发布的方法完成检验。请先检验。`,
  );
}

function isSimulated(workspace: Workspace, { lotId, projectId }: ReportSubject): boolean {
  const captures = capturesInView(lotId).select('captures.id').limit(1);
  const simulated = (projectId === null ? captures : captures.where('captures.projectId', '=', projectId)).where(
    sql<boolean>`(source = 'simulated' OR projects.simulated)`,
  );
  return workspace.get(simulated) !== undefined;
}

function captionOf({ name, doubts }: MarkedPortion, place: string): Text {
  const [doubt] = doubts;
  return doubt
    ? text(`${place} ${name}. Left out: ${doubt.words.en}`, `${place} ${name}。未计入：${doubt.words.zh}`)
    : text(`${place} ${name}`, `${place} ${name}`);
}
