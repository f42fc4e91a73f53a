import { cpSync, existsSync, mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { runShell } from '../../src/main/desktop/shell.ts';
import { scratchFolder } from '../support/scratch.ts';
import { app, desktop, resetDesktop } from './electron.ts';

/** An engine that notes its start, and then hangs or fails if its workspace holds a file of that name. */
const ENGINE = `
  const { appendFileSync, existsSync } = require('node:fs');
  const workspace = process.argv[process.argv.indexOf('--workspace') + 1];
  const start = { workspace, pid: process.pid, proxy: process.env.HTTP_PROXY };
  const holds = (name) => existsSync(workspace + '/' + name);
  const [hangs, fails] = [holds('hang'), holds('fail')];
  appendFileSync(__dirname + '/starts', JSON.stringify(start) + '\\n');
  if (fails) throw new Error('The disk is full');
  const waiting = setInterval(() => {
    if (hangs && holds('hang')) return;
    clearInterval(waiting);
    console.log(JSON.stringify({ origin: 'http://127.0.0.1:' + (1024 + (process.pid % 60000)) }));
    process.stdin.resume();
  }, 10);`;

let [entry, workspace] = ['', ''];

const starts = (): { workspace: string; pid: number; proxy?: string }[] => {
  const file = join(dirname(entry), 'starts');
  const lines = existsSync(file) ? readFileSync(file, 'utf8').split('\n') : [];
  return lines.filter(Boolean).map((line) => JSON.parse(line));
};
const page = () => desktop.windows[0].webContents;
const visits = () => page().loaded.filter((url) => url.includes('/?ticket=')).length;
const mark = (name: string) => writeFileSync(join(workspace, name), '');

async function until(isSo: () => unknown) {
  while (!isSo()) await sleep(10);
}

function isAlive(pid: number) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

async function question(words: RegExp) {
  await until(() => desktop.questions.size > 0);
  const [only, ...others] = desktop.questions;
  expect(others).toEqual([]);
  expect(`${only.message} ${only.detail}`).toMatch(words);
  return only;
}

/** Lets the shell's patience run out on a start that hangs. */
async function outwait(start: number) {
  await until(() => starts().length === start && vi.getTimerCount() > 0);
  vi.advanceTimersByTime(30_000);
  return question(/taking long/);
}

beforeEach(() => {
  const resources = scratchFolder();
  [entry, workspace] = [join(resources, 'engine/dist/main/cli/index.js'), scratchFolder()];
  for (const folder of [dirname(entry), join(resources, 'engine/runtime')]) mkdirSync(folder, { recursive: true });
  writeFileSync(entry, ENGINE);
  if (process.platform === 'win32') cpSync(process.execPath, join(resources, 'engine/runtime/node.exe'));
  else symlinkSync(process.execPath, join(resources, 'engine/runtime/node'));
  Object.assign(process, { resourcesPath: resources, argv: ['LeafLab.exe', '-w', workspace] });
  for (const name of ['http_proxy', 'https_proxy', 'HTTP_PROXY', 'HTTPS_PROXY']) vi.stubEnv(name, undefined);
  resetDesktop(scratchFolder());
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
});

// However a test leaves it, the app can quit, and no engine outlives it.
afterEach(async () => {
  app.quit();
  await until(() => desktop.hasExited);
  vi.useRealTimers();
  expect(starts().filter(({ pid }) => isAlive(pid))).toEqual([]);
});

test('an installed app opens the workspace of -w, and remembers it', async () => {
  await runShell();
  expect(starts()).toMatchObject([{ workspace }]);
  expect(page().loaded.map(decodeURIComponent)).toEqual([
    expect.stringContaining('LeafLab is starting'),
    expect.stringContaining('/?ticket='),
  ]);
  expect(readFileSync(join(desktop.folder, 'last-workspace.txt'), 'utf8')).toBe(workspace);
});

test("a second start opens its workspace in the first one's window, unless there is unsaved work", async () => {
  await runShell();
  const other = scratchFolder();
  const startAgain = (folder?: string) => {
    app.emit('second-instance', {}, [], '', { workspace: folder });
    return sleep(0);
  };
  await startAgain();
  await startAgain(workspace);
  desktop.hasUnsavedWork = true;
  await startAgain(scratchFolder());
  desktop.hasUnsavedWork = false;
  await startAgain(other);
  await until(() => visits() === 2);
  expect(starts()).toMatchObject([{ workspace }, { workspace: other }]);
  expect(desktop.questions.size).toBe(0);
});

test('a slow start can be waited for, and the question goes when it ends', async () => {
  mark('hang');
  void runShell();
  (await outwait(1)).answer('Keep waiting');
  await outwait(1);
  rmSync(join(workspace, 'hang'));
  await until(() => visits() === 1);
  expect([starts().length, desktop.questions.size]).toEqual([1, 0]);
});

test('an engine that hangs is killed to try again, or to quit', async () => {
  mark('hang');
  void runShell();
  (await outwait(1)).answer('Try again');
  const again = await outwait(2);
  expect(starts().map(({ pid }) => isAlive(pid))).toEqual([false, true]);
  again.answer('Quit');
  await until(() => desktop.hasExited);
});

test('a restart that hangs is asked about too', async () => {
  await runShell();
  mark('hang');
  process.kill(starts()[0].pid, 'SIGKILL');
  await outwait(2);
});

test('an engine that cannot start gives its reason, and another workspace can be opened', async () => {
  mark('fail');
  void runShell();
  desktop.chosenFolders = [scratchFolder()];
  (await question(/has stopped.*The disk is full/s)).answer('Open another workspace…');
  await until(() => visits() === 1);
  expect(starts()[1].workspace).toBe(desktop.chosenFolders[0]);
});

test('a page that fails to load, or whose renderer dies, is loaded again from the same engine', async () => {
  desktop.loadFaults = ['ERR_CONNECTION_RESET', 500];
  await runShell();
  (await question(/could not be shown.*ERR_CONNECTION_RESET/)).answer('Reload');
  (await question(/HTTP 500/)).answer('Reload');
  await until(() => visits() === 3);
  page().die('oom');
  // With no folder chosen, the window must not stay empty either.
  (await question(/oom/)).answer('Open another workspace…');
  await until(() => visits() === 4);
  expect(starts()).toHaveLength(1);
});

test.each([
  ['PROXY proxy.test:8080; DIRECT', undefined, 'http://proxy.test:8080'],
  ['HTTPS proxy.test:443', undefined, 'https://proxy.test:443'],
  ['DIRECT', undefined, undefined],
  ['PROXY proxy.test:8080', 'http://own.test:3128', 'http://own.test:3128'],
])("with the system's %s and the environment's %s, the engine's proxy is %s", async (system, own, proxy) => {
  desktop.proxy = system;
  vi.stubEnv('HTTP_PROXY', own);
  await runShell();
  expect(starts()[0].proxy).toBe(proxy);
});
