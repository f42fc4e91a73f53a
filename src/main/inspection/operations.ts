import { z } from 'zod';
import { pointSchema } from '../../shared/geometry/schema.ts';
import { specificationSchema } from '../../shared/inspection/specification.ts';
import { idSchema, nameSchema, ofProject } from '../../shared/schemas.ts';
import { capturesInView } from '../store/live.ts';
import { command, inWorker, job, query } from '../workspace/operation.ts';
import { existingPathSchema, userPathSchema } from '../workspace/userPath.ts';
import { inspectionOf } from './inspect.ts';
import { inspectLot } from './inspectLot.ts';
import { listReleases } from './methods.ts';
import { markedPortion } from './portions.ts';
import { getSpecification, listSpecifications, saveSpecification, specifyLot } from './specifications.ts';

const ofLot = ofProject.extend({ lotId: idSchema });
const ofPortion = z.object({ captureId: idSchema });
const coordinates = { x: z.number(), y: z.number() };

export const inspectionOperations = {
  /** The newest, which is in force, first. */
  'methods.list': query('staff', ofProject, ({ workspace }, { projectId }) =>
    listReleases(workspace, projectId).map(({ method }) => method),
  ),
  'methods.try': job(
    'staff',
    z.object({ runId: idSchema, lotIds: z.array(idSchema).max(1000).optional() }),
    async (context, { runId, lotIds }) => (await import('./tryRun.ts')).tryRun(context, runId, lotIds),
  ),
  'methods.release': job('engineer', ofProject.extend({ runId: idSchema.optional() }), async (context, input) =>
    (await import('./release.ts')).release(context, input),
  ),

  'specifications.list': query('staff', ofProject, ({ workspace }, { projectId }) =>
    listSpecifications(workspace, projectId),
  ),
  'specifications.save': command(
    'engineer',
    ofProject.extend({ id: idSchema.optional(), ...specificationSchema.shape }),
    ({ workspace }, specification) => saveSpecification(workspace, specification),
  ),
  'specifications.delete': command('engineer', z.object({ id: idSchema }), ({ workspace }, { id }) => {
    workspace.run('DELETE FROM specifications WHERE id = ?', id);
  }),

  'inspection.run': job(
    'staff',
    ofProject.extend({
      lot: nameSchema,
      /** Outranks the code, which may have been changed since. */
      lotId: idSchema.nullish(),
      paths: z.array(existingPathSchema('paths')).default([]),
      mmPerPixel: z.number().positive().optional(),
      specification: userPathSchema.nullish(),
    }),
    inspectLot,
  ),
  'inspection.get': inWorker(
    query('staff', ofLot, ({ workspace }, { projectId, lotId }) => inspectionOf(workspace, projectId, lotId)),
  ),
  /** In each project that has a method and portions of the lot. */
  'inspection.ofLot': inWorker(
    query('staff', z.object({ lotId: idSchema }), ({ workspace }, { lotId }) =>
      workspace
        .all(capturesInView(lotId).select(['projects.id', 'projects.name']).distinct())
        .flatMap(({ id, name }) => {
          const inspection = inspectionOf(workspace, id, lotId);
          return inspection?.portions.length ? { ...inspection, project: name } : [];
        }),
    ),
  ),
  'inspection.specify': command(
    'staff',
    ofLot.extend({ specificationId: idSchema.nullable() }),
    ({ workspace }, { projectId, lotId, specificationId: id }) =>
      specifyLot(workspace, projectId, lotId, id === null ? null : getSpecification(workspace, projectId, id)),
  ),
  'inspection.portion': query('staff', ofPortion, ({ workspace }, { captureId }) =>
    markedPortion(workspace, captureId),
  ),
  /** `x` and `y` are the marked piece's own, or any point in it. */
  'inspection.overrule': command(
    'staff',
    ofPortion.extend({ ...coordinates, classId: idSchema.nullable() }),
    async (context, input) => (await import('./amend.ts')).overrule(context, input),
  ),
  'inspection.weigh': command(
    'staff',
    ofPortion.extend({ grams: z.number().positive().max(1e6).nullable() }),
    async ({ workspace }, { captureId, grams }) => (await import('./amend.ts')).weigh(workspace, captureId, grams),
  ),
  /** From the ends of a known length in the picture. */
  'inspection.setScale': command(
    'staff',
    ofPortion.extend({
      from: pointSchema,
      to: pointSchema,
      millimetres: z.number().positive().max(1e4),
      wholeLot: z.boolean().default(false),
    }),
    async ({ workspace }, ruler) => ({ mmPerPixel: (await import('./amend.ts')).setScale(workspace, ruler) }),
  ),
};
