import { resolve } from 'node:path';
import { z } from 'zod';
import { EXPORT_NAMES, FORMAT_NAMES } from '../../shared/formats.ts';
import { nameSchema, ofProject, pathSchema } from '../../shared/schemas.ts';
import { SUBJECTS } from '../../shared/segmentation.ts';
import { readAhead } from '../labeling/wall/readAhead.ts';
import { job } from '../workspace/operation.ts';
import { getProject } from '../workspace/projects.ts';

export const exchangeOperations = {
  'dataset.import': job(
    z.object({
      paths: z.array(pathSchema).min(1),
      project: nameSchema,
      subject: z.enum(SUBJECTS).optional(),
      format: z.enum(FORMAT_NAMES).optional(),
      table: z.union([pathSchema, z.literal(false)]).optional(),
    }),
    async (context, request) => {
      const report = await (await import('./importing/importSet.ts')).importSet(context, request);
      await readAhead(context.workspace);
      return report;
    },
  ),

  'cubes.watch': job(
    z.object({
      folder: pathSchema,
      project: nameSchema,
      table: z.union([pathSchema, z.literal(false)]).optional(),
      settleSeconds: z.number().min(0).max(3600).default(5),
    }),
    async (context, request) => (await import('./importing/watchCubes.ts')).watchCubes(context, request),
  ),

  'dataset.export': job(
    ofProject.extend({ format: z.enum(EXPORT_NAMES), out: pathSchema }),
    async (context, { projectId, format, out }) => {
      const project = getProject(context.workspace, projectId);
      if (format === 'csv' || format === 'xlsx') {
        return (await import('./exporting/exportMeasurements.ts')).exportMeasurements(
          context,
          project,
          format,
          resolve(out),
        );
      }
      return (await import('./exporting/exportSet.ts')).exportSet(context, project, format, resolve(out));
    },
  ),
};
