import { useStore } from '@nanostores/react';
import { atom, computed } from 'nanostores';
import { useSyncExternalStore } from 'react';
import { errorOf } from '../../shared/errors.ts';
import type { JobStatus } from '../../shared/jobs.ts';
import { notifyFailure, showBesideField } from '../components/notices.ts';
import { type InputOf, type OperationName, type OutputOf, post, request, whileSending } from './client.ts';
import { connected, onEngineEvent } from './events.ts';
import { downloadResult } from './transfers.ts';
import { visitor } from './visitor.ts';

export type { JobStatus };

const jobs = atom<JobStatus[]>([]);

/** Not another person's, which an engineer at the host also hears of. */
export const isOwn = ({ remoteOperatorId }: JobStatus): boolean =>
  remoteOperatorId === undefined || !visitor.get()?.atHost;

function record(status: JobStatus): void {
  const known = jobs.get().find(({ id }) => id === status.id);
  // A restarted engine counts a job's updates from what was last written down.
  if (known && known.state !== 'interrupted' && known.revision >= status.revision) return;
  jobs.set([...jobs.get().filter((job) => job !== known), status].sort((a, b) => a.id - b.id));
  if (status.state === 'done') downloadResult(status);
}

/** Jobs outlive the page, so after a reload or a break it picks them up where they are. */
export async function refreshJobs(): Promise<void> {
  const all = await request<JobStatus[]>('/api/jobs').catch(() => undefined);
  if (!all) return;
  all.forEach(record);
  jobs.set(jobs.get().filter(({ id, state }) => state !== 'interrupted' || all.some((job) => job.id === id)));
}

onEngineEvent('job', record);
onEngineEvent('connected', refreshJobs);
connected.listen(() => {
  if (connected.get()) return;
  jobs.set(jobs.get().map((job) => (job.state === 'running' ? { ...job, state: 'interrupted' } : job)));
});

function ending(id: number): Promise<JobStatus | undefined> {
  return new Promise((resolve) => {
    const check = (): void => {
      const job = jobs.get().find((other) => other.id === id);
      if (job?.state === 'running') return;
      stop();
      resolve(job);
    };
    const stop = jobs.listen(check);
    check();
  });
}

/** @returns The job's last status, or nothing if it was refused, which is shown. */
async function runJob(name: string, input: unknown, onStarted?: () => void): Promise<JobStatus | undefined> {
  const started = await whileSending(post<JobStatus>(name as OperationName, input)).catch(notifyFailure);
  if (!started) return undefined;
  record(started);
  onStarted?.();
  const last = await ending(started.id);
  if (last?.state === 'failed') showBesideField(errorOf(last));
  return last;
}

/** Orders the same work again. Imports and training go on from what they had saved. */
export function resumeJob({ name, input }: JobStatus): void {
  void runJob(name, input);
}

export function cancelJob(id: number): void {
  request(`/api/jobs/${id}`, { method: 'DELETE' }).catch(notifyFailure);
}

/** Closes an ended job's outcome, in every window. */
export function dismissJob(id: number): void {
  request(`/api/jobs/${id}/dismiss`, { method: 'POST' }).catch(notifyFailure);
}

const ownJobs = computed(jobs, (all) => all.filter(isOwn));

export const useJobs = (): JobStatus[] => useStore(ownJobs);
export const useEveryJob = (): JobStatus[] => useStore(jobs);

export interface JobControl<Input, Output> {
  /** The newest job of this name, also after a reload, until it is dismissed. */
  status: JobStatus<Input, Output> | undefined;
  running: boolean;
  /**
   * Resolves with the result, or with nothing after a cancel or a failure. JobProgress shows either.
   * @param onStarted Closes the form, which until then is needed to show a refusal.
   */
  start(input: Input, onStarted?: () => void): Promise<Output | undefined>;
}

/** @param concerns Narrows `status` to some jobs, such as one project's. */
export function useJob<Name extends OperationName<'job'>>(
  name: Name,
  concerns: (input: InputOf<Name>) => boolean = () => true,
): JobControl<InputOf<Name>, OutputOf<Name>> {
  type Status = JobStatus<InputOf<Name>, OutputOf<Name>>;
  const status = useSyncExternalStore(jobs.listen, () =>
    (jobs.get() as Status[]).findLast((job) => job.name === name && isOwn(job) && concerns(job.input)),
  );
  return {
    status: status?.dismissed ? undefined : status,
    running: status?.state === 'running',
    async start(input, onStarted) {
      const last = (await runJob(name, input, onStarted)) as Status | undefined;
      return last?.state === 'done' ? last.result : undefined;
    },
  };
}
