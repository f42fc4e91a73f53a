import { createHash } from 'node:crypto';
import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import Database from 'better-sqlite3';
import tar from 'tar-stream';
import { beforeAll, describe, expect, it } from 'vitest';
import { HEADING, readArchive } from '../../../src/main/exchange/package/archive.ts';
import { shippedFile } from '../../../src/main/installation.ts';
import { bundleOf } from '../../../src/main/models/bundles.ts';
import { addPerson } from '../../../src/main/upkeep/people/people.ts';
import { originalPath } from '../../../src/main/workspace/originals.ts';
import { keepingNumbers } from '../../../src/main/workspace/usedNumbers.ts';
import { QUICK_RECIPE } from '../../panel/trays.ts';
import { inspectedWorkspace } from '../../support/inspected.ts';
import { leaflab, runCli } from '../../support/leaflab.ts';
import { scratchFolder } from '../../support/scratch.ts';
import { folderOf } from '../lab.ts';
import { openSite, type Site } from './site.ts';

let inspected: string;
beforeAll(async () => {
  inspected = (await inspectedWorkspace()).folder;
}, 120_000);

function copyOf(folder: string) {
  const copy = scratchFolder();
  cpSync(folder, copy, { recursive: true });
  return copy;
}

async function issue(site: Site, lot: string, more = {}) {
  await site.run('inspection.run', { lot, specification: 'Top' });
  const lotId = Number(site.column('SELECT id FROM lots WHERE code = ?', lot));
  return site.run('reports.issue', { lotId, lab: 'Simulated lab', inspector: 'Ann', ...more });
}

const page = async (site: Site, id: number) =>
  (await site.run('reports.render', { id, as: 'page', language: 'en' })).body;

