import { z } from 'zod';
import { idSchema } from '../../shared/schemas.ts';
import { LANGUAGES } from '../../shared/text.ts';
import { setting } from './settings.ts';

/** Kept here because the window's origin, and with it its storage, changes at every launch. */
export const preferencesSchema = z
  .object({
    language: z.enum(LANGUAGES),
    theme: z.enum(['system', 'light', 'dark']),
    operatorId: idSchema,
    projectId: idSchema,
  })
  .partial();
export type Preferences = z.infer<typeof preferencesSchema>;

export const preferences = setting('preferences', preferencesSchema.default({}));
