import { readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { importSet } from '../../src/main/exchange/importing/importSet.ts';
import { listProjects } from '../../src/main/workspace/projects.ts';
import { boundsOf } from '../../src/shared/geometry/outline.ts';
import { leaflab } from '../support/leaflab.ts';
import { scratchFolder } from '../support/scratch.ts';
import { folderOf, openLab, picture, reasons, remarks } from './lab.ts';

const [A, B, C] = await Promise.all([picture(1), picture(2), picture(3)]);

describe('class folders', () => {
  test('the command line reports pictures, objects, classes and bad files', async () => {
    const folder = folderOf({
      '叶片/一.png': A,
      '叶片/2.PNG': B,
      '茶梗/1.png': C,
      '茶梗/cut.png': C.subarray(0, 90),
      '茶梗/._1.png': 'x',
    });
    expect(await leaflab('import', folder, '-w', join(scratchFolder(), '新'), '-p', '茶')).toMatchObject({
      images: 3,
      objects: 3,
      subject: 'single',
      classes: { 叶片: 2, 茶梗: 1 },
      skipped: [{ file: '茶梗/cut.png', reason: expect.stringContaining('damaged') }],
    });
  });

  test('the subject is judged, and a whole picture counts no object', async () => {
    const lab = openLab();
    const folder = folderOf({ 'a/1.png': await picture(1, 3) });
    expect(await lab.import(folder)).toMatchObject({ subject: 'many', objects: 3 });
    expect(await lab.import(folder, { project: 'w', subject: 'whole' })).toMatchObject({
      objects: 0,
      classes: { a: 1 },
    });
    await expect(lab.import(folder, { subject: 'whole' })).rejects.toThrow(/has the subject "many"/);
  });

  test.each([
    [['set/train/a/1.png', 'set/val/b/2.png'], { a: 1, b: 1 }],
    [['a/day 1/1.png', 'test/2.png'], { a: 1, test: 1 }],
    [['seg_train/seg_train/a/1.png', 'seg_test/b/2.png'], { a: 1, b: 1 }],
    [['train/train/a/1.png', 'eval/b/2.png'], { a: 1, b: 1 }],
    [['day1/a/1.png', 'day2/b/2.png'], { a: 1, b: 1 }],
    [['day1/1.png', 'day2/2.png'], { day1: 1, day2: 1 }],
    [['images/1.png', '2.png'], {}],
    [['__proto__/1.png', '2.png'], { ['__proto__']: 1 }],
  ])('%j gives the classes %j', async ([first, second], classes) => {
    expect((await openLab().import(folderOf({ [first]: A, [second]: B }))).classes).toEqual(classes);
  });

  test('the same bytes add nothing under the same name, and a twin under another', async () => {
    const lab = openLab();
    await lab.import(folderOf({ 'a/1.png': A }));
    const again = await lab.import(folderOf({ 'a/1.png': A, 'a/copy.png': A }));
    expect(again).toMatchObject({ images: 1, duplicates: 1, twins: 1 });
    expect(lab.workspace.all('SELECT * FROM originals')).toHaveLength(1);
  });

  test.each([
    [['mon/good', 'mon/bad', 'tue/good'], { good: 2, bad: 1 }],
    [['good/L01', 'good/L02', 'bad/L01'], { good: 2, bad: 1 }],
  ])('the two top folders of %j, chosen together, give %j', async (folders, classes) => {
    const root = folderOf(Object.fromEntries(folders.map((folder, i) => [`${folder}/1.png`, [A, B, C][i]])));
    const paths = readdirSync(root).map((name) => join(root, name));
    expect((await openLab().import(root, { paths })).classes).toEqual(classes);
  });

  test('a class folder alone has its class, and is the same pictures as in its parent', async () => {
    const lab = openLab();
    const root = folderOf({ 'good/1.png': A, 'bad/1.png': B, 'photos/1.png': C });
    expect((await lab.import(join(root, 'good'))).classes).toEqual({ good: 1 });
    expect((await lab.import(join(root, 'photos'), { project: 'q' })).classes).toEqual({});
    expect((await lab.import(join(root, 'bad'), { project: 'q', folderClass: false })).classes).toEqual({});
    expect(await lab.import(root)).toMatchObject({ images: 2, duplicates: 1, twins: 0 });
    expect(await lab.import(join(root, 'bad'))).toMatchObject({ images: 0, duplicates: 1 });
  });

  test.each(['来料1', '待检', 'Delivery 3'])('a folder named %s is no class', async (name) => {
    expect((await openLab().import(join(folderOf({ [`${name}/1.png`]: A }), name))).classes).toEqual({});
  });

  test('the lots within a class folder that is imported alone are no classes', async () => {
    const root = folderOf({ 'good/lot1/1.png': A, 'good/2026-05-03/1.png': B });
    expect((await openLab().import(join(root, 'good'))).classes).toEqual({ good: 2 });
  });

  test('pictures of an archived class are skipped', async () => {
    const lab = openLab();
    await lab.import(folderOf({ 'a/1.png': A, 'b/1.png': B }));
    lab.workspace.run("UPDATE classes SET archived = 1 WHERE name = 'a'");
    const report = await lab.import(folderOf({ 'a/2.png': C, 'b/2.png': C }));
    expect([report.classes, reasons(report)]).toEqual([{ b: 1 }, [expect.stringMatching(/^a.2.png: .*archived/)]]);
  });

  test('a cancelled import keeps what is finished, and the next one completes it', async () => {
    const lab = openLab();
    const folder = folderOf(Object.fromEntries(Array.from({ length: 400 }, (_, i) => [`a/${i}.png`, A])));
    const cancel = new AbortController();
    const context = { ...lab.context, signal: cancel.signal, report: ({ done }) => done === 5 && cancel.abort() };
    await expect(importSet(context, { paths: [folder], project: 'p', subject: 'single' })).rejects.toThrow(/abort/);
    const kept = lab.captures().length;
    expect(kept).toBeGreaterThanOrEqual(5);
    expect(kept).toBeLessThan(400);
    expect(await lab.import(folder)).toMatchObject({ images: 400 - kept, duplicates: kept });
  });

  test('a folder without pictures fails, and leaves no project', async () => {
    const lab = openLab();
    await expect(lab.import(folderOf({ 'a/1.jpg': 'text', 'set.zip': '' }))).rejects.toThrow(
      /Nothing was imported.*Unpack/s,
    );
    expect(listProjects(lab.workspace)).toEqual([]);
  });

  test('a workspace that cannot be written ends the import instead of skipping every file', async () => {
    const lab = openLab();
    folderOf({ originals: 'in the way' }, lab.workspace.folder);
    await expect(lab.import(folderOf({ 'a/1.png': A }))).rejects.toThrow(/^\S+originals.*A folder is needed/);
  });
});

test('the command line marks an imported class to be ejected', async () => {
  const lab = openLab();
  await lab.import(folderOf({ 'leaf/1.png': A, 'stalk/2.png': B }));
  expect(await leaflab('classes', '-w', lab.workspace.folder, '-p', 'p', '--eject', 'Stalk')).toMatchObject([
    { name: 'leaf', eject: false },
    { name: 'stalk', eject: true },
  ]);
});

describe('label table', () => {
  test('labels.csv is picked up, with either separator in its paths', async () => {
    const lab = openLab();
    const table =
      'File Name;Class;批次;Moisture\nday 1\\1.png;leaf;L1;7,5\nC:\\Photos\\day 2\\1.PNG;stalk;L2;\nday 1/9.png;leaf;L1;';
    const report = await lab.import(
      folderOf({ 'day 1/1.png': A, 'day 2/1.png': B, 'day 2/2.png': C, 'labels.csv': table }),
    );
    expect(report).toMatchObject({ table: expect.stringContaining('labels.csv'), classes: { leaf: 1, stalk: 1 } });
    expect(reasons(report)).toEqual([expect.stringMatching(/^labels.csv:4: .*absent/)]);
    expect(lab.project().classes.map(({ name }) => name)).toEqual(['leaf', 'stalk']);
    expect(lab.captures().map(({ lot, attributes }) => [lot, attributes])).toEqual([
      ['L1', { Moisture: '7,5' }],
      ['L2', {}],
      [null, {}],
    ]);
  });

  test('a row never labels a namesake in another folder', async () => {
    const folder = folderOf({ 'a/1.png': A, 'b/2.png': B, 'labels.csv': 'file,lot\na/1.png,L1\na/2.png,L2' });
    expect(reasons(await openLab().import(folder))).toEqual([expect.stringContaining('"a/2.png" is absent')]);
  });

  test('a table of a larger set labels only the pictures that are here', async () => {
    const table = 'file,class\na/1.png,a\nc/1.png,c\nc/2.png,c\nD:\\a\\set\\b\\3.png,b';
    const report = await openLab().import(folderOf({ 'a/1.png': A, 'a/2.png': B, 'b/3.png': C, 'labels.csv': table }));
    expect(report.classes).toEqual({ a: 2, b: 1 });
    expect(reasons(report)).toEqual(['1', '2'].map((name) => expect.stringContaining(`"c/${name}.png" is absent`)));
  });

  test('a slip in spelling makes no new class, nor does a dash', async () => {
    const table = 'file,class\n1,stalk\n2,Stalk.\n3,ｓｔａｌｋ\n4,-';
    const folder = folderOf({ '1.png': A, '2.png': B, '3.png': C, '4.png': A, 'labels.csv': table, 'coco.json': '' });
    const report = await openLab().import(folder);
    expect([report.classes, reasons(report)]).toEqual([{ stalk: 3 }, [expect.stringContaining('The file is empty')]]);
  });

  test('a failed formula is no class', () =>
    expect(openLab().import(folderOf({ '1.png': A, 'labels.csv': 'file,class\n1.png,#N/A' }))).rejects.toThrow(
      /Line 2: a formula gave #N\/A/,
    ));

  test('rows that disagree are refused', async () => {
    const folder = folderOf({ '1.png': A, 'labels.csv': 'file,class\n1.png,a\n1.png,b' });
    await expect(openLab().import(folder)).rejects.toThrow(/Line 3: line 2 says otherwise/);
    expect(await openLab().import(folder, { table: false })).toMatchObject({ images: 1 });
  });

  test('a later table fills in what is missing, and overwrites nothing', async () => {
    const lab = openLab();
    const folder = folderOf({ '1.png': A });
    await lab.import(folder);
    for (const row of ['1,leaf,L1', '1,stalk,L2']) {
      await lab.import(folder, { table: join(folderOf({ 't.csv': `file,class,lot\n${row}` }), 't.csv') });
    }
    expect(lab.captures()).toMatchObject([{ lot: 'L1', objects: [{ className: 'leaf' }] }]);
  });
});

describe('annotations', () => {
  const box = {
    label: 'leaf',
    shape_type: 'rectangle',
    points: [
      [2, 4],
      [12, 10],
    ],
  };
  const labelme = (extra = {}) => ({ shapes: [box], imagePath: '1.png', ...extra });

  test('neither a path nor a link leaves the chosen folder', async () => {
    const outer = folderOf({
      'other.png': B,
      'set/1.png': A,
      'set/1.json': labelme(),
      'set/up.json': labelme({ imagePath: '../other.png' }),
      'set/link.json': labelme({ imagePath: 'linked.png' }),
    });
    folderOf({ 'set/absolute.json': labelme({ imagePath: join(outer, 'other.png') }) }, outer);
    symlinkSync(join(outer, 'other.png'), join(outer, 'set/linked.png'));
    symlinkSync(outer, join(outer, 'set/parent'));
    symlinkSync(join(outer, 'set'), join(outer, 'set/loop'));
    const lab = openLab();
    const report = await lab.import(join(outer, 'set'));
    expect(report.skipped.map(({ file }) => file)).toEqual([
      'linked.png',
      'parent',
      'absolute.json',
      'link.json',
      'up.json',
    ]);
    expect(readdirSync(join(lab.workspace.folder, 'originals'))).toHaveLength(1);
  });

  test.each([5, 6, 7, 8])('shapes drawn on the stored pixels follow EXIF orientation %i', async (orientation) => {
    const square = {
      ...box,
      points: [
        [6, 15],
        [16, 25],
      ],
    };
    const bytes = await sharp(A).withMetadata({ orientation }).jpeg({ quality: 100 }).toBuffer();
    const lab = openLab();
    await lab.import(
      folderOf({ '1.jpg': bytes, '1.json': labelme({ shapes: [square], imageWidth: 60, imageHeight: 40 }) }),
    );
    const { x, y, width, height } = boundsOf(lab.captures()[0].objects[0].outline);
    const under = await sharp(bytes, { autoOrient: true }).extract({ left: x, top: y, width, height }).raw().toBuffer();
    expect(Math.max(...under)).toBeLessThan(110);
  });

  test('shapes are scaled to a resized picture, and refused on another', async () => {
    const lab = openLab();
    const files = {
      '1.png': A,
      '1.json': labelme({ imageWidth: 120, imageHeight: 80 }),
      '2.png': B,
      '2.json': labelme({ imageWidth: 50, imageHeight: 50 }),
    };
    expect(reasons(await lab.import(folderOf(files)))).toEqual([expect.stringContaining('drawn on 50×50')]);
    expect(boundsOf(lab.captures()[0].objects[0].outline)).toEqual({ x: 1, y: 2, width: 5, height: 3 });
  });

  test('CVAT masks run along rows, and boxes and ellipses turn', async () => {
    const xml = `<annotations><image name="1.png" width="60" height="40">
      <mask label="&#21494;" rle="1, 3, 2" left="10" top="20" width="3" height="2"/>
      <box label="b" xtl="10" ytl="10" xbr="30" ybr="14" rotation="90"/><ellipse label="c" cx="30" cy="20" rx="15" ry="10"/>
      </image></annotations>`;
    const lab = openLab();
    await lab.import(folderOf({ 'images/1.png': A, 'annotations.xml': xml }));
    const [mask, turned, ellipse] = lab.captures()[0].objects;
    expect(mask).toMatchObject({ className: '叶', measurements: { area: 3, y: expect.closeTo(20.833) } });
    expect(boundsOf(turned.outline)).toMatchObject({ x: expect.closeTo(18), height: expect.closeTo(20) });
    expect(ellipse.measurements.area / (Math.PI * 150)).toBeCloseTo(1, 1);
  });

  test('YOLO rows may carry a confidence, and a bad one is named by its line', async () => {
    const rows = '0 0.5 0.5 0.2 0.2 0.91\n\n1 30 20 10 10\n7 0.5 0.5 0.1 0.1\n1 .1 .1 .5 .1 .5 .5';
    const report = await openLab().import(
      folderOf({ 'images/1.png': A, 'labels/1.txt': rows, 'data.yaml': 'names: [no, 007]' }),
    );
    expect(report.classes).toEqual({ no: 1, '007': 1 });
    expect(reasons(report)).toEqual([
      expect.stringContaining('Line 3'),
      expect.stringContaining('class 7 has no name'),
    ]);
  });

  test('each YOLO folder follows its own list, and one without any is not guessed at', async () => {
    const lab = openLab();
    const day = (name: string, bytes: Buffer) => ({
      [`${name}/images/1.png`]: bytes,
      [`${name}/labels/1.txt`]: '0 .5 .5 .2 .2',
    });
    const lists = { 'a/data.yaml': 'names: [leaf, stalk]', 'b/labels/classes.txt': 'stalk\nleaf' };
    const report = await lab.import(folderOf({ ...day('a', A), ...day('b', B), ...day('c', C), ...lists }));
    expect(lab.captures().map(({ objects }) => objects[0]?.className)).toEqual(['leaf', 'stalk', undefined]);
    expect(reasons(report)).toEqual([expect.stringMatching(/^c.labels.1.txt: .*could follow/)]);
  });

  test.each([
    [
      'coco.json',
      {
        images: [{ id: 1, file_name: '1.png' }],
        categories: [{ id: 1, name: 'stalk' }],
        annotations: [{ image_id: 1, category_id: 1, bbox: [20, 18, 20, 4], attributes: { rotation: 30 } }],
      },
    ],
    [
      '1.xml',
      `<annotation><object><name>stalk</name><bndbox><xmin>20</xmin><ymin>18</ymin><xmax>40</xmax><ymax>22</ymax></bndbox>
      <attributes><attribute><name>rotation</name><value>30</value></attribute></attributes></object></annotation>`,
    ],
  ])("CVAT's rotation in %s turns a box clockwise, and VOC takes it in whole numbers", async (name, content) => {
    const lab = openLab();
    await lab.import(folderOf({ '1.png': A, [name]: content }));
    // The corner (−10, −2) from the middle goes to (−10 cos 30° + 2 sin 30°, −10 sin 30° − 2 cos 30°).
    expect(lab.captures()[0].objects[0].outline[0][0].slice(0, 2)).toEqual([
      expect.closeTo(22.34),
      expect.closeTo(13.268),
    ]);
    const xml = readFileSync(join((await lab.export('voc')).out, 'Annotations/1.xml'), 'utf8');
    expect([...xml.matchAll(/<[xy]m..>(.*)</g)].map(([, value]) => value)).toEqual(['20', '13', '40', '27']);
  });

  test('what an exporter repeats, or lists as a heading, is no further object or class', async () => {
    const lab = openLab();
    const annotation = { image_id: 1, category_id: 1, bbox: [2, 4, 10, 6] };
    const coco = {
      images: [1, 2].map((id) => ({ id, file_name: '1.png' })),
      categories: [
        { id: 0, name: 'tea-set', supercategory: 'none' },
        { id: 1, name: 'leaf', supercategory: 'tea-set' },
      ],
      annotations: [annotation, annotation, { ...annotation, image_id: 2, bbox: [20, 4, 10, 6] }],
    };
    expect(await lab.import(folderOf({ '1.png': A, 'coco.json': coco }))).toMatchObject({ images: 1, objects: 2 });
    expect(lab.project().classes.map(({ name }) => name)).toEqual(['leaf']);
  });

  test('an unclear encoding stops the import with a question, but not for a file that is no annotation', async () => {
    const gbk = Buffer.from('d2b6c6ac', 'hex');
    const files = { '1.png': A, '1.txt': '0 .5 .5 .2 .2', 'readme.txt': gbk };
    expect(await openLab().import(folderOf(files))).toMatchObject({ skipped: [] });
    const folder = folderOf({ ...files, 'classes.txt': gbk });
    await expect(openLab().import(folder)).rejects.toMatchObject({
      field: 'encoding',
      message: expect.stringMatching(/^classes.txt: The/),
    });
    expect((await openLab().import(folder, { encoding: 'gbk' })).classes).toEqual({ 叶片: 1 });
  });

  test('a damaged file is reported, and its picture comes in unlabelled', async () => {
    const report = await openLab().import(folderOf({ '1.png': A, '1.json': labelme(), '2.png': B, '2.json': '{"ver' }));
    expect(reasons(report)).toEqual([expect.stringMatching(/^2.json: The JSON is damaged/)]);
    expect(remarks(report)).toContain('imported unlabelled');
  });

  test.each([
    [
      'deep XML',
      '1.xml',
      `<annotation>${'<a>'.repeat(50_000)}${'</a>'.repeat(50_000)}</annotation>`,
      /nested too deeply/,
    ],
    ['XML entities', '1.xml', '<!DOCTYPE a [<!ENTITY e "x">]><annotation>&e;</annotation>', /XML is damaged/],
    ['deep JSON', '1.json', `{"imagePath":${'['.repeat(50_000)}${']'.repeat(50_000)},"shapes":[]}`, /imagePath/],
    ['too many vertices', '1.txt', `0${' .1 .1 .2 .1'.repeat(250_001)}`, /pass a limit/],
  ])('%s are refused', (_, name, content, message) =>
    expect(openLab().import(folderOf({ '1.png': A, [name]: content }))).rejects.toThrow(message),
  );

  test('shapes do not go into a project of whole pictures', () =>
    expect(openLab().import(folderOf({ '1.png': A, '1.json': labelme() }), { subject: 'whole' })).rejects.toThrow(
      /labels whole pictures/,
    ));
});
