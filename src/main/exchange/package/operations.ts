import { resolve } from 'node:path';
import { z } from 'zod';
import { idSchema, nameSchema, ofProject } from '../../../shared/schemas.ts';
import { command, inWorker, job, query } from '../../workspace/operation.ts';
import { existingPathSchema, userPathSchema } from '../../workspace/userPath.ts';

const importOrder = z.object({ path: existingPathSchema('path'), project: nameSchema.optional() });

export const packageOperations = {
  'project.export': job('staff', ofProject.extend({ out: userPathSchema }), async (context, { projectId, out }) =>
    (await import('./exportProject.ts')).exportProject(context, projectId, resolve(out)),
  ),

  'project.import': job('staff', importOrder, async (context, order) => {
    const { importProject } = await import('./importProject.ts');
    const staged = await (await import('./staged.ts')).stagePackage(order.path, context);
    return importProject(context, staged, order).finally(() => staged.close());
  }),

  'bundle.import': job('staff', importOrder, async (context, { path, project }) => {
    const { checkedBundle, importBundle } = await import('./importBundle.ts');
    return importBundle(context, await checkedBundle(path), project);
  }),

  'conflicts.list': query(
    'staff',
    ofProject.extend({ limit: z.int().min(0).max(1000).default(20) }),
    async ({ workspace }, order) => (await import('./conflicts.ts')).listConflicts(workspace, order),
  ),

  'conflicts.settle': inWorker(
    command(
      'staff',
      ofProject.extend({ first: idSchema, last: idSchema, keep: z.enum(['ours', 'theirs']) }),
      async (context, order) => (await import('./conflicts.ts')).settleConflicts(context, order),
    ),
    ({ first, last }) => last > first,
  ),
};
