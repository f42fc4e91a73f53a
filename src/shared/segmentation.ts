import { z } from 'zod';

/** `whole`: the picture is the sample. `single`: one leaf or bean a picture. `many`: loose pieces. */
export const SUBJECTS = ['whole', 'single', 'many'] as const;
export type Subject = (typeof SUBJECTS)[number];

/** How pieces are told from the background. `segmentationSchema.parse({})` gives the defaults. */
export const segmentationSchema = z.object({
  channel: z.enum(['auto', 'red', 'green', 'blue', 'grey', 'green-red']).default('auto'),
  /** Whether pieces are darker or lighter than the background in that channel. */
  polarity: z.enum(['auto', 'dark', 'light']).default('auto'),
  /** 0 to 255; Otsu's threshold when null. */
  threshold: z.number().int().min(0).max(255).nullable().default(null),
  /** In pixels; judged from the picture when null. */
  minArea: z.number().int().positive().nullable().default(null),
  /** Keeps pieces that the border cuts. A `single` subject is kept regardless. */
  keepBorder: z.boolean().default(false),
  splitTouching: z.boolean().default(false),
  /** Pieces have thin joints of their own, as shoots do, so no rule parts a blob. Absent unless true, since it needs a newer sorter. */
  branched: z.literal(true).optional(),
});
export type Segmentation = z.infer<typeof segmentationSchema>;

/** Whoever changes these wants to see their effect, so a finder that was learned under others is set aside. */
export function thresholdOf(settings: Pick<Segmentation, 'channel' | 'polarity' | 'threshold'>): string {
  return `${settings.channel} ${settings.polarity} ${settings.threshold}`;
}

/** How a learned finder's network is used. Lengths are in pixels of the pictures that it learned from. */
export const learnedFinderSchema = z.object({
  /** Pixels to one of the network's. */
  step: z.number().positive(),
  /** On a sparse picture, a larger blob goes through the network, as does one with a waist. */
  largeArea: z.number().positive(),
  /** The network sees the whole of every picture. */
  everywhere: z.boolean(),
});
export type LearnedFinder = z.infer<typeof learnedFinderSchema>;
