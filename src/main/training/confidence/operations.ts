import { z } from 'zod';
import { ejectionSchema } from '../../../shared/line/ejection.ts';
import { idSchema, ofProject } from '../../../shared/schemas.ts';
import { isLargeRun } from '../../models/runs.ts';
import { command, inWorker, job, query } from '../../workspace/operation.ts';
import { setEjection } from '../../workspace/projects.ts';
import { tradeOffOf } from './tradeOff.ts';

const ofRun = z.object({ runId: idSchema });

export const confidenceOperations = {
  'projects.setEjection': command(
    'engineer',
    ofProject.extend(ejectionSchema.partial().shape),
    ({ workspace }, { projectId, ...change }) => setEjection(workspace, projectId, change),
  ),

  'confidence.tradeOff': inWorker(
    query('staff', ofRun, ({ workspace }, { runId }) => tradeOffOf(workspace, runId)),
    isLargeRun,
  ),

  'confidence.heatMap': job(
    'staff',
    ofRun.extend({ position: z.int().min(0) }),
    async (context, { runId, position }) => {
      const { heatMapOf } = await import('./heatMap.ts');
      return heatMapOf(context.workspace, runId, position, context);
    },
  ),
};