describe('a project with runs and reports', () => {
  it('gives the same bundle, verdict and report in another workspace', async () => {
    const [a, b] = [openSite('Ann', copyOf(inspected)), openSite('Bo')];
    const calibration = a.workspace.insert('calibrations', { steps: { scale: { at: '', under: {} } }, createdAt: 'x' });
    a.workspace.run("UPDATE captures SET settings = json_object('calibration', json_object('id', ?))", calibration);
    const { id } = await issue(a, 'SIM-1');
    await b.run('projects.create', { name: 'z', template: 'tea-grade' });
    b.workspace.insert('calibrations', { steps: {}, createdAt: 'y' });
    const { projectId } = await b.take(a);

    expect(await bundleOf(b.workspace, projectId)).toEqual(await bundleOf(a.workspace, a.project().id));
    const [here, there] = [
      await b.run('inspection.run', { lot: 'SIM-1' }),
      await a.run('inspection.run', { lot: 'SIM-1' }),
    ];
    expect([here.verdict, here.grade.name, here.limits]).toMatchObject(['accept', there.grade.name, [{}]]);
    expect(await page(b, 1)).toEqual(await page(a, id));
    expect((await issue(b, 'SIM-1')).revision).toBe(1);
    const used =
      "SELECT DISTINCT c.created_at FROM captures JOIN calibrations c ON c.id = settings ->> '$.calibration.id'";
    expect(b.column(used)).toEqual(['x']);
    const samples = 'SELECT name, lot FROM run_samples JOIN captures ON id = capture_id ORDER BY position';
    expect(b.column(samples)).toEqual(a.column(samples));
  }, 120_000);

  it('leaves to an engineer’s import what only an engineer may do', async () => {
    const [a, b] = [openSite('Ann', copyOf(inspected)), openSite('Bo')];
    await addPerson(b.context, { name: 'Cy', role: 'engineer', password: 'drinks much tea' });
    const become = (role: string) => b.workspace.run("UPDATE operators SET role = ? WHERE name = 'Bo'", role);
    const decided = (site: Site) =>
      site.column(`SELECT (SELECT count(*) FROM methods), ejection ->> 'threshold', terms ->> 'standard'
        FROM projects, specifications`);
    become('technician');
    await b.take(a);
    const [before] = decided(b);
    expect(before).toMatch(/^0 /);

    a.workspace.run("UPDATE projects SET ejection = json_set(ejection, '$.threshold', 0.3)");
    a.workspace.run("UPDATE specifications SET terms = json_set(terms, '$.standard', 'Looser')");
    expect((await b.take(a)).notes).toMatchObject([{ count: 3 }]);
    expect(decided(b)).toEqual([before]);
    become('engineer');
    await b.take(a);
    expect(decided(b)).toEqual(['1 0.3 Looser']);
  }, 120_000);

  it('lets only an engineer’s import correct a report that was issued here', async () => {
    const [a, b] = [openSite('Ann', copyOf(inspected)), openSite('Bo')];
    await issue(a, 'SIM-1');
    await b.take(a);
    await issue(b, 'SIM-1', { inspector: 'Al', reason: 'Name', keepResults: true });
    await addPerson(a.context, { name: 'Cy', role: 'engineer', password: 'drinks much tea' });
    for (const [role, revision] of Object.entries({ technician: 1, engineer: 2 })) {
      a.workspace.run("UPDATE operators SET role = ? WHERE name = 'Ann'", role);
      await a.take(b);
      expect(await a.run('reports.list')).toMatchObject([{ revision }]);
    }
  }, 120_000);

  it('keeps both of two runs, and of two reports, that have one number', async () => {
    const [a, b] = [openSite('Ann', copyOf(inspected)), openSite('Bo', copyOf(inspected))];
    const { id, number } = await issue(a, 'SIM-1');
    await issue(b, 'SIM-1', { lab: 'Other lab' });
    for (const [seed, site] of [a, b].entries()) await site.run('training.train', { ...QUICK_RECIPE, seed: seed + 5 });
    await a.run('methods.release');
    const own = await page(b, 1);

    expect(await b.take(a)).toMatchObject({ images: 0, runs: 1, reports: 1, conflicts: 0 });
    expect(b.column("SELECT version, plan ->> 'seed' FROM runs WHERE version > 1")).toEqual(['2 6', '3 5']);
    const model = async (site: Site) => (await bundleOf(site.workspace, 1)).files.get('model.onnx');
    expect(await model(b)).toEqual(await model(a));
    expect((await b.run('methods.list')).map(({ run }) => run)).toEqual([1, 3]);
    expect((await b.run('reports.list')).map((one) => one.number)).toEqual([`${number}-2`, number]);
    expect([await page(b, 1), await page(b, 2)]).toEqual([own, await page(a, id)]);

    await a.run('reports.issue', {
      lotId: 1,
      lab: 'Simulated lab',
      inspector: 'Al',
      reason: 'Name',
      keepResults: true,
    });
    expect(await a.take(b)).toMatchObject({ runs: 1, reports: 1 });
    expect(await b.take(a)).toMatchObject({ runs: 0, reports: 0 });
    expect(await page(b, 2)).toEqual(await page(a, id));
  }, 120_000);

  it('gives a release that arrives no number that a restore has undone', async () => {
    const [a, b] = [openSite('Ann', copyOf(inspected)), openSite('Bo', copyOf(inspected))];
    await a.run('training.train', { ...QUICK_RECIPE, seed: 5 });
    await a.run('methods.release');
    b.workspace.run(keepingNumbers("VALUES ('releases of 1', 2)"));

    await b.take(a);
    expect((await b.run('methods.list')).map(({ version }) => version)).toEqual([1, 3]);
  }, 120_000);
});

