// The Windows engine's day under Wine. docs/guides/installing.md says what that shows, and what it cannot.
import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { expect, type Page, test } from '@playwright/test';
import { checkImports } from '../../scripts/libraryImports.ts';
import { shippedFile } from '../../src/main/installation.ts';
import { encodePicture } from '../../src/main/vision/encode.ts';
import { controlsOf } from '../e2e/controls.ts';
import { lacksModbus, startModbus } from '../support/modbus.ts';
import { lacksProgram } from '../support/needs.ts';
import { type Blot, leavesAndStalks, paintTray } from '../support/trays.ts';
import { COMPILER, ENGINE, INSTALLED, LEAFLAB, Pc } from './pc.ts';

const missing = ['wine', COMPILER, 'micromamba', 'makensis', 'chromium'].filter(lacksProgram);
test.skip(missing.length > 0 || lacksModbus(), `needs ${missing.join(', ') || 'pymodbus'}`);
test.describe.configure({ mode: 'serial' });

const LAB = 'C:\\实验室\\Lab 3';
const [WORKSPACE, PICTURES, TRUCK, MODELS] = ['工作区', '图片', '来料', 'Models'].map((name) => `${LAB}\\${name}`);
const PROJECT = ['-w', WORKSPACE, '-p', '乌龙茶'];
const SERVICE_LOG = 'C:\\ProgramData\\LeafLab\\sorter\\sorter.log';

let pc: Pc;

function write(path: string, content: string | Uint8Array) {
  mkdirSync(dirname(pc.local(path)), { recursive: true });
  writeFileSync(pc.local(path), content);
}

const read = (path: string, encoding: BufferEncoding = 'utf8') => readFileSync(pc.local(path), encoding);
const photograph = async (path: string, blots: Blot[]) => write(path, await encodePicture(paintTray(blots), 'png'));

/** Starts the engine, and lets a page in. */
async function serve(page: Page, workspace: string) {
  const engine = pc.start(...LEAFLAB, 'serve', '-w', workspace, '--json');
  await expect.poll(() => engine.stdout() + engine.stderr(), { timeout: 120_000 }).toContain('"url"');
  const { url } = JSON.parse(engine.stdout());
  await page.goto(url);
  return { ...engine, origin: new URL(url).origin };
}

test.beforeAll(async () => {
  pc = new Pc();
  await pc.install();
});
test.afterAll(() => pc?.switchOff());

test('the build refuses a layout in which ONNX Runtime would not load', async () => {
  const name = 'msvcp140_atomic_wait.dll';
  const right = pc.local(`${ENGINE}\\node_modules\\onnxruntime-node\\bin\\napi-v6\\win32\\x64\\${name}`);
  const wrong = pc.local(`${ENGINE}\\runtime\\${name}`);
  renameSync(right, wrong);
  expect(() => checkImports(pc.local(ENGINE))).toThrow(`onnxruntime.dll needs ${name}`);
  const load = `require(${JSON.stringify(`${ENGINE}\\node_modules\\onnxruntime-node`)})`;
  await expect(pc.run(LEAFLAB[0], '--eval', load)).rejects.toThrow('Module not found');
  renameSync(wrong, right);
});

test('every native module loads, and the key store keeps a secret', async () => {
  const addons = readdirSync(pc.local(ENGINE), { recursive: true, encoding: 'utf8' }).filter((file) =>
    file.endsWith('.node'),
  );
  write(
    `${ENGINE}\\trial.cjs`,
    `for (const addon of ${JSON.stringify(addons)}) require('./' + addon);
    const entry = () => new (require('@napi-rs/keyring').Entry)('LeafLab', 'trial');
    entry().setPassword('茶');
    console.log(entry().getPassword());`,
  );
  expect(await pc.run(LEAFLAB[0], `${ENGINE}\\trial.cjs`)).toBe('茶\n');
});

test('pictures are imported, auto learns them, and a lot is inspected and reported', async () => {
  for (const picture of [0, 1, 2, 3, 4, 5]) {
    const blots = leavesAndStalks(48).filter((_, at) => at % 6 === picture);
    await photograph(`${PICTURES}\\${picture % 2 ? '茶梗' : '叶片'}\\第${picture}盘.png`, blots);
  }
  await photograph(`${TRUCK}\\混合.png`, leavesAndStalks(31));

  expect(await pc.leaflab('pieces', TRUCK)).toMatchObject([{ count: 31 }]);
  expect(await pc.leaflab('import', PICTURES, ...PROJECT, '--subject', 'many')).toMatchObject({ objects: 48 });
  await pc.leaflab('classes', ...PROJECT, '--eject', '茶梗');
  expect(await pc.leaflab('train', ...PROJECT, '--minutes', '0.2')).toMatchObject({ recipe: 'auto', accuracy: 1 });
  await pc.leaflab('release', ...PROJECT);
  const { classes } = await pc.leaflab('inspect', TRUCK, ...PROJECT, '--lot', '甲-1');
  const counts = Object.fromEntries(classes.map(({ name, count }: { name: string; count: number }) => [name, count]));
  expect(counts).toMatchObject({ 叶片: 16, 茶梗: 15 });

  const signed = ['--lot', '甲-1', '--lab', '质检室', '--inspector', '李'];
  const { number } = await pc.leaflab('reports', 'issue', ...PROJECT, ...signed);
  await pc.leaflab('reports', 'save', number, '-w', WORKSPACE, '--out', `${LAB}\\报告.pdf`, '--language', 'zh');
  expect(read(`${LAB}\\报告.pdf`, 'latin1')).toContain('NotoSans');
});

