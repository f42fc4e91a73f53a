import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { PYTHON } from '../../scripts/python.ts';
import { projectSource } from '../../src/main/exchange/exporting/captureRows.ts';
import { exportSet } from '../../src/main/exchange/exporting/exportSet.ts';
import { FORMAT_NAMES, FORMATS } from '../../src/main/exchange/formats/registry.ts';
import {
  columnLengths,
  expandLengths,
  outlineOfColumns,
  outlineOfRows,
  rowLengths,
} from '../../src/main/exchange/formats/runLengths.ts';
import { addCapture } from '../../src/main/store/captures.ts';
import { readTable } from '../../src/main/tables/readTable.ts';
import { measure } from '../../src/main/vision/measure.ts';
import { regionOf } from '../../src/main/vision/outlines.ts';
import { regionOfMask } from '../../src/main/vision/region.ts';
import { ensureClass } from '../../src/main/workspace/classes.ts';
import { ensureLot } from '../../src/main/workspace/lots.ts';
import { storeOriginal } from '../../src/main/workspace/originals.ts';
import { createProject } from '../../src/main/workspace/projects.ts';
import { LabError } from '../../src/shared/errors.ts';
import { boundsOf, boxOutline } from '../../src/shared/geometry/outline.ts';
import { lacksPython } from '../support/needs.ts';
import { scratchFolder } from '../support/scratch.ts';
import { folderOf, openLab, picture, remarks, SIZE } from './lab.ts';

const CLASSES = ['茶梗', 'unused', 'no', '=<b>&"leaf"'];
const square = (x: number, y: number, side: number) => boxOutline({ x, y, width: side, height: side })[0][0];
const SHAPES = [
  ['茶梗', [[[2.25, 3.1, 20.6, 4.2, 11.3, 17.9]]]],
  ['no', [[square(24, 2, 14), square(28, 6, 4)]]],
  [CLASSES[3], [[square(2, 24, 6)], [square(12, 28, 8)]]],
  ['no', [[square(44, 20, 10)]]],
] as [string, number[][][]][];

async function labelledLab() {
  const lab = openLab();
  const { workspace } = lab;
  const projectId = createProject(workspace, { name: 'p', subject: 'many' }).id;
  const ids = CLASSES.map((name) => ensureClass(workspace, projectId, name));
  for (const [i, name] of ['../CON.png', '批次/a.png', '批次/A.PNG'].entries()) {
    const objects = SHAPES.map(([className, outline]) => ({
      origin: 'drawn' as const,
      outline,
      measurements: measure(regionOf(outline, SIZE)),
      label: { classId: ids[CLASSES.indexOf(className)], source: 'person' as const },
    }));
    const original = await storeOriginal(workspace, await picture(i));
    const lotId = ensureLot(workspace, `L${i}`);
    addCapture(workspace, {
      projectId,
      name,
      source: 'camera',
      original,
      objects,
      lotId,
      mmPerPixel: 0.5,
      attributes: { note: '=1+1' },
      ...SIZE,
    });
  }
  return lab;
}

const pixels = (outline) => [...regionOf(outline, SIZE).runs].join();
const boxPixels = (outline) => pixels(boxOutline(boundsOf(outline)));

