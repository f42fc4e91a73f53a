import { z } from 'zod';
import { idSchema, nameSchema, nothing, ofProject } from '../../shared/schemas.ts';
import { LANGUAGES } from '../../shared/text.ts';
import { command, inWorker, job, media, query } from '../workspace/operation.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { exportOrder, importOrder } from './files/orders.ts';
import { applyGrades, previewGrades } from './grades/labels.ts';
import { tastingsOfLot } from './grades/lotResults.ts';
import { lotVerdict } from './grades/verdict.ts';
import { schemeOperations } from './schemes.ts';
import { scoringOperations } from './scoring/operations.ts';
import { tastingOperations } from './tastingOperations.ts';
import { isLargeTasting, ofTasting } from './tastings.ts';

const inLanguage = { language: z.enum(LANGUAGES) };
const ofLot = z.object({ lotId: idSchema });
const inProject = ofTasting.extend(ofProject.shape);

const isLargeLot = ({ lotId }: { lotId: number }, workspace: Workspace): boolean =>
  tastingsOfLot(workspace, lotId).some((tastingId) => isLargeTasting({ tastingId }, workspace));

export const panelOperations = {
  ...schemeOperations,
  ...tastingOperations,
  ...scoringOperations,

  'tastings.report': inWorker(
    query('staff', ofTasting, async ({ workspace }, { tastingId }) =>
      (await import('./results.ts')).tastingReport(workspace, tastingId),
    ),
  ),

  'tastings.correlations': inWorker(
    query('staff', ofTasting.extend({ attribute: z.int().min(0) }), async ({ workspace }, input) =>
      (await import('./results.ts')).attributeCorrelations(workspace, input.tastingId, input.attribute),
    ),
  ),

  'tastings.import': job('staff', importOrder, async (context, order) =>
    (await import('./files/importScores.ts')).importScores(context, order),
  ),

  'tastings.export': job('staff', exportOrder, async ({ workspace }, order) =>
    (await import('./files/exportTasting.ts')).exportTasting(workspace, order),
  ),

  'tastings.print': inWorker(
    media(
      'staff',
      ofTasting.extend({ page: z.enum(['labels', 'serving', 'passes']), ...inLanguage }),
      async (context, { tastingId, page, language }) =>
        (await import('./printouts.ts')).PRINTOUTS[page](context, tastingId, language),
    ),
    (input, workspace) => input.page !== 'passes' && isLargeTasting(input, workspace),
  ),

  'tastings.previewLabels': inWorker(
    query('staff', inProject, ({ workspace }, { tastingId, projectId }) =>
      previewGrades(workspace, tastingId, projectId),
    ),
    isLargeTasting,
  ),

  'tastings.label': inWorker(command('staff', inProject.extend({ replace: z.boolean().default(false) }), applyGrades)),

  'tastings.withModel': inWorker(
    query('staff', inProject, async ({ workspace }, { tastingId, projectId }) =>
      (await import('./grades/members.ts')).modelAmongTasters(workspace, tastingId, projectId),
    ),
  ),

  'tasters.list': query('staff', nothing, async ({ workspace }) =>
    [...(await import('./results.ts')).attendances(workspace).values()].map((seats) => ({
      name: seats[0].taster,
      tastings: seats.length,
    })),
  ),

  'tasters.record': inWorker(
    query('staff', z.object({ name: nameSchema }), async ({ workspace }, { name }) =>
      (await import('./results.ts')).tasterRecord(workspace, name),
    ),
  ),

  'lots.verdict': inWorker(
    query('staff', ofLot, ({ workspace }, { lotId }) => lotVerdict(workspace, lotId)),
    isLargeLot,
  ),

  'lots.askModels': job('staff', z.object({ lotIds: z.array(idSchema).max(2000) }), async (context, { lotIds }) =>
    (await import('./grades/askModels.ts')).askModels(context, lotIds),
  ),
};
