import { execFileSync } from 'node:child_process';
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { strFromU8, unzipSync } from 'fflate';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { markedPicture } from '../../src/main/inspection/report/pictures.ts';
import { parseWorkbook } from '../../src/main/tables/workbook.ts';
import { backUp } from '../../src/main/upkeep/backup.ts';
import { emptyBin } from '../../src/main/upkeep/bin.ts';
import { restore } from '../../src/main/upkeep/restore.ts';
import { Workspace } from '../../src/main/workspace/workspace.ts';
import { boxOutline } from '../../src/shared/geometry/outline.ts';
import { UNWATCHED } from '../../src/shared/task.ts';
import { openBench } from '../panel/bench.ts';
import { inspectedWorkspace } from '../support/inspected.ts';
import { leaflab } from '../support/leaflab.ts';
import { lacksProgram } from '../support/needs.ts';
import { scratchFolder } from '../support/scratch.ts';
import { stockedWorkspace } from '../support/stock.ts';

const inspected = await inspectedWorkspace();
const year = new Date().getFullYear();
const order = { projectId: inspected.projectId, lotId: 1, lab: '北方实验室', inspector: 'Wang', reviewer: 'Li' };

function openCopy() {
  const folder = scratchFolder();
  cpSync(inspected.folder, folder, { recursive: true });
  return { folder, ...openBench(new Workspace(folder)) };
}

test('orders at the same moment take one number, and a change needs a reason', async () => {
  const { run } = openCopy();
  const issued = await Promise.all([run('reports.issue', order), run('reports.issue', order)]);
  expect(issued).toMatchObject(Array(2).fill({ number: `${year}-0001`, revision: 1, verdict: 'accept' }));
  await expect(run('reports.issue', { ...order, reviewer: 'Zhao' })).rejects.toThrow(/give a reason/);
  await expect(run('reports.issue', { ...order, reason: 'none' })).rejects.toThrow(/already says/);

  const correction = {
    ...order,
    reviewer: 'Zhao',
    reason: 'wrong reviewer',
    seen: { revision: 1, verdict: 'accept' },
  } as const;
  for (const _ of [1, 2])
    expect(await run('reports.issue', correction)).toMatchObject({ number: `${year}-0001`, revision: 2 });
  await expect(run('reports.issue', { ...correction, reviewer: 'Sun' })).rejects.toThrow(/changed meanwhile/);
  expect((await run('reports.get', { id: 1, revision: 1 })).entries.reviewer).toBe('Li');
  expect(await run('trends.get', { projectId: order.projectId, figure: 'L' })).toMatchObject({ reports: 1 });

  await expect(run('reports.issue', { ...order, lotId: 3 })).rejects.toThrow(/Inspect it first/);
  await run('inspection.run', { projectId: order.projectId, lot: 'SIM-3', specification: 'Top' });
  expect(await run('lots.results', { lotIds: [1, 2, 3] })).toMatchObject([
    { lotId: 1, verdict: 'accept', number: `${year}-0001` },
    { lotId: 3, verdict: 'reject', number: null },
  ]);
  expect(await run('reports.issue', { ...order, lotId: 3 })).toMatchObject({
    number: `${year}-0002`,
    verdict: 'reject',
  });
});

test('a number is not given again after a restore, or a second one, took its report back', async () => {
  const [folder, backup] = [scratchFolder(), scratchFolder()];
  await backUp(inspected.folder, backup, UNWATCHED);
  await restore(folder, backup, UNWATCHED);
  for (const serial of ['0001', '0002']) {
    const workspace = new Workspace(folder);
    expect(await openBench(workspace).run('reports.issue', order)).toMatchObject({ number: `${year}-${serial}` });
    workspace.close();
    for (const _ of [1, 2]) await restore(folder, backup, UNWATCHED);
  }
});

test('a report is the same, byte for byte, after all that it was made from is renamed and deleted', async () => {
  const { run, workspace, folder } = openCopy();
  const render = (bench, revision = 1) =>
    Promise.all(
      ['page', 'pdf'].map(async (as) =>
        Buffer.from((await bench('reports.render', { id: 1, revision, as, language: 'zh' })).body).toString('base64'),
      ),
    );
  await run('lots.save', { id: 1, code: 'SIM-1', supplier: 'Vale' });
  await run('reports.issue', order);
  const before = await render(run);

  await run('lots.save', { id: 1, code: 'renamed', variety: 'other' });
  await run('suppliers.rename', { supplier: 'Vale', name: 'Hill' });
  workspace.run(`UPDATE classes SET name = name || '!'`);
  await run('projects.delete', { projectId: order.projectId });
  workspace.close();
  expect((await emptyBin(folder, UNWATCHED)).files).toBeGreaterThan(11);

  const after = openBench(new Workspace(folder));
  expect(await render(after.run)).toEqual(before);
  await expect(after.run('lots.delete', { id: 1 })).rejects.toThrow(/report/);
  await after.run('reports.issue', { ...order, reason: 'new code', keepResults: true });
  const corrected = await after.run('reports.get', { id: 1 });
  expect(corrected).toMatchObject({
    lot: 'renamed',
    supplier: 'Hill',
    findings: { verdict: 'accept', pictures: { length: 3 } },
  });
  expect(await render(after.run)).toEqual(before);
});

