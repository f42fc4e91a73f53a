import { z } from 'zod';
import { text } from '../../../shared/text.ts';
import { LEARNERS, type LearnerName } from '../../learn/registry.ts';
import { FEATURE_SETS, type FeatureSetName } from '../features/registry.ts';

export const PROJECTIONS = {
  none: text('None', '不降维'),
  select: text('Forest selection', '随机森林筛选'),
  pca: text('PCA', 'PCA'),
  lda: text('LDA', 'LDA'),
};

/** What a run looks into for its report. None of them changes the model. */
export const STUDIES = ['importance', 'tree', 'alone', 'curves', 'scatter'] as const;

const namesOf = <Name extends string>(table: Record<Name, unknown>): Name[] => Object.keys(table) as Name[];

const settingsSchema = z.record(z.string(), z.union([z.number(), z.string(), z.boolean()])).optional();

const learnerSchema = z
  .strictObject({
    name: z.enum(namesOf<LearnerName>(LEARNERS)),
    /** These are fixed; the rest of the learner's grid is searched. */
    settings: settingsSchema,
    /** Too slow to search with, so added only once the search has chosen. */
    finish: settingsSchema,
  })
  .superRefine((entrant, context) => {
    for (const part of ['settings', 'finish'] as const) {
      const { error } = LEARNERS[entrant.name].settings.safeParse(entrant[part] ?? {}, { reportInput: true });
      for (const issue of error?.issues ?? []) context.addIssue({ ...issue, path: [part, ...issue.path] });
    }
  });

/** From a table of features to a model. */
export const methodSchema = z.strictObject({
  projection: z.enum(namesOf(PROJECTIONS)),
  /** Of PCA. Swept when null. */
  components: z.int().positive().nullable(),
  /** The best of them is kept. Those that cannot learn the target are passed over. */
  learners: z.array(learnerSchema).min(1).max(16),
  /** Of the search for the exported model. */
  folds: z.int().min(2).max(20),
  studies: z.array(z.enum(STUDIES)),
});
export type Method = z.infer<typeof methodSchema>;

export const compositionSchema = methodSchema.extend({
  features: z.array(z.enum(namesOf<FeatureSetName>(FEATURE_SETS))).min(1),
  /** `fit` resamples the whole object; `window` keeps true size. `auto` is `window` for a whole picture, else `fit`. */
  reading: z.enum(['auto', 'fit', 'window']),
  /** In pixels. When null, 200 for a window, and 128 for a fit unless the pieces are small. */
  side: z.int().min(16).max(512).nullable(),
  /** Reads grid × grid windows and pools their votes. */
  grid: z.int().min(1).max(4),
});
export type Composition = z.infer<typeof compositionSchema>;

/** The same settings, each defaulting to the preset's. */
export function withDefaults<Shape extends z.ZodRawShape>(
  schema: z.ZodObject<Shape>,
  preset: z.output<z.ZodObject<Shape>>,
): z.ZodObject<Shape> {
  const fields = Object.entries(preset).map(([name, value]) => [name, z._default(schema.shape[name], value)]);
  return z.strictObject(Object.fromEntries(fields));
}
