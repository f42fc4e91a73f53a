import { z } from 'zod';
import { idSchema } from '../../../shared/schemas.ts';
import { inWorker, query } from '../../workspace/operation.ts';

export const networkOperations = {
  'networks.maps': inWorker(
    query(
      'staff',
      z.object({ runId: idSchema, position: z.number().int().min(0) }),
      async ({ workspace }, { runId, position }) => {
        const { layerMaps } = await import('./layerMaps.ts');
        return layerMaps(workspace, runId, position);
      },
    ),
  ),
};
