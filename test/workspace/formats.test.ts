// What a released LeafLab stored must open in every later one. These simulated fixtures are never made again.
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { filterSchema, findCaptures } from '../../src/main/library/findCaptures.ts';
import { originalPath } from '../../src/main/workspace/originals.ts';
import { Workspace } from '../../src/main/workspace/workspace.ts';
import { leaflab } from '../support/leaflab.ts';
import { scratchFolder } from '../support/scratch.ts';

const FORMAT_1 = 'test/fixtures/format-1';

function copyOfWorkspace() {
  const folder = scratchFolder();
  cpSync(join(FORMAT_1, 'workspace'), folder, { recursive: true });
  return new Workspace(folder);
}

test('a format-1 workspace opens with its captures, labels, scores and model', async () => {
  const { folder } = copyOfWorkspace();
  const project = ['-w', folder, '-p', 'simulated'];
  const [check, dataset, panel, bundle] = await Promise.all([
    leaflab('check', '-w', folder),
    leaflab('dataset', 'export', ...project, '--format', 'coco', '--out', scratchFolder()),
    leaflab('panel', 'report', '-w', folder, '--panel', 'simulated'),
    leaflab('export', ...project, '--out', scratchFolder()),
  ]);
  expect(check).toMatchObject({ ok: true, captures: 6 });
  expect(dataset).toMatchObject({ images: 6, objects: 139 });
  expect(panel.attributes).toMatchObject([{ name: 'aroma' }, { name: 'taste' }]);
  expect(bundle.sha256).toBe(JSON.parse(readFileSync(join(FORMAT_1, 'bundle/manifest.json'), 'utf8')).sha256);
});

test('migrated, it has the schema of a new one, so no released migration has been edited', () => {
  const schemaOf = (workspace: Workspace) => workspace.all('SELECT name, sql FROM sqlite_schema ORDER BY name');
  expect(schemaOf(copyOfWorkspace())).toEqual(schemaOf(new Workspace(scratchFolder(), { create: true })));
});

test("migrated, a search finds a capture by its name's last character", () => {
  const workspace = copyOfWorkspace();
  const [{ id, name }] = workspace.all<{ id: number; name: string }>('SELECT id, name FROM captures');
  for (const search of [name.slice(-1), name.slice(-2), name])
    expect(findCaptures(workspace, filterSchema.parse({ projectId: 1, search })).ids).toContain(id);
});

test('a format-1 bundle passes its checks and sorts its pictures', async () => {
  const workspace = copyOfWorkspace();
  const captures = workspace.all<{ hash: string; name: string }>(
    'SELECT hash, classes.name FROM captures JOIN classes ON classes.id = class_id',
  );
  const files = captures.map(({ hash }) => originalPath(workspace, hash));
  const predictions = await leaflab('predict', join(FORMAT_1, 'bundle'), ...files);
  expect(predictions).toMatchObject(captures.map(({ name }) => ({ class: name })));
});