test('the finder trains its network on outlines', async () => {
  // Pairs of leaves that touch, which the plain finder cannot part.
  const centres = [0, 1, 2, 3, 4, 5, 6, 7].map((at) => [100 + 150 * (at >> 1) + 26 * (at % 2), 100 + 90 * (at >> 1)]);
  for (const picture of [0, 1, 2, 3]) {
    const blots = centres.map(([x, y]): Blot => [x + 9 * picture, y, 16, 24, [40, 110, 40]]);
    const shapes = blots.map(([x, y]) => ({
      label: '叶片',
      shape_type: 'polygon',
      points: Array.from({ length: 16 }, (_, at) => [x + 16 * Math.cos(at * 0.39), y + 24 * Math.sin(at * 0.39)]),
    }));
    await photograph(`${LAB}\\轮廓\\${picture}.png`, blots);
    write(`${LAB}\\轮廓\\${picture}.json`, JSON.stringify({ shapes, imagePath: `${picture}.PNG` }));
  }
  const project = ['-w', WORKSPACE, '-p', '粘连'];
  await pc.leaflab('import', `${LAB}\\轮廓`, ...project, '--subject', 'many');
  const { finder } = await pc.leaflab('train', ...project, '--minutes', '0.2');
  // So short a training need not beat the plain finder.
  expect(finder.candidates).toHaveProperty('learned');
});

test('a model is pushed to a folder, however that is spelled, and sorts', async () => {
  await pc.leaflab('sorters', 'add', '一号机', MODELS, '-w', WORKSPACE);
  const pushed = await pc.leaflab('push', ...PROJECT, '--to', MODELS.toLowerCase(), MODELS.toUpperCase());
  expect(pushed).toMatchObject({ ok: true, version: 1, sorters: [{ sorter: '一号机' }] });
  const lines = await pc.run(...LEAFLAB, 'sorter', '--models', MODELS, '--frames', TRUCK, '--port', '0');
  expect(JSON.parse(lines).objects.filter(({ eject }: { eject: boolean }) => eject)).toHaveLength(15);
});

test('a backup is restored, and is refused inside the workspace in any spelling', async () => {
  const inside = pc.leaflab('backup', '-w', WORKSPACE, '--out', `${WORKSPACE.toUpperCase()}\\备份`);
  await expect(inside).rejects.toThrow('is inside the workspace');
  await pc.leaflab('backup', '-w', WORKSPACE, '--out', `${LAB}\\备份`);
  expect(await pc.leaflab('restore', `${LAB}\\备份`, '-w', `${LAB}\\恢复`)).toMatchObject({ ok: true });
  expect(await pc.leaflab('check', '-w', `${LAB}\\恢复`)).toMatchObject({ ok: true, captures: 11 });
});

test('every screen opens, and after a kill in mid-import the window finds the engine again', async ({ page }) => {
  const { button } = controlsOf(page);
  const faults: string[] = [];
  page.on('pageerror', ({ message }) => faults.push(message));
  page.on('response', (answer) => answer.status() >= 500 && faults.push(answer.url()));
  const engine = await serve(page, WORKSPACE);
  await expect(page.locator('main img[src*="api"]').first()).not.toHaveJSProperty('naturalWidth', 0);
  for (const screen of ['capture', 'label', 'panel', 'train', 'inspect', 'deploy', 'settings']) {
    await page.locator(`nav a[href="#/${screen}"]`).click();
    await expect(page.locator('nav [aria-current]')).toHaveAttribute('href', `#/${screen}`);
    await expect(page.getByRole('main').getByRole('button').first()).toBeVisible();
    await expect(button('Reload')).toHaveCount(0);
  }
  await page
    .getByRole('button', { name: /^Browse/ })
    .first()
    .click();
  await page.getByRole('group', { name: 'Drives' }).getByRole('button', { name: 'C:\\' }).click();
  await button('实验室').click();
  await expect(button('Lab 3')).toBeVisible();
  expect(faults).toEqual([]);

  for (let picture = 0; picture < 40; picture++)
    await photograph(`${LAB}\\更多\\${picture}.png`, leavesAndStalks(picture));
  const originals = () => readdirSync(pc.local(`${WORKSPACE}\\originals`), { recursive: true }).length;
  const before = originals();
  const importing = pc.start(...LEAFLAB, 'import', `${LAB}\\更多`, ...PROJECT);
  await expect.poll(originals, { intervals: [20] }).toBeGreaterThan(before + 6);
  for (const { child } of [importing, engine]) child.kill('SIGKILL');
  await Promise.all([importing.ended, engine.ended]);
  expect(await pc.leaflab('check', '-w', WORKSPACE)).toMatchObject({ ok: true });
  expect((await serve(page, WORKSPACE.toLowerCase())).origin).toBe(engine.origin);
});

