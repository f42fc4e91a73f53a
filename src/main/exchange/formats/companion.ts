// leaflab.jsonl lies beside an export in any format, and holds what the formats have no place for: a line for the
// project, then one for each picture. Other tools pass it over. What they change in the export itself comes first.
import { z } from 'zod';
import { FIELD_KINDS } from '../../../shared/fields.ts';
import { outlineSchema } from '../../../shared/geometry/schema.ts';
import { LABEL_SOURCES } from '../../../shared/labeling.ts';
import { ejectionSchema } from '../../../shared/line/ejection.ts';
import { nameSchema } from '../../../shared/schemas.ts';
import { SUBJECTS, segmentationSchema } from '../../../shared/segmentation.ts';

export const COMPANION_FILE = 'leaflab.jsonl';

const time = z.iso.datetime({ offset: true, local: true }).nullable().catch(null);

export const projectLineSchema = z.object({
  subject: z.enum(SUBJECTS),
  ordered: z.boolean(),
  simulated: z.boolean(),
  segmentation: segmentationSchema,
  ejection: ejectionSchema,
  classes: z.array(z.object({ name: z.string(), colour: z.string().regex(/^#[0-9a-f]{6}$/i), eject: z.boolean() })),
  parts: z.array(nameSchema),
  fields: z.array(
    z.object({ name: nameSchema, kind: z.enum(FIELD_KINDS), values: z.array(z.object({ name: nameSchema })) }),
  ),
});
export type ProjectLine = z.infer<typeof projectLineSchema>;

/** Who gave a class, and when. */
const authorSchema = z.object({
  className: z.string(),
  source: z.enum(LABEL_SOURCES),
  by: nameSchema.nullable(),
  at: time,
});
export type Author = z.infer<typeof authorSchema>;

export const pictureLineSchema = z.object({
  /** The exported file, and its size, by which one that has been replaced is known. */
  file: z.string(),
  bytes: z.int(),
  width: z.int().positive(),
  height: z.int().positive(),
  /** Of the capture that it shows. */
  name: z.string().min(1).max(4096),
  hash: z.string(),
  isCutOut: z.boolean(),
  mmPerPixel: z.number().positive().nullable(),
  by: nameSchema.nullable(),
  takenAt: time,
  state: z.enum(['open', 'done', 'empty']),
  partsDone: z.boolean(),
  /** Of the class that the picture has as a whole. */
  author: authorSchema.optional(),
  shapes: z.array(
    z.object({
      outline: outlineSchema,
      className: z.string().optional(),
      isPart: z.boolean().optional(),
      values: z.record(z.string(), z.string()).optional(),
      origin: z.enum(['found', 'drawn', 'imported']).optional().catch(undefined),
      author: authorSchema.optional(),
      /** False where the format could not hold it. */
      isWritten: z.boolean(),
    }),
  ),
});
export type PictureLine = z.infer<typeof pictureLineSchema>;
