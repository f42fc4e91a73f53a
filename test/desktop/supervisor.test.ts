import { expect, test, vi } from 'vitest';
import { superviseEngine } from '../../src/main/desktop/supervisor.ts';
import { CLI } from '../support/leaflab.ts';
import { scratchFolder } from '../support/scratch.ts';

const launch = (workspace = scratchFolder()) => ({
  node: process.execPath,
  entry: CLI,
  workspace,
  language: 'zh' as const,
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

test('an engine that cannot start gives its reason, and a crash is reported', async () => {
  const options = launch();
  const engine = await superviseEngine(options);
  await expect(superviseEngine(launch(options.workspace))).rejects.toThrow('已在另一个 LeafLab 窗口中打开');

  const crash = new Promise((resolve) => options.onCrash.mockImplementation(resolve));
  process.kill(engine.pid as number, 'SIGKILL');
  await crash;
  expect(options.onCrash).toHaveBeenCalledOnce();
});

test('a missing Node is an error, not a hang', async () => {
  await expect(superviseEngine({ ...launch(), node: 'no-such-node' })).rejects.toThrow(/ENOENT/);
});
