// What a released LeafLab stored must open in every later one. These simulated fixtures are never made again.
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { filterSchema, findCaptures } from '../../src/main/store/findCaptures.ts';
import { originalPath } from '../../src/main/workspace/originals.ts';
import { Workspace } from '../../src/main/workspace/workspace.ts';
import { leaflab, serve } from '../support/leaflab.ts';
import { scratchFolder } from '../support/scratch.ts';

const RELEASES = [
  { format: 1, captures: 6, images: 6, objects: 139 },
  { format: 2, captures: 9, images: 8, objects: 48 },
  { format: 3, captures: 9, images: 9, objects: 37 },
  { format: 4, captures: 12, images: 9, objects: 32 },
];

function copyOf(fixture: string) {
  const folder = scratchFolder();
  cpSync(join(fixture, 'workspace'), folder, { recursive: true });
  return folder;
}

describe.each(RELEASES)('format $format', ({ format, captures, images, objects }) => {
  const fixture = `test/fixtures/format-${format}`;

  test('a workspace opens with its captures, labels, scores and model', async () => {
    const folder = copyOf(fixture);
    const project = ['-w', folder, '-p', 'simulated'];
    const [check, dataset, panel, bundle] = await Promise.all([
      leaflab('check', '-w', folder),
      leaflab('dataset', 'export', ...project, '--format', 'coco', '--out', scratchFolder()),
      leaflab('panel', 'report', '-w', folder, '--panel', 'simulated'),
      leaflab('export', ...project, '--out', scratchFolder()),
    ]);
    expect(check).toMatchObject({ ok: true, captures });
    expect(dataset).toMatchObject({ images, objects });
    expect(panel.attributes).toMatchObject([{ name: 'aroma' }, { name: 'taste' }]);
    expect(bundle.sha256).toBe(JSON.parse(readFileSync(join(fixture, 'bundle/manifest.json'), 'utf8')).sha256);
  });

  test('migrated, it has the schema of a new one, so no released migration has been edited', () => {
    const schemaOf = (workspace: Workspace) => workspace.all('SELECT name, sql FROM sqlite_schema ORDER BY name');
    expect(schemaOf(new Workspace(copyOf(fixture)))).toEqual(
      schemaOf(new Workspace(scratchFolder(), { create: true })),
    );
  });

  test("migrated, a search finds a capture by its name's last character", () => {
    const workspace = new Workspace(copyOf(fixture));
    const [{ id, name }] = workspace.all<{ id: number; name: string }>(
      'SELECT id, name FROM captures WHERE project_id = 1',
    );
    for (const search of [name.slice(-1), name.slice(-2), name])
      expect(findCaptures(workspace, filterSchema.parse({ projectId: 1, search })).ids).toContain(id);
  });

  test('a bundle passes its checks and sorts its pictures', async () => {
    const workspace = new Workspace(copyOf(fixture));
    const labelled = workspace.all<{ hash: string; name: string }>(
      'SELECT hash, classes.name FROM captures JOIN classes ON classes.id = class_id WHERE captures.project_id = 1',
    );
    const files = labelled.map(({ hash }) => originalPath(workspace, hash));
    const predictions = await leaflab('predict', join(fixture, 'bundle'), ...files);
    expect(predictions).toMatchObject(labelled.map(({ name }) => ({ class: name })));
  });
});

test('in format 2, a cube keeps its references, and a model its threshold', async () => {
  const engine = await serve(copyOf('test/fixtures/format-2'));
  onTestFinished(() => engine.stop());
  const { values } = await engine.call('cubes.spectrum', { id: 9, x: 1, y: 0 });
  expect(values).toEqual([0.1, 0.1, 0.1, 0.5].map((value) => expect.closeTo(value)));
  expect(await leaflab('ejection', '-w', engine.folder, '-p', 'simulated')).toMatchObject({ threshold: 0.8 });
});

test('in format 3, a lot keeps its method, specification and report', async () => {
  const workspace = ['-w', copyOf('test/fixtures/format-3')];
  const inspection = await leaflab('inspect', ...workspace, '-p', 'simulated', '--lot', 'SIM-9', '--spec', 'simulated');
  expect(inspection).toMatchObject({ verdict: 'undecided', pieces: 4, classes: [{ count: 1 }, { count: 3 }] });
  for (const name of ['report.pdf', 'report.xlsx']) {
    const { path } = await leaflab('reports', 'save', '2027-0001', ...workspace, '--out', join(scratchFolder(), name));
    expect(readFileSync(path).length).toBeGreaterThan(1000);
  }
});

describe('in format 4', () => {
  const fixture = 'test/fixtures/format-4';

  test('a workspace keeps its fields, people and report', async () => {
    const workspace = ['-w', copyOf(fixture)];
    expect(await leaflab('fields', ...workspace, '-p', 'simulated')).toMatchObject([
      { name: 'maturity', kind: 'ordered' },
      { name: 'length', kind: 'number' },
    ]);
    expect(await leaflab('people', 'list', ...workspace)).toMatchObject([{ name: 'simulated', role: 'engineer' }]);
    expect(await leaflab('reports', 'list', ...workspace)).toMatchObject([{ number: '2027-0001', lot: 'SIM-9' }]);
  });

  test('a bundle of shoots gives their parts', async () => {
    const workspace = new Workspace(copyOf(fixture));
    const [{ hash }] = workspace.all<{ hash: string }>('SELECT hash FROM captures WHERE project_id = 2');
    const [{ objects }] = await leaflab('predict', join(fixture, 'shoots'), originalPath(workspace, hash));
    expect(objects).toHaveLength(6);
    expect(objects[0].parts).toMatchObject([{ class: 'bud' }, { class: 'leaf' }, { class: 'stalk' }]);
  });

  test('a package imports whole', async () => {
    const merged = await leaflab('project', 'import', join(fixture, 'project.leaflab'), '-w', scratchFolder());
    expect(merged).toMatchObject({ images: 9, objects: 36, runs: 1, reports: 1 });
  });
});
