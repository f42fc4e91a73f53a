// What a package's values must be, beyond the schema's own constraints.

import { z } from 'zod';
import { reportEntriesSchema } from '../../../shared/inspection/report.ts';
import { VERDICTS } from '../../../shared/inspection/result.ts';
import { specificationSchema } from '../../../shared/inspection/specification.ts';
import { runLimitSchema } from '../../../shared/runLimit.ts';
import { SUBJECTS, segmentationSchema } from '../../../shared/segmentation.ts';
import { manifestSchema } from '../../bundle/manifest.ts';

export const json = (schema: z.ZodType): z.ZodType =>
  z
    .string()
    .transform((stored): unknown => JSON.parse(stored))
    .pipe(schema);

export const anObject = z.looseObject({});
const words = z.object({ en: z.string(), zh: z.string() });
const list = z.array(z.unknown());

export const hash = z.string().regex(/^[0-9a-f]{64}$/);
export const name = z.string().min(1).max(4096);
export const colour = z.string().regex(/^#[0-9a-f]{6}$/i);
export const counted = z.int().min(1).max(1e6);
export const scale = z.number().positive().nullable();
/** Without the limits of a drawn one, which a found one may pass. */
const ring = z.array(z.number()).refine(({ length }) => length >= 6 && length % 2 === 0);
const rings = z.array(z.array(ring).min(1)).min(1);
export const outline = json(rings);
export const outlined = json(
  z.object({ pieces: z.array(rings), parts: z.array(z.object({ outline: rings, kind: z.int() })) }),
).nullable();
export const attributes = json(z.record(z.string(), z.union([z.string(), z.number(), z.null()])));
export const measurements = json(
  z.object({ x: z.number(), y: z.number(), area: z.number() }).catchall(z.number().nullable()),
);
export const numbers = json(z.array(z.number().nullable())).nullable();
export const history = json(z.record(z.string(), z.array(z.string().max(32)).min(1)));

export const terms = json(specificationSchema.omit({ name: true }));
export const specificationFile = json(specificationSchema.extend({ id: z.null() })).nullable();

const evaluation = z.object({ unit: z.string(), scores: z.object({ kind: z.string() }), intervals: anObject });
export const RUN = {
  version: z.int().min(-1e6).max(1e6),
  plan: json(z.object({ name: z.string(), recipe: z.string(), settings: anObject, limit: runLimitSchema.optional() })),
  comparison: json(z.object({ key: z.string(), cells: z.array(words) })).nullable(),
  evaluation: json(evaluation),
  basis: json(
    z.object({
      subject: z.enum(SUBJECTS),
      segmentation: segmentationSchema,
      classes: z.array(z.object({ id: z.int(), name: z.string(), colour })),
      target: z.string().nullable(),
    }),
  ),
  report: json(z.object({ evaluation, findings: anObject, warnings: z.array(words) })),
  manifest: json(
    manifestSchema.omit({ modelVersion: true, project: true, ejection: true }).extend({
      classes: z.array(z.object({ name: z.string(), colour, samples: z.int() })),
      checked: z.array(z.int()),
    }),
  ),
};

export const correction = json(z.object({ byCount: list, byArea: list, densities: list.nullable() }));

export const reportContent = json(
  z.object({
    entries: reportEntriesSchema,
    lot: z.string(),
    supplier: z.string(),
    particulars: z.array(list),
    findings: z.object({
      simulated: z.boolean(),
      verdict: z.enum(VERDICTS).nullable(),
      conclusion: words,
      headline: words,
      facts: z.array(list),
      tables: z.array(z.object({ title: words, head: z.array(words), rows: z.array(list) })),
      notes: z.array(words),
      pictures: z.array(z.object({ hash, width: counted, height: counted, caption: words })),
      legend: z.array(z.object({ name: z.union([z.string(), words]), colour })),
      figures: z.record(z.string(), z.number()),
    }),
  }),
);
