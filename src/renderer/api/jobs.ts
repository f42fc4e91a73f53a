import { useSyncExternalStore } from 'react';
import type { JobStatus } from '../../main/jobs/messages.ts';
import { notifyFailure } from '../components/notices.ts';
import { createStore, useStore } from '../components/store.ts';
import { type InputOf, type OperationName, type OutputOf, post, request } from './client.ts';
import { onEngineEvent } from './events.ts';

export type { JobStatus };

const jobs = createStore<JobStatus[]>([]);

function record(status: JobStatus): void {
  const known = jobs.get().find(({ id }) => id === status.id);
  if (known && known.revision >= status.revision) return;
  jobs.set([...jobs.get().filter((job) => job !== known), status].sort((a, b) => a.id - b.id));
}

onEngineEvent('job', record);
// Jobs outlive the page, so a reload picks them up where they are.
onEngineEvent('connected', () =>
  request<JobStatus[]>('/api/jobs').then(
    (all) => all.forEach(record),
    () => {},
  ),
);

function ending(id: number): Promise<JobStatus> {
  return new Promise((resolve) => {
    const check = (): void => {
      const job = jobs.get().find((other) => other.id === id);
      if (!job || job.state === 'running') return;
      stop();
      resolve(job);
    };
    const stop = jobs.subscribe(check);
    check();
  });
}

export function cancelJob(id: number): void {
  request(`/api/jobs/${id}`, { method: 'DELETE' }).catch(notifyFailure);
}

export function useJobs(): JobStatus[] {
  return useStore(jobs);
}

export interface JobControl<Input, Output> {
  /** The newest job of this name, also after a reload. */
  status: JobStatus<Input, Output> | undefined;
  running: boolean;
  /** Resolves with the result, or with nothing after a cancel or a failure. JobProgress shows either. */
  start(input: Input): Promise<Output | undefined>;
}

/** @param concerns Narrows `status` to some jobs, such as one project's. */
export function useJob<Name extends OperationName<'job'>>(
  name: Name,
  concerns: (input: InputOf<Name>) => boolean = () => true,
): JobControl<InputOf<Name>, OutputOf<Name>> {
  type Status = JobStatus<InputOf<Name>, OutputOf<Name>>;
  const status = useSyncExternalStore(jobs.subscribe, () =>
    (jobs.get() as Status[]).findLast((job) => job.name === name && concerns(job.input)),
  );
  return {
    status,
    running: status?.state === 'running',
    async start(input) {
      const started = await post<Status>(name, input).catch(notifyFailure);
      if (!started) return undefined;
      record(started);
      const last = (await ending(started.id)) as Status;
      return last.state === 'done' ? last.result : undefined;
    },
  };
}