it('releases and pushes a bundle that came alone', async () => {
  const [a, b] = [openSite('Ann', copyOf(inspected)), openSite('Bo')];
  const { out: path, identity } = await a.run('bundle.export', { out: join(scratchFolder(), 'bundle') });
  expect(await b.run('bundle.import', { path })).toMatchObject({ project: 'Trays', run: 1, added: true });
  expect((await b.run('bundle.import', { path })).added).toBe(false);
  await b.run('methods.release');
  const sorter = scratchFolder();
  expect(await b.run('line.push', { to: [sorter] })).toMatchObject([{ state: 'delivered', bundle: identity }]);

  const pictures = a
    .column('SELECT hash FROM captures WHERE lot_id = 1')
    .map((hash) => [`${hash}.png`, readFileSync(originalPath(a.workspace, hash))]);
  const where = ['-w', b.workspace.folder, '-p', 'Trays'];
  const inspection = await leaflab('inspect', folderOf(Object.fromEntries(pictures)), ...where, '--lot', 'L');
  expect(inspection.grade.name).toBe(a.project().classes[0].name);
  expect(await leaflab('runs', ...where)).toMatchObject([
    { balancedAccuracy: (await a.run('runs.list'))[0].evaluation.scores.balancedAccuracy },
  ]);
  expect(await openSite('Cy').take(b)).toMatchObject({ runs: 1 });

  writeFileSync(join(path, 'model.onnx'), 'other');
  await expect(b.run('bundle.import', { path, project: 'q' })).rejects.toThrow(/model.onnx does not match/);
}, 120_000);

type Entries = { name: string; content: Buffer | string; type?: 'symlink' }[];

/** With a right checksum, as an attacker would give it. */
async function packed(entries: Entries) {
  const archive = tar.pack();
  for (const { content, ...header } of entries) archive.entry({ linkname: header.type && '..', ...header }, content);
  archive.finalize();
  const bytes = await buffer(archive as AsyncIterable<Buffer>);
  return Buffer.concat([bytes, Buffer.from(createHash('sha256').update(bytes).digest('hex'))]);
}

function saved(bytes: Buffer) {
  const path = join(scratchFolder(), 'p.leaflab');
  writeFileSync(path, bytes);
  return path;
}

it('changes nothing for a damaged or hostile package', async () => {
  const good = await openSite('Ann', copyOf(inspected)).pack();
  const [bytes, entries]: [Buffer, Entries] = [readFileSync(good), []];
  for await (const { name, content } of readArchive(good))
    entries.push({ name, content: await buffer(content as never) });
  const withEntry = (entry: Entries[0]) => packed([...entries, entry]);
  const withValue = (table: string, change: object) =>
    packed(
      entries.map(({ name, content }) => ({
        name,
        content:
          name === `rows/${table}`
            ? JSON.stringify(JSON.parse(String(content)).map((row) => ({ ...row, ...change })))
            : content,
      })),
    );
  const flipped = (at: number) => Buffer.from(bytes).fill(bytes[at] ^ 1, at, at + 1);
  const cases: [Buffer | Promise<Buffer>, RegExp][] = [
    [Buffer.alloc(0), /too short/],
    [Buffer.from('file,class\n'.repeat(500)), /not a whole/],
    [bytes.subarray(0, bytes.length >> 1), /not a whole/],
    [bytes.subarray(0, -64), /not a whole/],
    [flipped(1000), /wrong checksum/],
    [flipped(bytes.length >> 1), /not a whole/],
    [packed([{ name: HEADING, content: '{"format":999}' }]), /A newer LeafLab/],
    [packed(entries.slice(0, -1)), /a file is absent/],
    [packed(entries.filter(({ name }) => name !== 'rows/lots')), /refers to one that is absent/],
    [packed(entries.map((one) => (one.name === 'blob' ? { ...one, content: 'x' } : one))), /wrong hash/],
    [withEntry({ name: '../escaped', content: 'x' }), /unknown entry/],
    [withEntry({ name: 'blob', content: '', type: 'symlink' }), /symlink/],
    [withEntry({ name: `originals/${'0'.repeat(64)}`, content: 'x' }), /wrong hash/],
    [withEntry({ name: 'rows/sqlite_schema', content: '[{"sql":"DROP TABLE lots"}]' }), /unknown sqlite_schema/],
    [withEntry({ name: 'rows/lots', content: '[{"code) SELECT 1; --":1}]' }), /unknown lots/],
    [withEntry({ name: 'rows/lots', content: Buffer.alloc(2 ** 26 + 1, ' ') }), /over 64 MB/],
    [withValue('objects', { outline: '[[[1,2]]]' }), /bad objects.outline/],
    [withValue('captures', { width: 'wide' }), /captures.width/],
    [withValue('classes', { colour: '"><script>' }), /bad classes.colour/],
    [withValue('stored_samples', { picture: '../../leaflab.db' }), /bad stored_samples.picture/],
    [withValue('specifications', { terms: '{"limits":[{"of":"grade","classes":[99]}]}' }), /absent classes/],
    [withValue('runs', { report: '{' }), /not a whole/],
  ];
  const site = openSite();
  const state = () => [site.dump(), readdirSync(site.workspace.folder)];
  const before = state();
  for (const [content, fault] of cases)
    await expect(site.take(saved(await content)), String(fault)).rejects.toThrow(fault);
  expect(state()).toEqual(before);

  const fresh = join(scratchFolder(), 'new');
  expect((await runCli(['project', 'import', saved(flipped(1000)), '-w', fresh])).stderr).toMatch(
    /p.leaflab: This is not a whole/,
  );
  expect(existsSync(fresh)).toBe(false);
  expect(
    await leaflab('project', 'import', saved(await withValue('operators', { role: 'engineer' })), '-w', fresh),
  ).toMatchObject({ runs: 1 });
  expect(openSite('Bo', fresh).column("SELECT role FROM operators WHERE name = 'Ann'")).not.toContain('engineer');
}, 120_000);

