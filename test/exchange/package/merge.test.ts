import { existsSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { carriedColumns } from '../../../src/main/exchange/package/rule.ts';
import { CARRIED, STAYING } from '../../../src/main/exchange/package/tables.ts';
import { Random } from '../../../src/main/learn/random.ts';
import { addObject } from '../../../src/main/store/objects.ts';
import { emptyBin } from '../../../src/main/upkeep/bin.ts';
import { addField } from '../../../src/main/workspace/fields.ts';
import { originalPath } from '../../../src/main/workspace/originals.ts';
import { ensurePartClass } from '../../../src/main/workspace/partClasses.ts';
import { now } from '../../../src/main/workspace/workspace.ts';
import { boxOutline } from '../../../src/shared/geometry/outline.ts';
import { UNWATCHED } from '../../../src/shared/task.ts';
import { folderOf, picture, remarks } from '../lab.ts';
import { openSite, type Site } from './site.ts';

/** Simulated trays of three pieces each, all in the class leaf and the lot L1. */
async function stock(site: Site, shades = [0, 1], folder = '') {
  const names = shades.map((shade) => `${folder}${shade}.png`);
  const files = await Promise.all(shades.map(async (shade, at) => [names[at], await picture(shade, 3)]));
  const table = `file,class,lot\n${names.map((name) => `${name},leaf,L1\n`).join('')}`;
  const paths = [folderOf({ ...Object.fromEntries(files), 'labels.csv': table })];
  await site.run('dataset.import', { paths, project: site.project()?.name ?? 'p', subject: 'many' });
  for (const name of ['stalk', 'dust']) if (!site.classId(name)) await site.run('classes.add', { name });
}

const PIECES = `FROM objects o JOIN captures p ON p.id = capture_id LEFT JOIN classes c ON c.id = o.class_id
  LEFT JOIN operators ON operators.id = labelled_by WHERE o.deleted_at IS NULL AND p.deleted_at IS NULL
  ORDER BY substr(p.name, -5), measurements ->> 'x'`;
const piece = (site: Site, at: number) => Number(site.column(`SELECT o.id ${PIECES}`)[at]);
const labels = (site: Site) => site.column(`SELECT c.name ${PIECES}`);
const authors = (site: Site) => site.column(`SELECT operators.name ${PIECES}`);
const label = (site: Site, at: number, name: string) =>
  site.run('objects.label', { ids: [piece(site, at)], classId: site.classId(name) });
const waiting = async (site: Site) => (await site.run('conflicts.list')).conflicts;
const settle = (site: Site, keep: string) => site.run('conflicts.settle', { first: 1, last: 1e6, keep });

/** As reshaping does: the first piece gives way to a box one pixel wider. */
function reshape({ workspace }: Site, id: number) {
  const old = workspace.get<Record<string, never>>('SELECT * FROM objects WHERE id = ?', id) ?? {};
  workspace.run('UPDATE objects SET deleted_at = ? WHERE id = ?', now(), id);
  addObject(
    workspace,
    { id: old.capture_id, projectId: old.project_id },
    {
      origin: 'drawn',
      outline: boxOutline({ x: 6, y: 15, width: 11, height: 10 }),
      measurements: JSON.parse(old.measurements),
      label: { classId: old.class_id, source: 'person' },
    },
  );
}

async function twoSites() {
  const [a, b] = [openSite('Ann'), openSite('Bo')];
  await stock(a);
  // Its ids then differ from the first's.
  await b.run('projects.create', { name: 'z', template: 'tea-grade' });
  await b.take(a);
  return [a, b];
}

it('names every table and column of the schema as carried or as staying', () => {
  const { column } = openSite();
  const staying = Object.values(STAYING).flatMap((names) => names.split(/\s+/));
  const tables = column("SELECT name FROM pragma_table_list WHERE type = 'table' AND name NOT LIKE 'sqlite%'");
  expect([...Object.keys(CARRIED), ...staying, 'travelled'].sort()).toEqual(tables.sort());
  for (const [table, rule] of Object.entries(CARRIED)) {
    const named = [...carriedColumns(rule), ...Object.keys(rule.stays ?? {})];
    expect(named.sort(), table).toEqual(column('SELECT name FROM pragma_table_info(?)', table).sort());
    const referred = column('SELECT "table" FROM pragma_foreign_key_list(?)', table);
    expect(Object.keys(CARRIED), table).toEqual(expect.arrayContaining(referred));
  }
});

describe('a package', () => {
  it('adds nothing the second time, nor to the workspace that wrote it', async () => {
    const [a, b] = await twoSites();
    expect(labels(b)).toEqual(Array(6).fill('leaf'));
    expect(authors(b)).toEqual(Array(6).fill('Ann'));
    expect(await b.run('operators.list')).toMatchObject([
      { name: 'Ann', role: 'taster', removed: true },
      { name: 'Bo' },
    ]);
    const file = await a.pack();
    for (const site of [a, b]) {
      const before = site.dump();
      expect(await site.take(file)).toMatchObject({ changes: [], conflicts: 0, notes: [] });
      expect(site.dump()).toEqual(before);
    }
  });

  it('carries each side’s new work there and back, through renames', async () => {
    const [a, b] = await twoSites();
    const old = await a.pack();
    await b.run('classes.rename', { classId: b.classId('leaf'), name: 'blade' });
    await b.run('projects.update', { name: 'q', ordered: false });
    await b.run('classes.update', { classId: b.classId('stalk'), eject: true });
    await label(b, 0, 'stalk');
    a.workspace.run("UPDATE lots SET code = 'L2', variety = 'Longjing'");
    await stock(a, [2]);
    await label(a, 1, 'dust');

    for (const [to, from] of [
      [a, b],
      [b, a],
    ])
      expect(await to.take(from)).toMatchObject({ conflicts: 0, notes: [] });
    expect((await b.take(old)).changes).toEqual([]);
    for (const site of [a, b]) {
      expect(site.project()).toMatchObject({ name: 'q', classes: [{}, { name: 'stalk', eject: true }, {}] });
      expect(labels(site)).toEqual(['stalk', 'dust', ...Array(7).fill('blade')]);
      expect(authors(site).slice(0, 2)).toEqual(['Bo', 'Ann']);
      expect(site.column('SELECT code, variety FROM lots ORDER BY code')).toEqual(['L1 ', 'L2 Longjing']);
    }
    // Back to a value that both have seen before.
    await a.run('classes.update', { classId: a.classId('stalk'), eject: false });
    await b.take(a);
    expect(b.project().classes[1].eject).toBe(false);
  });

  it('sends a conflict to Review once, on both sides, and passes the choice on', async () => {
    const [a, b] = await twoSites();
    await label(a, 0, 'stalk');
    await label(b, 0, 'dust');
    expect([(await b.take(a)).conflicts, (await b.take(a)).conflicts, (await a.take(b)).conflicts]).toEqual([1, 0, 1]);
    expect([labels(a)[0], labels(b)[0]]).toEqual(['stalk', 'dust']);
    expect(await waiting(b)).toMatchObject([
      { ours: { value: 'dust', by: 'Bo' }, theirs: { value: 'stalk', by: 'Ann' } },
    ]);

    await settle(b, 'ours');
    expect((await b.take(a)).conflicts).toBe(0);
    await a.take(b);
    expect([labels(a)[0], authors(a)[0], await waiting(a), await waiting(b)]).toEqual(['dust', 'Bo', [], []]);
  });

  it('recognises pictures and pieces that each side imported for itself', async () => {
    const [a, b] = [openSite('Ann'), openSite('Bo')];
    await stock(a, [0, 1, 2]);
    await stock(b, [0, 1], 'day 1/');
    reshape(a, piece(a, 0));
    await label(a, 1, 'stalk');
    expect(await b.take(a)).toMatchObject({ images: 1, conflicts: 1 });
    expect(labels(b)).toEqual(Array(9).fill('leaf'));
    await settle(b, 'theirs');
    expect([labels(b)[1], authors(b)[1]]).toEqual(['stalk', 'Ann']);
    expect(await a.take(b)).toMatchObject({ images: 0, objects: 0, conflicts: 0 });
    expect(labels(a)).toEqual(labels(b));
  });

  it('makes no twin of a piece that one side reshaped while the other relabelled it', async () => {
    const [a, b] = await twoSites();
    reshape(a, piece(a, 0));
    await label(b, 0, 'stalk');
    expect([(await b.take(a)).conflicts, (await a.take(b)).conflicts]).toEqual([1, 1]);
    expect([labels(a).length, labels(b).length, labels(b)[0]]).toEqual([6, 6, 'stalk']);
  });

  it('does not bring back what was deleted here', async () => {
    const [a, b] = await twoSites();
    const [hash] = b.column("SELECT hash FROM captures WHERE name = '1.png'");
    b.workspace.run("UPDATE objects SET deleted_at = 'then', dismissed_at = 'then' WHERE id = ?", piece(b, 0));
    b.workspace.run("UPDATE captures SET deleted_at = 'then' WHERE name = '1.png'");
    await label(b, 0, 'dust');
    await b.run('classes.merge', { classId: b.classId('dust'), intoId: b.classId('stalk') });
    await label(a, 2, 'dust');
    expect(remarks(await b.take(a))).toContain('Left in the bin');
    expect([labels(b), b.classId('dust')]).toEqual([['stalk', 'stalk'], undefined]);

    b.workspace.close();
    await emptyBin(b.workspace.folder, UNWATCHED);
    const later = openSite('Cy', b.workspace.folder);
    expect(await later.take(a)).toMatchObject({ changes: [], notes: [{ count: 1 }] });
    expect(existsSync(originalPath(later.workspace, hash))).toBe(false);
    await a.take(later);
    expect([labels(a), a.classId('dust')]).toEqual([['stalk', 'stalk'], undefined]);
  });

  it('carries an overrule that has the id of one that went with the bin', async () => {
    const [a, b] = await twoSites();
    const overrule = ({ workspace }: Site, captureId: number) =>
      workspace.insert('overrules', { captureId, x: captureId, y: 1, classId: 1, madeAt: now() });
    const id = overrule(a, 1);
    await b.take(a);
    await a.run('captures.delete', { ids: [1] });
    a.workspace.close();
    await emptyBin(a.workspace.folder, UNWATCHED);
    const later = openSite('Cy', a.workspace.folder);
    expect(overrule(later, 2)).toBe(id);
    await b.take(later);
    expect(b.column('SELECT x FROM overrules')).toEqual(['1', '2']);
  });

  it('puts in the bin the picture that they retook, once, and brings it back when they do', async () => {
    const [a, b] = await twoSites();
    const portions = (site: Site) => site.column('SELECT name FROM captures WHERE deleted_at IS NULL ORDER BY name');
    const first = (site: Site) => ({ ids: site.column("SELECT id FROM captures WHERE name = '1.png'").map(Number) });
    const before = await a.pack();
    await a.run('captures.delete', first(a));
    await stock(a, [2]);
    const retaken = await a.pack();
    expect(remarks(await b.take(retaken))).toContain('put in the bin');
    await b.take(before);
    expect(portions(b)).toEqual(['0.png', '2.png']);

    await b.run('captures.restore', first(b));
    expect(await b.take(retaken)).toMatchObject({ changes: [] });
    await a.take(b);
    await a.take(retaken);
    for (const site of [a, b]) expect(portions(site)).toEqual(['0.png', '1.png', '2.png']);
  });

  it('carries fields and parts, and the limits that name them', async () => {
    const [a, b] = [openSite('Ann'), openSite('Bo')];
    await stock(a);
    await b.run('projects.create', { name: 'z', template: 'gb-2635' });
    ensurePartClass(b.workspace, 1, 'other');
    const field = addField(a.workspace, 1, {
      name: 'ripeness',
      kind: 'choice',
      values: [{ name: 'ripe' }, { name: 'green' }],
    });
    const part = ensurePartClass(a.workspace, 1, 'spot');
    a.workspace.insert('parts', {
      captureId: 1,
      partClassId: part,
      outline: boxOutline({ x: 7, y: 16, width: 3, height: 3 }),
    });
    const give = (site: Site, value: number) => {
      const [{ id: fieldId, classes }] = site.project().fields;
      return site.run('objects.label', { ids: [piece(site, 0)], fieldId, classId: classes[value].id });
    };
    const values = [a.project().fields[0].classes[1].id];
    await a.run('specifications.save', {
      name: 'S',
      limits: [
        { of: 'field', field, values, max: 0.1 },
        { of: 'part', part, max: 0.1 },
      ],
    });
    await b.take(a);
    const { fields, partClasses } = b.project();
    expect((await b.run('specifications.list'))[0].limits).toMatchObject([
      { field: fields[0].id, values: [fields[0].classes[1].id] },
      { part: partClasses[0].id },
    ]);
    expect(b.column('SELECT part_class_id FROM parts')).toEqual([String(partClasses[0].id)]);

    await give(a, 0);
    await give(b, 1);
    expect((await b.take(a)).conflicts).toBe(1);
    expect(await waiting(b)).toMatchObject([
      { field: 'ripeness', ours: { value: 'green' }, theirs: { value: 'ripe' } },
    ]);
    await b.run('classes.delete', { classId: fields[0].classes[0].id });
    await expect(settle(b, 'theirs')).rejects.toThrow(/class/);
    await b.run('history.undo');
    await settle(b, 'theirs');
    expect(b.column('SELECT name FROM field_labels JOIN classes ON classes.id = class_id')).toEqual(['ripe']);
  });

  it('keeps apart a new class or lot that took the name of a renamed one', async () => {
    const [a, b] = await twoSites();
    await a.run('classes.add', { name: 'bud' });
    await b.run('classes.rename', { classId: b.classId('dust'), name: 'bud' });
    await b.take(a);
    expect(b.project().classes.map(({ name }) => name)).toEqual(['leaf', 'stalk', 'bud', 'bud (2)']);
  });

  it('leaves both sides alike, whatever each labels and whenever they exchange', async () => {
    const sites = await twoSites();
    const random = new Random(1);
    const below = (count: number) => Math.floor(random.between(0, count));
    for (const keep of ['ours', 'theirs', 'ours']) {
      for (let step = 0; step < 12; step++) {
        const [side, at] = [below(2), below(4)];
        if (at === 3) await sites[side].take(sites[1 - side]);
        else await label(sites[side], at, ['leaf', 'stalk', 'dust'][below(3)]);
      }
      await sites[0].take(sites[1]);
      await settle(sites[0], keep);
      await sites[1].take(sites[0]);
      expect([labels(sites[1]), await waiting(sites[1])]).toEqual([labels(sites[0]), []]);
    }
  });
});
