import { fork } from 'node:child_process';
import { once } from 'node:events';
import pLimit from 'p-limit';
import { LabError } from '../../../../shared/errors.ts';
import { resultOf } from '../../../../shared/outcome.ts';
import { siblingModule } from '../../../installation.ts';
import type { HostCalls, HostReply } from './host.ts';

/** The process that holds Aravis, so that a driver that hangs or crashes takes nothing else with it. */
export class HostProcess {
  readonly #name: string;
  readonly #turn = pLimit(1);
  readonly #ended = new AbortController();
  readonly #child = fork(siblingModule(import.meta.url, 'host'), {
    serialization: 'advanced',
    execArgv: [],
    stdio: ['ignore', 2, 2, 'ipc'],
  });

  constructor(name: string) {
    this.#name = name;
    this.#child.on('error', () => this.#ended.abort()).on('exit', () => this.#ended.abort());
  }

  call<Name extends keyof HostCalls>(
    timeoutMs: number,
    name: Name,
    ...values: Parameters<HostCalls[Name]>
  ): Promise<ReturnType<HostCalls[Name]>> {
    return this.#turn(async () => {
      const hung = setTimeout(() => void this.kill(), timeoutMs);
      this.#child.send([name, values]);
      const [reply] = (await once(this.#child, 'message', { signal: this.#ended.signal })
        .catch(() => Promise.reject(this.#stopped()))
        .finally(() => clearTimeout(hung))) as [HostReply];
      if ('complaint' in reply) throw this.#refused(reply.complaint);
      return resultOf(reply) as ReturnType<HostCalls[Name]>;
    });
  }

  async kill(): Promise<void> {
    this.#child.kill('SIGKILL');
    if (!this.#ended.signal.aborted) await once(this.#ended.signal, 'abort');
  }

  #stopped(): LabError {
    return new LabError(
      `The driver of ${this.#name} has stopped. Check the camera's cable and power, then try again.`,
      `${this.#name} 的驱动已停止。请检查相机的线缆和电源后重试。`,
    );
  }

  #refused(complaint: string): LabError {
    return new LabError(
      `${this.#name} cannot be used (${complaint}). Check its cable, power and settings, and close other programs that use it.`,
      `无法使用 ${this.#name}（${complaint}）。请检查线缆、电源和设置，并关闭占用它的其他程序。`,
    );
  }
}
