import { z } from 'zod';
import { runLimitSchema } from '../../shared/runLimit.ts';
import { nameSchema } from '../../shared/schemas.ts';

/** What a user asks for. */
export const requestSchema = z.object({
  /** Built in, or saved. */
  recipe: nameSchema.default('auto'),
  /** Over the recipe's own. */
  settings: z.record(z.string(), z.unknown()).default({}),
  /** Learned instead of the classes: a field, or an attribute of captures or lots as a number. */
  target: nameSchema.nullable().default(null),
  seed: z.int32().default(0),
  /** The recipe whose paper's protocol is reported too, or `none`. By default the recipe's own. */
  protocol: nameSchema.optional(),
  limit: runLimitSchema.optional(),
});
export type Request = z.infer<typeof requestSchema>;
