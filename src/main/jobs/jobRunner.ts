import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import { constants, getPriority, setPriority } from 'node:os';
import { LabError } from '../../shared/errors.ts';
import { text } from '../../shared/text.ts';
import { log } from '../log.ts';
import type { JobOrder, JobStatus, JobUpdate } from './messages.ts';

const MOST_AT_ONCE = 8;
const FINISHED_KEPT = 50;
/** A job stuck in native code cannot hear a cancel. Its writes are transactions, so killing it is safe. */
const GRACE_MS = 2000;

/** Runs each job in a process of its own, so that one that blocks or crashes takes nothing else with it. */
export class JobRunner {
  readonly #entry: string;
  readonly #onUpdate: (status: JobStatus) => void;
  readonly #statuses = new Map<number, JobStatus>();
  readonly #children = new Map<number, ChildProcess>();
  readonly #cancelled = new WeakSet<ChildProcess>();
  #lastId = 0;

  /** @param entry A module that calls `serveJob`. */
  constructor(entry: string, onUpdate: (status: JobStatus) => void) {
    this.#entry = entry;
    this.#onUpdate = onUpdate;
  }

  get idle(): boolean {
    return this.#children.size === 0;
  }

  list(): JobStatus[] {
    return [...this.#statuses.values()];
  }

  start(order: JobOrder): JobStatus {
    if (this.#children.size >= MOST_AT_ONCE) {
      throw new LabError(
        `${MOST_AT_ONCE} jobs are already running. Wait for one to end, or cancel it.`,
        `已有 ${MOST_AT_ONCE} 个任务在运行。请等待其中之一结束，或将其取消。`,
      );
    }
    const id = ++this.#lastId;
    let revision = 0;
    const update = (change: JobUpdate): JobStatus => {
      const status = { ...change, id, name: order.name, input: order.input, revision: revision++ };
      this.#statuses.set(id, status);
      this.#onUpdate(status);
      return status;
    };

    const child = fork(this.#entry, { stdio: ['ignore', 2, 2, 'ipc'] });
    this.#children.set(id, child);
    // The window and the camera come first when the cores are full.
    if (child.pid) setPriority(child.pid, Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL));
    child.on('message', update);
    child.on('error', log);
    child.on('close', (code, signal) => {
      this.#children.delete(id);
      if (this.#statuses.get(id)?.state === 'running') {
        update(this.#cancelled.has(child) ? { state: 'cancelled' } : crashed(signal ?? code));
      }
      this.#forgetOldest();
    });
    child.send(order);
    return update({ state: 'running' });
  }

  async cancel(id: number): Promise<void> {
    const child = this.#children.get(id);
    if (!child) return;
    this.#cancelled.add(child);
    if (child.connected) child.send('cancel');
    const timer = setTimeout(() => child.kill('SIGKILL'), GRACE_MS);
    await once(child, 'close').finally(() => clearTimeout(timer));
  }

  async close(): Promise<void> {
    await Promise.allSettled([...this.#children.keys()].map((id) => this.cancel(id)));
  }

  #forgetOldest(): void {
    const finished = this.list().filter(({ id }) => !this.#children.has(id));
    for (const { id } of finished.slice(0, -FINISHED_KEPT)) this.#statuses.delete(id);
  }
}

function crashed(how: string | number | null): JobUpdate {
  return {
    state: 'failed',
    error: text(
      `The job stopped unexpectedly (${how}), perhaps for lack of memory. What it had saved is intact; try again.`,
      `任务意外中止（${how}），可能是内存不足。已保存的内容完好，请重试。`,
    ),
  };
}
