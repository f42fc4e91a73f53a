import { spawnSync } from 'node:child_process';
import { closeSync, openSync, rmSync, writeFileSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { originalPath, readOriginal } from '../../src/main/workspace/originals.ts';
import { CLI, leaflab, runCli, serve } from '../support/leaflab.ts';
import { scratchFolder } from '../support/scratch.ts';
import { stockedWorkspace } from '../support/stock.ts';

test('check names the captures whose files are missing or altered', async () => {
  const { workspace, folder, hashes } = await stockedWorkspace();
  expect(await leaflab('check', '-w', folder)).toMatchObject({ ok: true, captures: 3 });

  rmSync(originalPath(workspace, hashes[0]));
  writeFileSync(originalPath(workspace, hashes[2]), 'other bytes');
  const { ok, stdout, stderr } = await runCli(['check', '-w', folder, '--json']);
  expect([ok, JSON.parse(stdout).ok]).toEqual([false, false]);
  expect(stderr).toMatch(/0\.png.*missing/);
  expect(stderr).toMatch(/2\.png.*altered/);
  expect(stderr).not.toContain('1.png');
  await expect(readOriginal(workspace, hashes[2])).rejects.toThrow(/altered/);
});

test('a damaged database says so in either language, and the daily copy brings it back', async () => {
  const { workspace, folder } = await stockedWorkspace();
  workspace.close();
  await leaflab('backup', '-w', folder);
  const file = openSync(join(folder, 'leaflab.db'), 'r+');
  writeSync(file, Buffer.alloc(40_000, 0xaa), 0, 40_000, 4096);
  closeSync(file);

  expect((await runCli(['check', '-w', folder])).stderr).toMatch(/damaged.*leaflab restore/);
  expect((await runCli(['backup', '-w', folder], { LEAFLAB_LANG: 'zh' })).stderr).toContain('已损坏');
  await leaflab('restore', '-w', folder);
  expect(await leaflab('check', '-w', folder)).toMatchObject({ ok: true, captures: 3 });
});

test('a second engine and a restore are refused while one runs, but not after it is killed', async () => {
  const { workspace, folder } = await stockedWorkspace(1);
  workspace.close();
  const first = await serve(folder);
  await leaflab('backup', '-w', folder);
  await expect(serve(folder)).rejects.toThrow(/already open/);
  await expect(leaflab('restore', '-w', folder)).rejects.toThrow(/already open/);
  await first.stop('SIGKILL');
  await (await serve(folder)).stop();
});

test('a folder without a workspace, and a workspace from a newer version, are refused', async () => {
  await expect(leaflab('backup', '-w', scratchFolder())).rejects.toThrow(/no workspace here/);
  const { workspace, folder } = await stockedWorkspace(0);
  workspace.database.pragma('user_version = 99');
  await expect(leaflab('backup', '-w', folder)).rejects.toThrow(/newer LeafLab/);
});

// A mount namespace of the test's own gives a real small disk and a real read-only one, also to root.
const canMount = spawnSync('unshare', ['-rm', 'mount', '-t', 'tmpfs', 'none', scratchFolder()]).status === 0;

describe.skipIf(!canMount)('on a disk mounted with unshare', () => {
  function onSmallDisk(script: string, ...args: string[]) {
    const prelude = 'disk=$1 node=$2 cli=$3; leaflab() { "$node" "$cli" "$@"; }; mount -t tmpfs -o size=4m none $disk';
    const shell = ['-rm', 'bash', '-c', `${prelude}; ${script}`, '-', scratchFolder(), process.execPath, CLI, ...args];
    return spawnSync('unshare', shell, { encoding: 'utf8', env: { ...process.env, LEAFLAB_LANG: 'en' } });
  }

  test('a full disk is named, and the workspace stays whole', async () => {
    const { workspace, folder } = await stockedWorkspace();
    workspace.close();
    const { stdout, stderr } = onSmallDisk(
      `cp -r $4 $disk/lab; head -c 100k /dev/zero > $disk/spare; cat /dev/zero > $disk/filler 2>/dev/null; rm $disk/spare
       leaflab backup -w $disk/lab; rm $disk/filler; leaflab check -w $disk/lab --json`,
      folder,
    );
    expect(stderr).toContain('The disk is full');
    expect(JSON.parse(stdout)).toMatchObject({ ok: true, captures: 3 });
  });

  test('a read-only folder is named', async () => {
    const { workspace, folder } = await stockedWorkspace(1);
    workspace.close();
    const { stderr } = onSmallDisk('cp -r $4 $disk/lab; mount -o remount,ro $disk; leaflab serve -w $disk/lab', folder);
    expect(stderr).toMatch(/lab: The folder is read-only/);
  });
});
