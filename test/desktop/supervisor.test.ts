import { readdirSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { keepEngine } from '../../src/main/desktop/supervisor.ts';
import { CLI } from '../support/leaflab.ts';
import { scratchFolder } from '../support/scratch.ts';

const superviseEngine = (options: Parameters<typeof keepEngine>[0], onRestart = () => {}) =>
  keepEngine(options, onRestart);
const launch = (workspace = scratchFolder()) => ({
  node: process.execPath,
  entry: CLI,
  workspace,
  existing: false,
  language: 'zh' as const,
  env: {},
  signal: new AbortController().signal,
  onSlow: async () => {},
  onCrash: vi.fn(),
});

test('the engine admits its link, and stopping it is no crash', async () => {
  const options = launch();
  const engine = await superviseEngine(options);
  const answer = await fetch(engine.link, { redirect: 'manual' });
  expect(answer.headers.get('set-cookie')).toMatch(/HttpOnly; SameSite=Strict/);
  await engine.stop();
  await expect(fetch(engine.origin)).rejects.toThrow();
  expect(options.onCrash).not.toHaveBeenCalled();
});

test('an engine that cannot start gives its reason; a crashed one starts again, but not for ever', async () => {
  const [options, onRestart] = [launch(), vi.fn()];
  const engine = await superviseEngine(options, onRestart);
  const { origin } = engine;
  const [cookie] = (await fetch(engine.link, { redirect: 'manual' })).headers.getSetCookie()[0].split(';');
  await expect(superviseEngine(launch(options.workspace))).rejects.toThrow('已在另一个 LeafLab 窗口中打开');

  process.kill(engine.pid as number, 'SIGKILL');
  await new Promise((resolve) => onRestart.mockImplementation(resolve));
  expect((await fetch(`${origin}/api/jobs`, { headers: { cookie } })).status).toBe(200);
  expect(options.onCrash).not.toHaveBeenCalled();

  process.kill(engine.pid as number, 'SIGKILL');
  await new Promise((resolve) => options.onCrash.mockImplementation(resolve));
  expect(onRestart).toHaveBeenCalledOnce();
});

test('a remembered workspace that has gone is not made anew', async () => {
  const options = { ...launch(), existing: true };
  await (await superviseEngine(options)).stop();
  expect(readdirSync(options.workspace)).toEqual([]);
});

test('a missing Node is an error, not a hang', async () => {
  await expect(superviseEngine({ ...launch(), node: 'no-such-node' })).rejects.toThrow(/ENOENT/);
});
