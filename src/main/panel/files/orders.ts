import { z } from 'zod';
import { idSchema, nameSchema, pathSchema } from '../../../shared/schemas.ts';
import { LANGUAGES } from '../../../shared/text.ts';
import { reasonSchema } from '../scores.ts';
import { ofTasting } from '../tastings.ts';

/** A row for each taster and sample, or a column for each taster. */
export const LAYOUTS = ['rows', 'columns'] as const;

const headers = z.array(nameSchema).max(500).optional();

/** Columns by their headers. What is left out is found. */
const choices = z.object({
  layout: z.enum(LAYOUTS).optional(),
  taster: headers,
  sample: headers,
  replicate: headers,
  /** The columns that hold scores, and those that do not. */
  scores: headers,
  ignore: headers,
});
export type Choices = z.infer<typeof choices>;

export const importOrder = choices.extend({
  path: pathSchema,
  sheet: nameSchema.optional(),
  name: nameSchema,
  schemeId: idSchema.optional(),
  /** The day of a new tasting; today by default. */
  date: z.iso.date().optional(),
  /** Needed to change scores that are already there. */
  reason: reasonSchema.optional(),
  /** Says what it would do, and stores nothing. */
  dryRun: z.boolean().default(false),
});
export type ImportOrder = z.infer<typeof importOrder>;

export const exportOrder = ofTasting.extend({
  path: pathSchema,
  layout: z.enum([...LAYOUTS, 'results']).default('rows'),
  language: z.enum(LANGUAGES).default('en'),
});
export type ExportOrder = z.infer<typeof exportOrder>;