test('the sorter runs as a service, and stops its feeder when that is removed', async () => {
  const plc = await startModbus('tcp');
  const clock = setInterval(() => plc.points('registers', 100, [Date.now() % 2 ** 16]), 10);
  try {
    const feeder = async () => (await plc.points('registers', 102, 1))[0];
    const motion = { kind: 'belt', speedMmPerS: 2000, valvesAfterMm: 150 };
    const line = { mmPerPixel: 0.2, motion, feed: { piecesPerSecond: 100 } };
    write(`${LAB}\\产线.yaml`, JSON.stringify({ ...line, plc: { port: plc.address.port, base: 100 } }));
    const options = ['--models', MODELS, '--frames', `${TRUCK}\\`, '--loop', '--fps', '1', '--port', '0'];
    const { fingerprint } = await pc.leaflab('service', 'install', ...options, '--line', `${LAB}\\产线.yaml`);
    await expect.poll(feeder).toBeGreaterThan(0);
    await expect.poll(() => read(SERVICE_LOG)).toContain(fingerprint);

    await pc.leaflab('service', 'remove');
    // Unlike Windows's, Wine's `net stop` does not wait.
    await expect.poll(() => read(SERVICE_LOG)).toMatch(/\d+ pieces, \d+ shots/);
    expect(await feeder()).toBe(0);
    await expect.poll(() => pc.start('sc', 'query', 'leaflab-sorter').ended).not.toBe(0);
  } finally {
    clearInterval(clock);
    await plc.points('registers', 100, 1);
    await plc.stop();
  }
});

test('a project travels as one file', async () => {
  await pc.leaflab('project', 'export', ...PROJECT, '--out', `${LAB}\\乌龙茶.leaflab`);
  await pc.leaflab('project', 'import', `${LAB}\\乌龙茶.leaflab`, '-w', `${LAB}\\分厂`);
  expect(await pc.leaflab('check', '-w', `${LAB}\\分厂`)).toMatchObject({ ok: true });
});

test("the installer's steps bring the path and the firewall rule, and are undone", async () => {
  for (const tool of ['net', 'netsh', 'sc']) {
    const file = pc.local(`C:\\windows\\system32\\${tool}.exe`);
    execFileSync(COMPILER, ['-o', file, shippedFile('test/windows/recorder.c')]);
    await pc.run('reg', 'add', 'HKCU\\Software\\Wine\\DllOverrides', '/v', `${tool}.exe`, '/d', 'native');
  }
  const calls = () => read('C:\\calls.txt', 'utf16le').replaceAll('\0', '\n');
  const path = () => pc.run('cmd', '/c', 'path');
  const pathBefore = await path();

  const installer = makeInstaller('C:\\steps.exe');
  await pc.run(installer);
  await pc.run(installer);
  const { version } = JSON.parse(readFileSync('package.json', 'utf8'));
  expect(await pc.run('cmd', '/c', 'leaflab', '--version')).toContain(version);
  expect((await path()).match(/LeafLab/g)).toHaveLength(1);
  expect(calls()).toContain(`dir=in action=allow program="${LEAFLAB[0]}" profile=domain,private`);
  expect(calls()).toMatch(/^.* stop leaflab-sorter\n[\s\S]* start leaflab-sorter\n$/);

  await pc.run(makeInstaller('C:\\steps.exe', '-DBUILD_UNINSTALLER'));
  await pc.run(`${INSTALLED}\\uninstall.exe`);
  await expect.poll(calls).toMatch(/delete rule name=LeafLab\n.* delete leaflab-sorter\n$/);
  expect(await path()).toBe(pathBefore);
});

/** As electron-builder does, it takes warnings for errors. */
function makeInstaller(path: string, ...flags: string[]) {
  const includes = shippedFile('node_modules/app-builder-lib/templates/nsis/include');
  const defined = { OUT: pc.local(path), FOLDER: INSTALLED, CUSTOM: shippedFile('resources/windows/installer.nsh') };
  const defines = Object.entries(defined).map(([name, value]) => `-D${name}=${value}`);
  const script = shippedFile('test/windows/installer.nsi');
  const options = { env: { ...process.env, LC_ALL: 'C.UTF-8' } };
  execFileSync('makensis', ['-WX', '-V2', ...defines, ...flags, `-X!addincludedir "${includes}"`, script], options);
  return path;
}