describe.each(FORMAT_NAMES)('%s', async (format) => {
  const { holdsShapes, marks } = await FORMATS[format].load();
  const keepsOnlyBoxes = format === 'voc' || format === 'yolo-boxes';

  test('is recognised again, with its classes in order, lots, attributes and geometry', async () => {
    const lab = await labelledLab();
    const exported = await lab.export(format);
    expect(exported).toMatchObject({ images: holdsShapes ? 3 : 12, objects: 12, skipped: [] });
    const report = await lab.import(exported.out, { project: 'q', subject: holdsShapes ? undefined : 'whole' });
    expect(report).toMatchObject({
      format: format.replace('-boxes', ''),
      classes: { 茶梗: 3, no: 6, [CLASSES[3]]: 3 },
      skipped: [],
    });
    expect(lab.project('q').classes.map(({ name }) => name)).toEqual(CLASSES);
    const captures = lab.captures('q');
    expect(new Set(captures.map(({ lot, attributes }) => `${lot} ${attributes.note}`))).toEqual(
      new Set(['L0 =1+1', 'L1 =1+1', 'L2 =1+1']),
    );

    if (!holdsShapes) return expect(remarks(exported)).toContain('cut out');
    expect(remarks(exported).includes('bounding boxes')).toBe(keepsOnlyBoxes);
    const expected = SHAPES.map(([name, outline]) => name + (keepsOnlyBoxes ? boxPixels : pixels)(outline)).sort();
    for (const { objects } of captures)
      expect(objects.map(({ className, outline }) => className + pixels(outline)).sort()).toEqual(expected);
  });

  test('keeps unlabelled objects, or says that it cannot', async () => {
    const lab = await labelledLab();
    lab.workspace.run('UPDATE objects SET class_id = NULL WHERE id = 1');
    const { out, objects, skipped } = await lab.export(format);
    expect(objects + skipped.length).toBe(12);
    const { classes } = await lab.import(out, { project: 'q', subject: holdsShapes ? undefined : 'whole' });
    expect(classes).toEqual({ 茶梗: 2, no: 6, [CLASSES[3]]: 3 });
  });

  test('keeps the class of a whole picture, which it stores upright', async () => {
    const lab = openLab();
    const sideways = await sharp(await picture())
      .withMetadata({ orientation: 6 })
      .jpeg()
      .toBuffer();
    await lab.import(folderOf({ 'upper/1.jpg': sideways, 'lower/1.png': await picture() }), { subject: 'whole' });
    const exported = await lab.export(format);
    expect(remarks(exported)).toContain('saved upright');
    expect((await lab.import(exported.out, { project: 'q' })).classes).toEqual({ lower: 1, upper: 1 });
  });

  test('leaves nothing after a cancel', async () => {
    const lab = await labelledLab();
    const [cancel, out] = [new AbortController(), scratchFolder()];
    const context = { ...lab.context, signal: cancel.signal, report: ({ done }) => done === 2 && cancel.abort() };
    const source = projectSource(context.workspace, lab.project());
    await expect(exportSet(context, source, format, out)).rejects.toThrow(/abort/);
    expect(readdirSync(out)).toEqual([]);
  });

  if (!marks) return;

  test('answers a mangled file with a report or a message', async () => {
    const lab = await labelledLab();
    const { out } = await lab.export(format);
    const name = readdirSync(out, { recursive: true, encoding: 'utf8' }).find((file) =>
      /(CON_\.(txt|json|xml)|annotations\.\w+)$/.test(file),
    );
    const path = join(out, name ?? '');
    const tokens = readFileSync(path, 'utf8').split(/([-\d.]+|\w+)/);
    const edit = fc.tuple(
      fc.nat(tokens.length - 1),
      fc.constantFrom('', '-1', '0', '1e99', '999999', '0.5', 'null', '[]', '"', '__proto__'),
    );
    await fc.assert(
      fc.asyncProperty(fc.array(edit, { minLength: 1, maxLength: 2 }), async (edits) => {
        writeFileSync(path, Object.assign([...tokens], Object.fromEntries(edits)).join(''));
        const result = await lab.import(path, { project: 'p', table: false }).catch((error) => error);
        if (result instanceof Error) expect(result).toBeInstanceOf(LabError);
        expect(JSON.stringify(result)).not.toContain('Unexpected error');
      }),
      { seed: 3, numRuns: 50 },
    );
  });
});

test('an export never writes into a folder that holds something', async () => {
  const out = folderOf({ 'notes.txt': 'mine' });
  await expect((await labelledLab()).export('coco', out)).rejects.toThrow(/not empty/);
  expect(readdirSync(out)).toEqual(['notes.txt']);
});

test.each(['csv', 'xlsx'])('measurements as %s are in pixels and millimetres', async (kind) => {
  const { out, objects } = await (await labelledLab()).export(kind);
  const { columns, rows } = await readTable(out);
  expect([objects, rows.length]).toEqual([12, 12]);
  const row = Object.fromEntries(columns.map((name, i) => [name, rows[3].cells[i]]));
  expect(row).toMatchObject({ lot: 'L0', class: 'no', area_px2: '100', area_mm2: '25', length_mm: '5', note: '=1+1' });
});

describe('run lengths', () => {
  test('give any mask back, by rows and by columns', () =>
    fc.assert(
      fc.property(fc.array(fc.nat(1), { minLength: 35, maxLength: 35 }), (mask) => {
        const box = { x: 0, y: 0, width: 7, height: 5 };
        const region = regionOfMask(mask, box);
        expect(regionOf(outlineOfRows(rowLengths(region, box), box), box).runs).toEqual(region.runs);
        expect(regionOf(outlineOfColumns(columnLengths(region, box), box), box).runs).toEqual(region.runs);
      }),
      { seed: 1 },
    ));

  test.skipIf(lacksPython('pycocotools'))('agree with pycocotools, which reads our export', async () => {
    const { out } = await (await labelledLab()).export('coco');
    const script = `
import json, sys
from pycocotools import coco, mask
c = coco.COCO(sys.argv[1])
ring = c.annToMask(c.anns[2])
print(json.dumps([ring.ravel().tolist(), mask.encode(ring)['counts'].decode()]))`;
    const { stdout } = spawnSync(PYTHON, ['-c', script, join(out, 'annotations.json')], { encoding: 'utf8' });
    const [mask, packed] = JSON.parse(stdout.trim().split('\n').at(-1) ?? '');
    expect([...regionOfMask(mask, SIZE).runs].join()).toBe(pixels(SHAPES[1][1]));
    expect(pixels(outlineOfColumns(expandLengths(packed), SIZE))).toBe(pixels(SHAPES[1][1]));
  });
});
