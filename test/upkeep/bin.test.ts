import { cpSync, globSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, test } from 'vitest';
import { shippedFile } from '../../src/main/installation.ts';
import { addCapture } from '../../src/main/store/captures.ts';
import { loadCube } from '../../src/main/store/load.ts';
import { requestSchema } from '../../src/main/training/request.ts';
import { train } from '../../src/main/training/train.ts';
import { backUp } from '../../src/main/upkeep/backup.ts';
import { binContents, emptyBin } from '../../src/main/upkeep/bin.ts';
import { checkWorkspace } from '../../src/main/upkeep/check.ts';
import { restore } from '../../src/main/upkeep/restore.ts';
import { copyDatabase } from '../../src/main/upkeep/snapshots.ts';
import { originalPath } from '../../src/main/workspace/originals.ts';
import { createProject } from '../../src/main/workspace/projects.ts';
import { Workspace } from '../../src/main/workspace/workspace.ts';
import { UNWATCHED } from '../../src/shared/task.ts';
import { envi } from '../cubes/envi.ts';
import { folderOf, openLab } from '../exchange/lab.ts';
import { leaflab } from '../support/leaflab.ts';
import { scratchFolder } from '../support/scratch.ts';
import { stockedWorkspace } from '../support/stock.ts';
import { simulatedProject } from '../training/projects.ts';

const stored = (folder: string) =>
  globSync('originals/*/*', { cwd: folder })
    .map((path) => basename(path))
    .sort();
const bin = (workspace: Workspace, table: string, condition = 'true') =>
  workspace.run(`UPDATE ${table} SET deleted_at = '2027-01-01' WHERE ${condition}`);

/** Empties the bin, and opens the workspace again, which must be whole. */
async function emptied(workspace: Workspace) {
  workspace.close();
  const result = await emptyBin(workspace.folder, UNWATCHED);
  const after = new Workspace(workspace.folder);
  expect(await checkWorkspace(after, UNWATCHED)).toMatchObject({ problems: [] });
  expect(binContents(after)).toEqual({ projects: 0, captures: 0, runs: 0, tastings: 0 });
  return { result, after };
}

function copyOfFormat2() {
  const folder = scratchFolder();
  cpSync(shippedFile('test/fixtures/format-2/workspace'), folder, { recursive: true });
  return new Workspace(folder);
}

test('binned captures go with their files, unless another capture shows the same picture', async () => {
  const { workspace, folder, hashes } = await stockedWorkspace();
  const other = createProject(workspace, { name: 'other' });
  const twin = { name: 'twin.png', original: { hash: hashes[1], bytes: 0 }, width: 32, height: 24, objects: [] };
  addCapture(workspace, { ...twin, projectId: other.id, source: 'import' });
  bin(workspace, 'captures', "name IN ('0.png', '1.png')");
  const { size } = statSync(originalPath(workspace, hashes[0]));

  const { result, after } = await emptied(workspace);
  expect(result).toMatchObject({ projects: 0, captures: 2, files: 1 });
  expect(result.bytes).toBeGreaterThanOrEqual(size);
  expect(stored(folder)).toEqual(hashes.slice(1).sort());
  expect(after.all('SELECT name FROM captures ORDER BY id')).toEqual([{ name: '2.png' }, { name: 'twin.png' }]);
});

test('a cube’s files go with it, but not the references that another cube shares', async () => {
  const lab = openLab();
  const flat = (name: string, level: number) =>
    envi(name, new Uint16Array(8).fill(level), { bands: 4, wavelength: '{460, 550, 640, 900}' });
  await lab.import(folderOf({ ...flat('WHITEREF', 110), ...flat('DARKREF', 10), ...flat('a', 20), ...flat('b', 30) }));
  const [kept] = lab.workspace.all<{ id: number; hash: string }>('SELECT id, hash FROM captures');
  bin(lab.workspace, 'captures', `id != ${kept.id}`);
  const { result, after } = await emptied(lab.workspace);
  // Its picture and its data. The four headers are one file.
  expect(result.files).toBe(2);
  await loadCube(after, kept.hash);
});

