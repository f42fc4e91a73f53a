import type { Handler } from 'hono';
import { type SSEStreamingApi, streamSSE } from 'hono/streaming';
import { type Access, refusalOf, type Visitor } from '../../shared/access.ts';
import type { JobStatus } from '../../shared/jobs.ts';
import { text } from '../../shared/text.ts';
import { isEventPermitted } from '../panel/lock.ts';
import { seesJob } from './jobRoutes.ts';
import { assertAccess, type EngineEnv } from './visitor.ts';
import type { UpkeepState, WorkspaceHost } from './workspaceHost.ts';

/** Other people's changes refresh a window at most this often, or ten at work would keep each other's screens loading. */
const OTHERS_EVERY_MS = 400;

/** An event that is not listed, such as a device's, is for staff at the host. */
const HEARD_BY: Record<string, Access> = {
  changed: 'anyone',
  job: 'staff',
  locked: 'anyone at host',
};
/** These say whether the workspace is open, so they reach every window even when it is not. */
const UPKEEP_EVENTS = new Set(['connected', 'upkeep', 'restored']);

const ASK_AT_HOST = text('Ask at the computer that holds it.', '请到存放工作区的主机上处理。');

export interface Events {
  /** `changed` may come with the id of the person who made the change. */
  emit(event: string, data?: unknown): void;
  /** Closes the streams whose sign-in has ended. */
  review(): void;
  /** One stream a window carries every event, because a browser allows six connections to a host. */
  stream: Handler<EngineEnv>;
}

const identityOf = ({ signsIn, person }: Visitor): string => JSON.stringify([signsIn, person]);

/** Another computer learns that the workspace is closed, and nothing of the host's disks. */
const upkeepFromAfar = ({ fault, work }: UpkeepState): UpkeepState => ({
  folder: '',
  fault: fault && { kind: fault.kind, words: ASK_AT_HOST },
  work: work && {},
});

/** One window's stream, which lasts as long as its visitor stays who they were. */
class WindowStream {
  readonly #stream: SSEStreamingApi;
  readonly #env: EngineEnv['Bindings'];
  readonly #host: WorkspaceHost;
  readonly #visitor: Visitor;
  #resting = false;
  #missed = false;

  constructor(stream: SSEStreamingApi, env: EngineEnv['Bindings'], host: WorkspaceHost, visitor: Visitor) {
    this.#stream = stream;
    this.#env = env;
    this.#host = host;
    this.#visitor = visitor;
  }

  /** @returns Whether it goes on. While the workspace is closed nobody can be looked up, and all wait. */
  review(): boolean {
    if (this.#host.served && identityOf(this.#env.visitor()) !== identityOf(this.#visitor)) this.#stream.abort();
    return !this.#stream.aborted;
  }

  tell(event: string, data: unknown): void {
    const { atHost, signsIn, person } = this.#visitor;
    if (!this.review() || !this.#hears(event, data)) return;
    if (event === 'upkeep' && !atHost) this.#write(event, upkeepFromAfar(data as UpkeepState));
    else if (event !== 'changed') this.#write(event, data);
    else if (signsIn && data !== person?.id) this.#tellOfOthers();
    else this.#write(event, null);
  }

  #hears(event: string, data: unknown): boolean {
    if (UPKEEP_EVENTS.has(event)) return true;
    const workspace = this.#host.served?.workspace;
    if (workspace && this.#visitor.atHost && !isEventPermitted(workspace, event)) return false;
    if (refusalOf(HEARD_BY[event] ?? 'staff at host', this.#visitor)) return false;
    return event !== 'job' || seesJob(this.#visitor, data as JobStatus);
  }

  #tellOfOthers(): void {
    this.#missed = this.#resting;
    if (this.#resting) return;
    this.#write('changed', 'others');
    this.#resting = true;
    setTimeout(() => {
      this.#resting = false;
      if (this.#missed) this.#tellOfOthers();
    }, OTHERS_EVERY_MS);
  }

  #write(event: string, data: unknown): void {
    void this.#stream.writeSSE({ event, data: this.#env.withoutPaths(JSON.stringify(data)) });
  }
}

export function createEvents(hostOf: () => WorkspaceHost): Events {
  const windows = new Set<WindowStream>();
  return {
    emit(event, data = null) {
      for (const window of windows) window.tell(event, data);
    },
    review() {
      for (const window of windows) window.review();
    },
    stream(http) {
      const [visitor, host] = [http.env.visitor(), hostOf()];
      assertAccess('anyone', visitor);
      return streamSSE(http, async (stream) => {
        const window = new WindowStream(stream, http.env, host, visitor);
        const ended = new Promise<void>((resolve) => stream.onAbort(resolve));
        windows.add(window);
        window.tell('upkeep', host.state);
        window.tell('connected', null);
        // A window that connects again may have missed anything.
        window.tell('changed', visitor.person?.id);
        await ended;
        windows.delete(window);
      });
    },
  };
}
