import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import writeXlsx from 'write-excel-file/node';
import { inferField } from '../../src/main/exchange/importing/fieldKinds.ts';
import { scratchFolder } from '../support/scratch.ts';
import { folderOf, openLab, picture, remarks, SIZE } from './lab.ts';

const valuesIn = (lab, name?) => lab.captures(name).flatMap(({ objects }) => objects.map(({ values }) => values));
const fieldsIn = (lab, name?) =>
  lab
    .project(name)
    .fields.map((field) => [field.name, field.kind, ...field.classes.flatMap((value) => value.name || [])].join());

async function tabled(table) {
  return folderOf({
    'a.png': await picture(0),
    'b.png': await picture(1),
    'c.png': await picture(2),
    'labels.csv': table,
  });
}

test.each([
  ['2|0|10|２|1.0||N/A', 'ordered 0,1,2,10'],
  ['1|无|2|1', 'ordered 无,1,2'],
  ['1|2|3+|1', 'ordered 1,2,3+'],
  ['35|41|35|无', 'number '],
  ['1,5|2|2', 'number '],
  ['5%|5 %|10％', 'number '],
  ['High|low|medium|LOW|none', 'ordered none,low,medium,High'],
  ['欠熟|成熟|尚熟', 'ordered 成熟,尚熟,欠熟'],
  ['10级|2级|1 级', 'ordered 1 级,2级,10级'],
  ['red|green|Red|-', 'choice red,green'],
])('%s makes the field %s', (cells, expected) => {
  const { kind, values } = inferField('x', cells.split('|'));
  expect(`${kind} ${values.map(({ name }) => name)}`).toBe(expected);
});

test('a table fills fields, also of pictures that are here already, and overwrites nothing', async () => {
  const lab = openLab();
  const folder = await tabled('file;Severity;长度;note\na.png;3;35,5 cm;x\nb.png;1;;y\nc.png;3;41cm;z\n');
  await lab.import(folder, { subject: 'whole' });
  const report = await lab.import(folder, { fields: ['severity', '长度'] });
  expect(report.fields).toEqual([
    { name: 'Severity', kind: 'ordered', count: 3 },
    { name: '长度', kind: 'number', count: 2 },
  ]);
  expect(lab.project().fields[0].classes.map(({ key }) => key)).toEqual(['1', '3']);

  folderOf(
    { 'd.png': await picture(3), 'labels.csv': 'file,severity,长度\na.png,1,35.5\nb.png,1,7\nd.png,2,\n' },
    folder,
  );
  expect(remarks(await lab.import(folder))).toContain('already has another');
  expect(fieldsIn(lab)).toEqual(['Severity,ordered,1,2,3', '长度,number']);
  const rows = readFileSync((await lab.export('csv')).out, 'utf8')
    .trim()
    .split(/\r?\n/);
  expect(rows.map((row) => row.split(',').slice(4, 6).join())).toEqual([
    'Severity,长度',
    '3,35.5',
    '1,7',
    '3,41',
    '2,',
  ]);
  await lab.import((await lab.export('cvat')).out, {
    project: 'again',
    subject: 'whole',
    fields: ['Severity', '长度'],
  });
  expect(valuesIn(lab, 'again')).toEqual(valuesIn(lab));
});

test.each([
  ['a.png,12\nb.png,1O\nc.png,14', 'size', 'Line 3: "1O" under "size" is not a number'],
  ['a.png,12 cm\nb.png,130 mm', 'size', 'Line 3: "size" is in mm here'],
  ['a.png,red\nb.png,#REF!', 'size', 'Line 3: a formula gave'],
  ['a.png,12', 'sise', 'Choose from: size'],
])('a faulty column imports nothing: %j', async (rows, name, message) => {
  const lab = openLab();
  await expect(lab.import(await tabled(`file,size\n${rows}\n`), { fields: [name] })).rejects.toThrow(message);
  expect(() => lab.project()).toThrow();
});

test.each(['coco', 'cvat', 'labelme'])(
  'attributes come in as fields, and go out and back through %s',
  async (format) => {
    const lab = openLab();
    const shape = (x, attributes) => ({ image_id: 1, category_id: 1, bbox: [x, 15, 10, 10], attributes });
    const folder = folderOf({
      'a.png': await picture(0, 3),
      'coco.json': {
        images: [{ id: 1, file_name: 'a.png', ...SIZE }],
        categories: [{ id: 1, name: 'leaf' }],
        annotations: [
          shape(6, { occluded: false, rotation: 0, oil: '少', mass: 1.25, torn: false, tint: 'a<b & "c"' }),
          shape(24, { occluded: true, oil: '多', mass: -3, torn: false }),
          shape(42, undefined),
        ],
      },
    });
    await lab.import(folder);
    await lab.import((await lab.export(format)).out, { project: 'again' });
    for (const name of ['p', 'again']) {
      expect(fieldsIn(lab, name)).toEqual(['oil,ordered,多,少', 'mass,number', 'tint,choice,a<b & "c"']);
      expect(valuesIn(lab, name)).toEqual([
        { oil: '少', mass: '1.25', tint: 'a<b & "c"' },
        { oil: '多', mass: '-3' },
        {},
      ]);
    }
  },
);

test('imported tobacco grades come in the order of the standard', async () => {
  const lab = openLab();
  const names = ['S1', 'GY1', 'b2f', 'other', 'X2V', 'Ｃ３Ｆ', 'C3L', 'X1L'];
  const files = await Promise.all(names.map(async (name, at) => [`${name}/${at}.png`, await picture(at)]));
  await lab.import(folderOf(Object.fromEntries(files)), { subject: 'whole' });
  expect(lab.project().classes.map(({ name }) => name)).toEqual([
    'X1L',
    'C3L',
    'Ｃ３Ｆ',
    'b2f',
    'S1',
    'X2V',
    'GY1',
    'other',
  ]);
});

test('a number keeps the digits that a workbook’s format hides', async () => {
  const lab = openLab();
  const folder = await tabled('');
  const table = join(scratchFolder(), 'fields.xlsx');
  const row = (file, damage, width) => [file, { value: damage, format: '0%' }, { value: width, format: '0' }];
  await writeXlsx([
    ['file', 'damage', 'width'],
    row('a.png', 0.125, 2.3),
    row('b.png', 0.07, 2.4),
    row('c.png', 1, 3),
  ]).toFile(table);
  await lab.import(folder, { subject: 'whole', table, fields: ['damage', 'width'] });
  expect(fieldsIn(lab)).toEqual(['damage,number', 'width,number']);
  expect(valuesIn(lab)).toEqual([
    { damage: '12.5', width: '2.3' },
    { damage: '7', width: '2.4' },
    { damage: '100', width: '3' },
  ]);
});