test.skipIf(lacksProgram('pdftotext'))(
  'people’s words stay words on the page, in the PDF and in the workbook',
  async () => {
    const { run, folder } = openCopy();
    const words = ['<script>x</script>', '=1+1', 'Çaykur Doğuş', '王堃喆'];
    const fields = [
      { name: 'constructor', value: words[1] },
      { name: 'long', value: '龘'.repeat(2000) },
    ];
    await run('lots.save', { id: 1, code: words[0], supplier: words[2], fields });
    const { number } = await leaflab(
      'reports',
      'issue',
      '-w',
      folder,
      '-p',
      'Trays',
      '--lot',
      words[0],
      '--lab',
      'L',
      '--inspector',
      words[3],
    );
    const [pdf, xlsx] = [join(folder, 'a.pdf'), join(folder, 'a.xlsx')];
    await Promise.all(
      [pdf, xlsx].map((out) => leaflab('reports', 'save', number, '-w', folder, '--out', out, '--language', 'zh')),
    );

    const wanted = [...words, '检验报告', '模拟数据，非真实批次', 'Q/SIM 1', '合格'];
    const printed = execFileSync('pdftotext', ['-raw', pdf, '-'], { encoding: 'utf8' });
    for (const word of wanted) expect(printed).toContain(word);
    expect(printed.match(/龘/g)).toHaveLength(2000);
    const [sheet] = await parseWorkbook(readFileSync(xlsx));
    expect(sheet.rows.flatMap(({ cells }) => cells)).toEqual(expect.arrayContaining(wanted));
    const parts = unzipSync(readFileSync(xlsx));
    expect(strFromU8(parts['xl/worksheets/sheet1.xml'])).not.toContain('<f>');
    expect(Object.keys(parts).filter((part) => /media\/./.test(part))).toHaveLength(3);
    const { body } = await run('reports.render', { id: 1, as: 'page', language: 'en' });
    expect(body).toContain('&lt;script&gt;');
    expect(body).not.toContain('<script');
  },
);

test('a lot that was only tasted gets a report, and one with no result gets none', async () => {
  const { run, begin } = openBench();
  const { tastingId, lotIds, scoreAll } = await begin();
  const tasted = { ...order, projectId: null, lotId: lotIds[0] };
  await scoreAll([91, 80]);
  await expect(run('reports.issue', tasted)).rejects.toThrow(/no panel result/);
  await run('tastings.close', { tastingId });
  expect(await run('reports.issue', tasted)).toMatchObject({ number: `${year}-0001`, verdict: null });
  const { body } = await run('reports.render', { id: 1, as: 'page', language: 'en' });
  expect(body).toMatch(/Not judged.*Total<\/td><td>91\.00.*Spring/s);
  expect(body).not.toContain('SIMULATED');
});

test('a piece is outlined where it lies, in the colour of its overrule', async () => {
  const { workspace, hashes } = await stockedWorkspace(1);
  // The stored picture is a sixtieth of this size, as a shrunk photograph is.
  const mark = (x, overrule) => ({
    outline: boxOutline({ x, y: -100, width: 5000, height: 5000 }),
    classId: 1,
    overrule,
  });
  const classes = [
    { id: 1, name: 'a', colour: '#ff0000' },
    { id: 2, name: 'b', colour: '#0000ff' },
  ];
  const portion = {
    hash: hashes[0],
    width: 1920,
    height: 1440,
    doubts: [],
    marks: [mark(270, null), mark(1470, { classId: 2 })],
    parts: [],
  };
  const { bytes } = await markedPicture(workspace, portion, classes);
  workspace.close();
  const pixels = await sharp(bytes).raw().toBuffer();
  const row = (channel) => Array.from({ length: 32 }, (_, x) => pixels[3 * (12 * 32 + x) + channel]);
  expect([0, 2].map((channel) => row(channel).indexOf(Math.max(...row(channel))))).toEqual([4, 24]);
});
