import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import type { Language } from '../../shared/text.ts';
import { newSecret } from '../secret.ts';

const STOP_GRACE_MS = 8000;
const START_PATIENCE_MS = 30_000;
const LAST_WORDS_LENGTH = 2000;

export interface EngineLaunch {
  node: string;
  /** The command line's entry. */
  entry: string;
  workspace: string;
  /** A workspace has been there, so none is made unasked. */
  existing: boolean;
  language: Language;
  /** Added to this process's environment. */
  env: NodeJS.ProcessEnv;
  /** Kills an engine that is still starting. */
  signal: AbortSignal;
  /** Called when a start takes long, and again some time after it settles. Its signal aborts once the start has ended. */
  onSlow(untilStarted: AbortSignal): Promise<void>;
  /** Called if the engine ends without being asked to, with the end of what it wrote to standard error. */
  onCrash(lastWords: string): void;
}

export interface SupervisedEngine {
  origin: string;
  /** Admits one window, once. */
  link: string;
  pid: number | undefined;
  stop(): Promise<void>;
}

/** Settles as `start` does, and meanwhile lets the launch's owner know that it is slow, or call it off. */
function watchStart<Result>(start: Promise<Result>, launch: EngineLaunch, kill: () => void): Promise<Result> {
  const started = new AbortController();
  function remindLater(): void {
    setTimeout(
      () => started.signal.aborted || launch.onSlow(started.signal).then(remindLater),
      START_PATIENCE_MS,
    ).unref();
  }
  remindLater();
  if (launch.signal.aborted) kill();
  launch.signal.addEventListener('abort', kill, { signal: started.signal });
  return start.finally(() => started.abort());
}

/** Starts the engine on stock Node. Rejects with the engine's own words if it cannot start. */
async function superviseEngine(launch: EngineLaunch): Promise<SupervisedEngine> {
  const { NODE_OPTIONS, ...inherited } = process.env;
  const options = ['--supervised', '--workspace', launch.workspace, ...(launch.existing ? ['--existing'] : [])];
  const child = spawn(launch.node, [launch.entry, 'serve', ...options], {
    env: { ...inherited, ...launch.env, LEAFLAB_LANG: launch.language },
    windowsHide: true,
  });
  await once(child, 'spawn');
  const closed = once(child, 'close');
  let lastWords = '';
  child.stderr.setEncoding('utf8').on('data', (chunk: string) => {
    lastWords = (lastWords + chunk).slice(-LAST_WORDS_LENGTH);
  });

  const ticket = newSecret();
  // An engine that has already ended is reported below, with its reason.
  child.stdin.on('error', () => {}).write(`${ticket}\n`);
  const firstLine = Promise.race([once(createInterface(child.stdout), 'line'), closed.then(() => undefined)]);
  const ready = await watchStart(firstLine, launch, () => child.kill('SIGKILL'));
  if (!ready) throw new Error(lastWords.trim());

  let stopping = false;
  void closed.then(() => stopping || launch.onCrash(lastWords.trim()));
  const { origin } = JSON.parse(ready[0]);
  return {
    origin,
    link: `${origin}/?ticket=${ticket}`,
    pid: child.pid,
    async stop() {
      stopping = true;
      // Closing its input lets the engine switch the lamps off; Windows has no gentler signal.
      child.stdin.end();
      const timer = setTimeout(() => child.kill('SIGKILL'), STOP_GRACE_MS);
      await closed.finally(() => clearTimeout(timer));
    },
  };
}

/** An engine that crashes again this soon after a restart would most likely go on doing so. */
const STEADY_MS = 10_000;

/**
 * As `superviseEngine`, but starts a crashed engine again; `onCrash` is called only when that does not help.
 * @param onRestart The open page reconnects by itself, unless the new engine's origin is another.
 */
export async function keepEngine(launch: EngineLaunch, onRestart: () => void): Promise<SupervisedEngine> {
  let restartedAt = -Infinity;
  let stopping = false;
  let restarting: Promise<void> | undefined;

  function onCrash(lastWords: string): void {
    if (performance.now() - restartedAt < STEADY_MS) launch.onCrash(lastWords);
    else restarting = restart();
  }

  function restart(): Promise<void> {
    return superviseEngine({ ...launch, existing: true, onCrash }).then(
      (next) => {
        [current, restartedAt] = [next, performance.now()];
        Object.assign(kept, next, { stop });
        if (!stopping) onRestart();
      },
      (error) => void (stopping || launch.onCrash(error.message)),
    );
  }

  async function stop(): Promise<void> {
    stopping = true;
    await restarting;
    await current.stop();
  }

  let current = await superviseEngine({ ...launch, onCrash });
  const kept = { ...current, stop };
  return kept;
}