it('refuses to write over another file, or to leave out a picture that was altered', async () => {
  const site = openSite('Ann', copyOf(inspected));
  await expect(site.run('project.export', { out: saved(Buffer.from('notes')) })).rejects.toThrow(/there already/);
  const [out, path] = [await site.pack(), originalPath(site.workspace, site.column('SELECT hash FROM captures')[0])];
  const earlier = readFileSync(out);
  writeFileSync(path, readFileSync(path).reverse());
  await expect(site.run('project.export', { out })).rejects.toThrow(/missing or altered/);
  expect([readFileSync(out).equals(earlier), readdirSync(join(out, '..'))]).toEqual([true, ['p.leaflab']]);
});

it.each([1, 2, 3, 4])(
  'carries every project that a workspace of format %i holds',
  async (format) => {
    const [a, b] = [openSite('Ann', copyOf(shippedFile(`test/fixtures/format-${format}/workspace`))), openSite('Bo')];
    for (const { id: projectId } of await a.run('projects.list')) {
      const { out, images, runs, reports } = await a.run('project.export', {
        projectId,
        out: join(scratchFolder(), 'p'),
      });
      const merged = await b.take(out);
      expect(merged).toMatchObject({ images, runs, reports });
      if (runs > 0)
        expect((await bundleOf(b.workspace, merged.projectId)).manifest.sha256).toBe(
          (await bundleOf(a.workspace, projectId)).manifest.sha256,
        );
    }
    const cubes = 'SELECT * FROM cube_files ORDER BY picture, role';
    expect(b.column(cubes)).toEqual(a.column(cubes));
  },
  120_000,
);

it('brings a package of an earlier format up to date, as it does a workspace', async () => {
  const folder = copyOf(shippedFile('test/fixtures/format-2/workspace'));
  const database = new Database(join(folder, 'leaflab.db'));
  const rows = (table: string, condition: string) =>
    database.prepare(`SELECT * FROM ${table} WHERE ${condition}`).all();
  const own = { projects: 'id = 1', classes: 'project_id = 1', captures: 'project_id = 1', objects: 'project_id = 1' };
  const tables = Object.entries({ ...own, lots: 'true', operators: 'true', originals: 'true' });
  const file = await packed([
    { name: HEADING, content: '{"format":2}' },
    ...tables.flatMap(([table, condition]) =>
      rows(table, condition).map((row) => ({ name: `rows/${table}`, content: JSON.stringify([row]) })),
    ),
    ...rows('originals', 'true').map(({ hash }) => ({
      name: `originals/${hash}`,
      content: readFileSync(originalPath({ folder }, hash)),
    })),
  ]);
  const images = rows('captures', 'project_id = 1 AND deleted_at IS NULL').length;
  database.close();
  const site = openSite();
  expect(await site.take(saved(file))).toMatchObject({ images });
  expect(site.project().uid).toBe(openSite('Bo', folder).column('SELECT uid FROM projects WHERE id = 1')[0]);
});
