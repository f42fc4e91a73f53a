import { Hono } from 'hono';
import type { Visitor } from '../../shared/access.ts';
import type { JobStatus } from '../../shared/jobs.ts';
import type { JobRunner } from '../jobs/jobRunner.ts';
import { operationsByName } from './operations.ts';
import { answerJson, assertAccess, type EngineEnv, type Http } from './visitor.ts';

/** At another computer a person sees their own jobs. The host sees its own, and an engineer there everyone's. */
export function seesJob({ atHost, person }: Visitor, { remoteOperatorId }: JobStatus): boolean {
  if (!atHost) return person !== undefined && remoteOperatorId === person.id;
  return remoteOperatorId === undefined || (person?.role ?? 'engineer') === 'engineer';
}

export function jobRoutes(jobs: JobRunner): Hono<EngineEnv> {
  function seenJobs({ env }: Http): JobStatus[] {
    const visitor = env.visitor();
    assertAccess('staff', visitor);
    return jobs.list().filter((job) => seesJob(visitor, job));
  }

  /** Only someone who could have ordered a job may cancel it, or close its outcome. */
  const actingOnJob = (act: (id: number) => unknown) => async (http: Http) => {
    const job = seenJobs(http).find(({ id }) => id === Number(http.req.param('id')));
    if (job) {
      assertAccess(operationsByName.get(job.name)?.access ?? 'staff', http.env.visitor());
      await act(job.id);
    }
    return http.json(null);
  };

  return new Hono<EngineEnv>()
    .get('/', (http) => answerJson(http, JSON.stringify(seenJobs(http))))
    .delete(
      '/:id',
      actingOnJob((id) => jobs.cancel(id)),
    )
    .post(
      '/:id/dismiss',
      actingOnJob((id) => jobs.dismiss(id)),
    );
}
