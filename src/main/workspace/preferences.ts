import { z } from 'zod';
import { idSchema } from '../../shared/schemas.ts';
import { LANGUAGES } from '../../shared/text.ts';
import type { Caller } from './operation.ts';
import { type StoredSetting, setting } from './settings.ts';

/** The operator and project are those that a new window starts with. An open window keeps its own. */
export const preferencesSchema = z
  .object({
    language: z.enum(LANGUAGES),
    theme: z.enum(['system', 'light', 'dark']),
    operatorId: idSchema,
    projectId: idSchema,
  })
  .partial();
export type Preferences = z.infer<typeof preferencesSchema>;

const stored = preferencesSchema.default({});

export const preferences = setting('preferences', stored);

/** Someone at another computer has their own, so that one person's language does not become everyone's. */
export const preferencesOf = ({ remote, operatorId }: Caller): StoredSetting<Preferences> =>
  remote ? setting(`preferences ${operatorId}`, stored) : preferences;
