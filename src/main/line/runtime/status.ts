import { z } from 'zod';
import { summarySchema, TRAITS } from '../../bundle/manifest.ts';
import { noteSchema } from '../delivery/layout.ts';

const words = z.object({ en: z.string(), zh: z.string() });
const count = z.number();

/** What a runtime tells the workstation. Counts run from its start; shares and drift, from its last swap. */
export const statusSchema = z.object({
  /** Why it is not sorting as it should. Empty when all is well. */
  faults: z.array(words),
  /** Signs that the line no longer sees what the model was trained on. */
  warnings: z.array(words),
  startedAt: z.string(),
  running: z
    .object({
      model: z.string(),
      version: count,
      bundle: z.string(),
      sha256: z.string(),
      since: z.string(),
      note: noteSchema.optional(),
      manifest: summarySchema.optional(),
    })
    .nullable(),
  refused: z.array(z.object({ version: count, reason: words })),
  counts: z.object({
    frames: count,
    /** Frames that the camera took and nobody judged. */
    dropped: count,
    pieces: count,
    /** Of those. A runtime up to 0.3.0 counts none. */
    unknown: count.default(0),
    fired: count,
    /** Pieces that should have been moved and were not: decided too late, beside the valves, or lost on the way to the PLC. */
    late: count,
    beside: count,
    unsent: count,
  }),
  framesPerSecond: z.number(),
  piecesPerSecond: z.number(),
  latencyMs: z.object({ median: z.number(), p99: z.number() }).nullable(),
  classes: z.array(z.object({ name: z.string(), colour: z.string(), share: z.number(), trainingShare: z.number() })),
  /** How far the recent pieces' mean lies from the training pieces', in the training pieces' standard deviations. */
  drift: z.array(z.object({ trait: z.enum(TRAITS), shift: z.number() })),
  backdrop: z.array(z.number()).nullable(),
  mmPerPixel: z.number().nullable(),
  feedDrive: z.number().nullable(),
  doubtful: count,
  memoryBytes: count,
});
export type Status = z.infer<typeof statusSchema>;
