import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { strFromU8, unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { FORMAT_NAMES } from '../../src/main/exchange/formats/registry.ts';
import { predict } from '../../src/main/models/predict.ts';
import { readTable } from '../../src/main/tables/readTable.ts';
import { writeTable } from '../../src/main/tables/writeTable.ts';
import { ensureLot } from '../../src/main/workspace/lots.ts';
import { getProject } from '../../src/main/workspace/projects.ts';
import { timedPath } from '../../src/renderer/i18n/format.ts';
import { UNWATCHED } from '../../src/shared/task.ts';
import { folderOf, picture } from '../exchange/lab.ts';
import { openBench, preset } from '../panel/bench.ts';
import { QUICK_RECIPE } from '../panel/trays.ts';
import { scratchFolder } from '../support/scratch.ts';

const NAMES = ['<script>alert(1)</script>', '=1+1', '../x', 'CON', '🍵', '__proto__'];

/** What Windows refuses in a path. */
const ILLEGAL = /[<>:"|?*]|(^|[/\\])con($|[./\\])/i;

/** A reader's view of a table that LeafLab wrote, once it is known to hold no formula. */
async function cellsOf(path: string) {
  const bytes = readFileSync(path);
  if (path.endsWith('.csv')) expect(String(bytes)).not.toMatch(/(^|,)"?=/m);
  else for (const part of Object.values(unzipSync(bytes))) expect(strFromU8(part)).not.toMatch(/<f[ >]|<script/);
  const { columns, rows } = await readTable(path, { sheet: path.endsWith('.csv') ? undefined : sheetOf(bytes) });
  return [...columns, ...rows.flatMap(({ cells }) => cells)];
}

const sheetOf = (bytes: Buffer) => /<sheet [^>]*name="(.*?)"/.exec(strFromU8(unzipSync(bytes)['xl/workbook.xml']))?.[1];

test('names stay text in every export, printout, bundle and push', async () => {
  const { workspace, run } = openBench();
  const root = scratchFolder();
  const out = (...path: string[]) => join(root, 'out', ...path);
  const rows = [...NAMES, ...NAMES].map((name, i) => [`${i}.png`, name, NAMES[i >> 1], name]);
  const pictures = await Promise.all(
    rows.map(async ([file], i) => [file, await picture(40 * (i % 6) + (i > 5 ? 1 : 0))]),
  );
  const photos = folderOf(Object.fromEntries(pictures));
  await writeTable(join(photos, 'labels.csv'), { columns: ['file', 'class', 'lot', '__proto__'], rows });
  const { projectId, classes } = await run('dataset.import', { paths: [photos], project: NAMES[0], subject: 'many' });
  expect(Object.keys(classes)).toEqual(NAMES);

  for (const format of FORMAT_NAMES) {
    await run('dataset.export', { projectId, format, out: out(format) });
    const again = await run('dataset.import', { paths: [out(format)], project: format });
    expect(Object.keys(again.classes), format).toEqual(NAMES);
  }
  for (const format of ['csv', 'xlsx'] as const) {
    const table = await run('dataset.export', { projectId, format, out: out(format) });
    expect(await cellsOf(table.out)).toEqual(expect.arrayContaining(NAMES));
  }

  const lotIds = NAMES.map((code) => ensureLot(workspace, code));
  const schemeId = await run('schemes.confirm', { scheme: preset('biluochun') });
  const tastingId = await run('tastings.begin', { name: NAMES[0], schemeId, lotIds, tasters: NAMES });
  for (const { id, sample, taster, values } of (await run('tastings.scores', { tastingId })).servings) {
    for (const attribute of values.keys())
      await run('tastings.setScore', { tastingId, cupId: id, attribute, value: 70 + 4 * sample + (taster % 2) });
  }
  await run('tastings.close', { tastingId });
  for (const layout of ['rows', 'columns', 'results'] as const) {
    for (const name of [`${layout}.csv`, `${layout}.xlsx`]) {
      await run('tastings.export', { tastingId, layout, path: out(name) });
      expect(await cellsOf(out(name)), name).toEqual(expect.arrayContaining(NAMES));
    }
  }
  await run('tastings.import', { path: out('rows.xlsx'), name: '__proto__' });

  const pages = await Promise.all([
    ...(['labels', 'serving', 'passes'] as const).map((page) =>
      run('tastings.print', { tastingId, page, language: 'en' }),
    ),
    run('lots.labels', { ids: lotIds, language: 'en' }),
  ]);
  for (const { body } of pages) {
    expect(body).toContain('&lt;script&gt;');
    expect(body).not.toContain('<script');
  }

  await run('training.train', { projectId, ...QUICK_RECIPE });
  await run('bundle.export', { projectId, out: out('bundle') });
  const verdicts = await predict(out('bundle'), [photos], undefined, UNWATCHED);
  expect(new Set(verdicts.map((verdict) => verdict.class))).toEqual(new Set(NAMES));

  const bins = NAMES.map((name, bin) => ({ class: name, bin }));
  for (const [i, name] of NAMES.entries()) {
    await run('projects.update', { ...getProject(workspace, projectId), projectId, name });
    await run('sorters.save', { name, address: out(`sorter ${i}`), bins });
    expect(await run('line.push', { projectId, to: [name] })).toMatchObject([{ state: 'delivered', version: 1 }]);
    const [model] = readdirSync(out(`sorter ${i}`));
    const manifest = JSON.parse(readFileSync(out(`sorter ${i}`, model, '1', 'manifest.json'), 'utf8'));
    expect(manifest).toMatchObject({ project: name, classes: NAMES.map((name) => ({ name })) });
  }

  expect(readdirSync(root)).toEqual(['out']);
  expect(readdirSync(out())).not.toContain('x');
  expect(readdirSync(root, { recursive: true, encoding: 'utf8' }).filter((path) => ILLEGAL.test(path))).toEqual([]);
});

test('an export is named within 255 bytes, also in a folder that was pasted in quotes', () => {
  const [folder, name] = timedPath(' "D:\\茶" ', '叶'.repeat(200)).split('/');
  expect(folder).toBe('D:\\茶');
  expect(Buffer.byteLength(`${name}.leaflab.${crypto.randomUUID()}.partial`)).toBeLessThan(256);
});
