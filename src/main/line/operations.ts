import { z } from 'zod';
import { roleSchema } from '../../shared/modelRoles.ts';
import { idSchema, nothing, ofProject, pathSchema } from '../../shared/schemas.ts';
import { isLargeRun, runsInUse } from '../models/runs.ts';
import { type Context, command, inWorker, job, query } from '../workspace/operation.ts';
import { getProject } from '../workspace/projects.ts';
import { userPathSchema } from '../workspace/userPath.ts';
import { storeCredentials } from './credentials.ts';
import { listDeployments } from './deployments.ts';
import { openSorterPoller } from './sorterPoller.ts';
import {
  addressOf,
  credentialsSchema,
  describeSorter,
  getSorter,
  listSorters,
  removeSorter,
  saveSorter,
  sorterDraftSchema,
  sorterNamed,
} from './sorters.ts';
import { resolveTargets, type Target, targetOf } from './targets.ts';
import type { Credentials } from './transports/transport.ts';

const MOST_TARGETS = 200;

const ofSorter = z.object({ sorterId: idSchema });
const ofRun = z.object({ runId: idSchema });

const toTargets = ofProject.extend({
  /** Sorters' names, folders or URLs. */
  to: z.array(pathSchema).min(1).max(MOST_TARGETS),
  /** For this once, from the command line. */
  credentials: credentialsSchema.optional(),
  dryRun: z.boolean().optional(),
  reviewed: z.array(z.object({ sorter: z.string(), replaces: z.int().optional() })).optional(),
});

/** From another computer, only sorters that were registered at the host, and as they were registered. */
function targetsFor({ workspace, remote }: Context, to: string[], credentials?: Credentials): Promise<Target[]> {
  if (!remote) return resolveTargets(workspace, to, credentials);
  return resolveTargets(
    workspace,
    to.map((name) => sorterNamed(workspace, name).name),
  );
}

export const lineOperations = {
  'sorters.list': query('staff', nothing, async ({ workspace, remote }) => {
    const sorters = await Promise.all(listSorters(workspace).map(describeSorter));
    // Folders, addresses and key files are the host's own.
    return remote ? sorters.map((sorter) => ({ ...sorter, location: '', keyFile: undefined })) : sorters;
  }),

  'sorters.save': command('engineer at host', sorterDraftSchema, async ({ workspace }, draft) =>
    describeSorter(await saveSorter(workspace, draft)),
  ),

  'sorters.remove': command('engineer at host', ofSorter, ({ workspace }, { sorterId }) =>
    removeSorter(workspace, sorterId),
  ),

  'sorters.trust': command(
    'engineer at host',
    ofSorter.extend({ fingerprint: credentialsSchema.shape.fingerprint.unwrap() }),
    ({ workspace }, { sorterId, fingerprint }) =>
      storeCredentials(addressOf(getSorter(workspace, sorterId)), { fingerprint }),
  ),

  /** Asks the sorter itself. Without a project, only whether it can be reached. */
  'sorters.standing': query(
    'staff',
    ofSorter.extend({ projectId: idSchema.optional() }),
    async ({ workspace }, { sorterId, projectId }) => {
      const { sorterStateOf } = await import('./sorterState.ts');
      return sorterStateOf(
        workspace,
        getSorter(workspace, sorterId),
        projectId ? getProject(workspace, projectId) : undefined,
      );
    },
  ),

  /** Answers at once with what is known, for a window that asks every second. `since` is in milliseconds since 1970. */
  'sorters.watch': query(
    'staff',
    ofProject.extend({ since: z.number() }),
    ({ workspace, service }, { projectId, since }) => {
      const [project, poller] = [getProject(workspace, projectId), service(openSorterPoller)];
      poller.settle();
      return listSorters(workspace).map((sorter) => poller.look(sorter, project, since));
    },
  ),

  'line.push': job(
    'engineer',
    toTargets.extend({
      runId: idSchema.optional(),
      role: roleSchema.optional(),
      force: z.boolean().default(false),
      trialSeconds: z.number().min(0).max(3600).optional(),
    }),
    async (context, { projectId, to, credentials, ...options }) => {
      const { pushRun } = await import('./push.ts');
      return pushRun(context, projectId, await targetsFor(context, to, credentials), options);
    },
  ),

  'line.rollback': job(
    'engineer',
    toTargets.extend({ version: idSchema.optional() }),
    async (context, { projectId, to, credentials, ...options }) => {
      const { rollBack } = await import('./rollback.ts');
      return rollBack(context, projectId, await targetsFor(context, to, credentials), options);
    },
  ),

  'line.pull': job('staff', ofProject.extend(ofSorter.shape), async (context, { projectId, sorterId }) => {
    const { pullDoubtful } = await import('./pull.ts');
    const { workspace } = context;
    return pullDoubtful(context, getProject(workspace, projectId), await targetOf(getSorter(workspace, sorterId)));
  }),

  'line.history': query('staff', ofProject, ({ workspace, service }, { projectId }) => {
    service(openSorterPoller).settle();
    return listDeployments(workspace, projectId);
  }),

  'line.runsInUse': query('staff', ofProject, ({ workspace }, { projectId }) => runsInUse(workspace, projectId)),

  'line.try': job('staff', ofRun.extend({ file: userPathSchema.optional() }), async ({ workspace }, { runId, file }) =>
    (await import('./trial.ts')).tryFrame(workspace, runId, file),
  ),

  'line.specimens': inWorker(
    query('staff', ofRun, async ({ workspace }, { runId }) =>
      (await import('./specimens.ts')).specimensOf(workspace, runId),
    ),
    isLargeRun,
  ),
};