test('runs keep what they were trained on, cubes too, until they go themselves', async () => {
  const workspace = copyOfFormat2();
  const pictures = workspace.all<{ hash: string; kind: string }>(
    'SELECT DISTINCT hash, kind FROM captures JOIN stored_samples ON picture = hash',
  );
  const runs = workspace.all('SELECT * FROM runs');
  bin(workspace, 'captures');
  const { after } = await emptied(workspace);
  expect(pictures.length).toBeGreaterThan(0);
  expect(stored(after.folder)).toEqual(expect.arrayContaining(pictures.map(({ hash }) => hash)));
  for (const { hash, kind } of pictures) if (kind === 'cube') await loadCube(after, hash);
  expect(after.all('SELECT * FROM runs')).toEqual(runs);

  const lots = after.all('SELECT * FROM lots');
  for (const table of ['projects', 'tastings']) bin(after, table);
  const { after: bare } = await emptied(after);
  expect(stored(bare.folder)).toEqual([]);
  for (const table of ['objects', 'classes', 'edits', 'run_files', 'stored_samples', 'scores', 'deployments']) {
    expect(bare.all(`SELECT * FROM ${table}`)).toEqual([]);
  }
  expect(bare.all('SELECT * FROM lots')).toEqual(lots);
});

test('a new project, class or capture does not take the id of one that was emptied', async () => {
  const { workspace, project, hashes } = await stockedWorkspace(2);
  bin(workspace, 'projects');
  const { after } = await emptied(workspace);
  const { id: projectId, classes } = createProject(after, { name: project.name, template: 'tea-grade' });
  expect(classes[0].id).toBe(project.classes.length + 1);
  const capture = { original: { hash: hashes[0], bytes: 1 }, width: 1, height: 1, objects: [], projectId };
  const ids = ['a', 'b'].map((name) => addCapture(after, { ...capture, name, source: 'import' }).id);
  expect([projectId, ...ids]).toEqual([2, 3, 4]);
});

test('the number of an emptied run is not given again', async () => {
  const project = await simulatedProject('loose-tea', 12);
  const request = { recipe: 'tea-shape' };
  await project.train(request);
  bin(project.workspace, 'runs');
  const { after } = await emptied(project.workspace);
  const run = await train({ ...project.context, workspace: after }, project.projectId, requestSchema.parse(request));
  expect(run.version).toBe(2);
});

test('nothing is deleted beside another user of the workspace, or beyond what was agreed', async () => {
  const { workspace, folder } = await stockedWorkspace();
  bin(workspace, 'captures', 'id = 1');
  const agreed = await leaflab('bin', '-w', folder);
  await expect(leaflab('bin', '--empty', '-w', folder)).rejects.toThrow(/in use/);
  bin(workspace, 'captures', 'id = 2');
  workspace.close();
  await expect(emptyBin(folder, UNWATCHED, agreed)).rejects.toThrow(/has changed/);
  expect(stored(folder)).toHaveLength(3);
});

test('an older copy restores whole without the emptied captures, and a whole backup with them', async () => {
  const { workspace, folder } = await stockedWorkspace();
  const [older, out] = [join(folder, 'backups', '2001-01-01.db'), scratchFolder()];
  await copyDatabase(workspace.database.name, older);
  await backUp(folder, out, UNWATCHED);
  bin(workspace, 'captures', 'id = 1');
  (await emptied(workspace)).after.close();

  for (const [backup, emptied, captures] of [
    [older, 1, 2],
    [out, 0, 3],
  ] as const) {
    expect(await restore(folder, backup, UNWATCHED)).toMatchObject({ ok: true, emptied });
    const restored = new Workspace(folder);
    expect(await checkWorkspace(restored, UNWATCHED)).toMatchObject({ ok: true, captures });
    restored.close();
  }
});

test('so does the copy from before an upgrade, which has the tables of its own format', async () => {
  const workspace = copyOfFormat2();
  const { folder } = workspace;
  bin(workspace, 'projects');
  const { result, after } = await emptied(workspace);
  after.close();
  const older = join(folder, 'backups', 'before-format-3.db');
  expect(await restore(folder, older, UNWATCHED)).toMatchObject({ ok: true, emptied: result.captures });
});
