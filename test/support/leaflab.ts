import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { shippedFile } from '../../src/main/installation.ts';

export const CLI = shippedFile('src/main/cli/index.ts');

/** Runs the command line, and gives how it ended whether or not it failed. */
export function runCli(args: string[], env: NodeJS.ProcessEnv = {}) {
  const options = { env: { ...process.env, LEAFLAB_LANG: 'en', ...env }, maxBuffer: 2 ** 28 };
  return new Promise<{ ok: boolean; stdout: string; stderr: string }>((resolve) => {
    execFile(process.execPath, [CLI, ...args], options, (error, stdout, stderr) =>
      resolve({ ok: !error, stdout, stderr }),
    );
  });
}

/** The JSON of a command that must succeed. */
export async function leaflab(...args: string[]) {
  const { ok, stdout, stderr } = await runCli([...args, '--json']);
  if (!ok) throw new Error(`leaflab ${args.join(' ')} failed:\n${stderr}`);
  return JSON.parse(stdout);
}

async function launch(folder: string, [program, ...args]: string[], options: string[]) {
  const child = spawn(program, [...args, 'serve', '-w', folder, '--json', ...options]);
  const exited = once(child, 'exit');
  let log = '';
  child.stderr.on('data', (chunk) => (log += chunk));
  const { value: line } = await createInterface(child.stdout)[Symbol.asyncIterator]().next();
  if (!line) throw new Error(`leaflab serve ended:\n${await exited.then(() => log)}`);
  return { child, exited, link: JSON.parse(line).url as string, lab: JSON.parse(line).lab, log: () => log };
}

export function clientOf(request: (path: string, init?: RequestInit) => Promise<Response>) {
  /** Runs a query or a command, or starts a job. */
  async function call(name: string, input: object = {}) {
    const answer = await (await request(`/api/${name}`, { method: 'POST', body: JSON.stringify(input) })).json();
    if (answer?.error) throw new Error(answer.error.en);
    return answer;
  }

  /** Runs a job to its end. */
  async function job(name: string, input: object = {}) {
    const { id } = await call(name, input);
    for (;;) {
      const status = (await (await request('/api/jobs')).json()).find((other: { id: number }) => other.id === id);
      if (status.state === 'done') return status.result;
      if (status.state !== 'running') throw new Error(status.error?.en ?? status.state);
      await new Promise((resolve) => setTimeout(resolve, 50));
    }
  }

  return { request, call, job };
}

/** Starts `leaflab serve` and lets itself in, as a browser would. */
export async function serve(folder: string, entry = [process.execPath, CLI], options: string[] = []) {
  let running = await launch(folder, entry, options);
  const { link, lab } = running;
  const { origin } = new URL(link);
  const [cookie] = (await fetch(link, { redirect: 'manual' })).headers.getSetCookie()[0].split(';');
  const request = (path: string, init: RequestInit = {}) =>
    fetch(origin + path, { ...init, headers: { cookie, ...init.headers } });

  async function stop(signal: NodeJS.Signals = 'SIGTERM') {
    running.child.kill(signal);
    await running.exited;
  }

  /** Ends the engine if it still runs, and starts another, which open pages reach without a new link. */
  async function restart(signal: NodeJS.Signals = 'SIGKILL') {
    await stop(signal);
    running = await launch(folder, entry, options);
    served.child = running.child;
  }

  const log = () => running.log();
  const served = { folder, link, lab, origin, cookie, child: running.child, ...clientOf(request), stop, restart, log };
  return served;
}

export type Served = Awaited<ReturnType<typeof serve>>;
