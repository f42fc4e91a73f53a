import { z } from 'zod';
import { idSchema } from '../../../shared/schemas.ts';
import { aside, job, query } from '../../workspace/operation.ts';
import { isLargeRun } from '../runs.ts';
import { tradeOffOf } from './tradeOff.ts';

const ofRun = z.object({ runId: idSchema });

export const confidenceOperations = {
  'confidence.tradeOff': aside(
    query(ofRun, ({ workspace }, { runId }) => tradeOffOf(workspace, runId)),
    isLargeRun,
  ),

  'confidence.heatMap': job(ofRun.extend({ position: z.int().min(0) }), async (context, { runId, position }) => {
    const { heatMapOf } = await import('./heatMap.ts');
    return heatMapOf(context.workspace, runId, position, context);
  }),
};
