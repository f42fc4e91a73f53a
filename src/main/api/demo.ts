import { z } from 'zod';
import { LANGUAGES } from '../../shared/text.ts';
import { job } from '../workspace/operation.ts';

/** The demo goes through two features, and neither imports the other. */
export const demoOperations = {
  'demo.build': job('staff', z.object({ language: z.enum(LANGUAGES).default('en') }), async (context, { language }) => {
    const { run, out } = await (await import('../training/demo.ts')).buildDemo(context, language);
    const inspected = await (await import('../inspection/demo.ts')).inspectDemo(context, run.projectId, language);
    return { projectId: run.projectId, runId: run.id, out, ...inspected };
  }),
};
