import { resolve } from 'node:path';
import { z } from 'zod';
import { MOST_FIELDS } from '../../shared/fields.ts';
import { DATE_ORDERS, encodingSchema } from '../../shared/formats.ts';
import { MOST_PART_CLASSES } from '../../shared/parts.ts';
import { idSchema, nameSchema, ofProject } from '../../shared/schemas.ts';
import { SUBJECTS } from '../../shared/segmentation.ts';
import { text } from '../../shared/text.ts';
import { readAhead } from '../store/catalogue/reader.ts';
import { TABLE_NAMES, type TableName } from '../tables/registry.ts';
import { job, query } from '../workspace/operation.ts';
import { getProject } from '../workspace/projects.ts';
import { existingPathSchema, userPathSchema } from '../workspace/userPath.ts';
import { FORMAT_NAMES, FORMATS, type FormatEntry } from './formats/registry.ts';
import { packageOperations } from './package/operations.ts';

/** The annotation formats, then the tables of measurements. */
export const EXPORT_NAMES = [...FORMAT_NAMES, ...TABLE_NAMES];

const MEASUREMENTS = text(
  'A row for each piece, with its class, fields, lot, size and shape.',
  '每个物料一行，含类别、标注项、批次、尺寸和形状。',
);

const isTable = (name: string): name is TableName => TABLE_NAMES.some((table) => table === name);

export const exchangeOperations = {
  ...packageOperations,

  'dataset.formats': query('staff', z.object({}), () => {
    const formats = FORMAT_NAMES.map((name) => {
      const { title, keeps, exportOnly }: FormatEntry = FORMATS[name];
      return { name, title, keeps, exportOnly };
    });
    const tables = TABLE_NAMES.map((name) => ({
      name,
      title: text(`Measurements as ${name}`, `测量值（${name}）`),
      keeps: MEASUREMENTS,
    }));
    return { imports: formats.filter(({ exportOnly }) => !exportOnly), exports: [...formats, ...tables] };
  }),

  'dataset.import': job(
    'staff',
    z.object({
      paths: z.array(existingPathSchema('paths')).min(1),
      project: nameSchema,
      subject: z.enum(SUBJECTS).optional(),
      format: z.enum(FORMAT_NAMES).optional(),
      sheet: nameSchema.optional(),
      folderClass: z.boolean().optional(),
      fields: z.array(nameSchema).max(MOST_FIELDS).optional(),
      parts: z.array(nameSchema).max(MOST_PART_CLASSES).optional(),
      table: z.union([existingPathSchema('table'), z.literal(false)]).optional(),
      encoding: encodingSchema.optional(),
    }),
    async (context, request) => {
      const report = await (await import('./importing/importSet.ts')).importSet(context, request);
      await readAhead(context.workspace);
      return report;
    },
  ),

  'cubes.watch': job(
    'staff at host',
    z.object({
      folder: userPathSchema,
      project: nameSchema,
      table: z.union([userPathSchema, z.literal(false)]).optional(),
      encoding: encodingSchema.optional(),
      settleSeconds: z.number().min(0).max(3600).default(5),
    }),
    async (context, request) => (await import('./importing/watchCubes.ts')).watchCubes(context, request),
  ),

  'lots.import': job(
    'staff',
    z.object({
      path: userPathSchema,
      sheet: nameSchema.optional(),
      encoding: encodingSchema.optional(),
      dates: z.enum(DATE_ORDERS).optional(),
    }),
    async ({ workspace }, request) => (await import('./importLots.ts')).importLots(workspace, request),
  ),

  'dataset.export': job(
    'staff',
    ofProject.extend({ format: z.enum(EXPORT_NAMES), out: userPathSchema, runId: idSchema.optional() }),
    async (context, { projectId, format, out, runId }) => {
      const { workspace } = context;
      const project = runId
        ? (await import('./exporting/runSource.ts')).runSource(workspace, runId)
        : (await import('./exporting/captureRows.ts')).projectSource(workspace, getProject(workspace, projectId));
      if (isTable(format)) {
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
