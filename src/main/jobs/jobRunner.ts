import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import { constants, getPriority, setPriority } from 'node:os';
import { isDeepStrictEqual } from 'node:util';
import { LabError } from '../../shared/errors.ts';
import { isUnfinished, type JobStatus, type JobUpdate, LONG_JOBS } from '../../shared/jobs.ts';
import { text } from '../../shared/text.ts';
import { log } from '../log.ts';
import type { Caller } from '../workspace/operation.ts';
import type { JobJournal } from './journal.ts';

export interface JobOrder extends Caller {
  name: string;
  input: unknown;
  folder: string;
}

type Stopped = 'cancelled' | 'interrupted';

const MOST_AT_ONCE = 8;
const MOST_WAITING = 50;
const WAITING = text('Waiting for another job to end', '排队中，等待其他任务结束');
const FINISHED_KEPT = 50;
/** A job stuck in native code cannot hear a cancel. Its writes are transactions, so killing it is safe. */
const GRACE_MS = 2000;

/** Runs each job in a process of its own, so that one that blocks or crashes takes nothing else with it. */
export class JobRunner {
  readonly #entry: string;
  readonly #onUpdate: (status: JobStatus) => void;
  readonly #journal: JobJournal | undefined;
  readonly #statuses: Map<number, JobStatus>;
  readonly #children = new Map<number, ChildProcess>();
  /** The oldest first. */
  readonly #waiting = new Map<number, { order: JobOrder; update(change: JobUpdate): void }>();
  /** The jobs that were told to stop, and what that makes them. */
  readonly #stopped = new Map<number, Stopped>();
  /** From the clock, so that an open window never takes a restarted engine's job for an earlier one. */
  #lastId = Date.now();

  /** @param entry A module that calls `serveJob`. */
  constructor(entry: string, onUpdate: (status: JobStatus) => void, journal?: JobJournal) {
    this.#entry = entry;
    this.#onUpdate = onUpdate;
    this.#journal = journal;
    this.#statuses = new Map(journal?.read().map((job) => [job.id, job]));
  }

  get idle(): boolean {
    return this.#children.size === 0;
  }

  list(): JobStatus[] {
    return [...this.#statuses.values()];
  }

  /** An order for work that is already running, as from a second click or window, joins it. */
  start(order: JobOrder): JobStatus {
    const { name, input } = order;
    const remoteOperatorId = order.remote ? Number(order.operatorId) : undefined;
    const same = this.list().filter(
      (job) => job.name === name && job.remoteOperatorId === remoteOperatorId && isDeepStrictEqual(job.input, input),
    );
    const running = same.find(({ id, state }) => state === 'running' && !this.#stopped.has(id));
    if (running) return running;
    if (this.#waiting.size >= MOST_WAITING) {
      throw new LabError(
        `${MOST_WAITING} jobs are already waiting. Wait for one to end, or cancel it.`,
        `已有 ${MOST_WAITING} 个任务在排队。请等待其中之一结束，或将其取消。`,
      );
    }

    const id = ++this.#lastId;
    const job = { id, name, input, remoteOperatorId, startedAt: new Date().toISOString() };
    let revision = 0;
    const update = (change: JobUpdate): JobStatus => {
      // The job knows only that it was told to stop, and not why.
      const known = change.state === 'cancelled' ? { state: this.#stopped.get(id) ?? change.state } : change;
      return this.#record({ ...known, ...job, revision: revision++ });
    };
    this.#waiting.set(id, { order, update });
    this.#startNext();
    if (this.#waiting.has(id)) update({ state: 'running', progress: { stage: WAITING } });
    for (const earlier of same) this.dismiss(earlier.id);
    return this.#statuses.get(id) as JobStatus;
  }

  #startNext(): void {
    const [next] = this.#waiting;
    if (!next || this.#children.size >= MOST_AT_ONCE) return;
    const [id, { order, update }] = next;
    this.#waiting.delete(id);
    const child = fork(this.#entry, { stdio: ['ignore', 2, 2, 'ipc'] });
    this.#children.set(id, child);
    // The window and the camera come first when the cores are full.
    if (child.pid) setPriority(child.pid, Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL));
    child.on('message', update);
    child.on('error', log);
    child.on('close', (code, signal) => {
      this.#children.delete(id);
      if (this.#statuses.get(id)?.state === 'running') {
        update(this.#stopped.has(id) ? { state: 'cancelled' } : crashed(signal ?? code));
      }
      this.#stopped.delete(id);
      this.#forgetOldest();
      this.#startNext();
    });
    child.send(order);
    update({ state: 'running' });
  }

  async cancel(id: number, as: Stopped = 'cancelled'): Promise<void> {
    this.#waiting.get(id)?.update({ state: as });
    this.#waiting.delete(id);
    const child = this.#children.get(id);
    if (!child) return;
    if (!this.#stopped.has(id)) this.#stopped.set(id, as);
    if (child.connected) child.send('cancel');
    const timer = setTimeout(() => child.kill('SIGKILL'), GRACE_MS);
    await once(child, 'close').finally(() => clearTimeout(timer));
  }

  dismiss(id: number): void {
    const job = this.#statuses.get(id);
    if (job && job.state !== 'running') this.#record({ ...job, dismissed: true, revision: job.revision + 1 });
  }

  async close(): Promise<void> {
    await Promise.allSettled(
      [...this.#waiting.keys(), ...this.#children.keys()].map((id) => this.cancel(id, 'interrupted')),
    );
    await this.#journal?.write(this.list());
  }

  #record(status: JobStatus): JobStatus {
    this.#statuses.set(status.id, status);
    if (!('progress' in status) && status.name in LONG_JOBS) void this.#journal?.write(this.list());
    this.#onUpdate(status);
    return status;
  }

  #forgetOldest(): void {
    const finished = this.list().filter(
      (job) => job.state !== 'running' && !this.#children.has(job.id) && !isUnfinished(job),
    );
    for (const { id } of finished.slice(0, -FINISHED_KEPT)) this.#statuses.delete(id);
  }
}

function crashed(how: string | number | null): JobUpdate {
  return {
    state: 'failed',
    retryable: true,
    error: text(
      `The job stopped unexpectedly (${how}), perhaps for lack of memory. What it had saved is intact; try again.`,
      `任务意外中止（${how}），可能是内存不足。已保存的内容完好，请重试。`,
    ),
  };
}
