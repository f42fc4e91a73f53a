import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { FORMAT_NAMES } from '../../src/main/exchange/formats/registry.ts';
import type { Subject } from '../../src/shared/segmentation.ts';
import { scratchFolder } from '../support/scratch.ts';
import { folderOf, picture } from './lab.ts';
import { openSite, type Site } from './package/site.ts';

/** Simulated pictures with a scale and an eject flag, of which one is turned by EXIF and one piece has no label. */
async function labelled(subject: Subject) {
  const site = openSite('Ann');
  const pieces = subject === 'many' ? 3 : 1;
  const turned = await sharp(await picture(9, pieces))
    .withMetadata({ orientation: 6 })
    .jpeg({ quality: 100 })
    .toBuffer();
  const files = {
    'leaf/a.png': await picture(0, pieces),
    'stalk/a.png': await picture(1, pieces),
    'stalk/b.jpg': turned,
  };
  await site.run('dataset.import', { paths: [folderOf(files)], project: 'p', subject });
  await site.run('classes.update', { classId: site.classId('stalk'), eject: true, colour: '#123456' });
  await site.run('objects.label', { ids: [1], classId: null });
  site.workspace.run("UPDATE captures SET mm_per_pixel = 0.25, name = replace(name, 'a.png', 'a?.png')");
  if (subject !== 'whole')
    site.workspace.run("UPDATE objects SET outline = '[[[6.5,15,16,15.25,9,25]]]' WHERE id = 1 OR id = 4");
  return site;
}

const exported = (site: Site, format: string) => site.run('dataset.export', { format, out: scratchFolder() });

function facts({ project, column }: Site) {
  const { subject, classes } = project();
  return {
    subject,
    classes: classes.map(({ name, colour, eject }) => ({ name, colour, eject })),
    objects:
      column(`SELECT replace(p.name, '.jpg', '.png'), mm_per_pixel, taker.name AS taker, c.name AS class, maker.name AS maker,
        label_source, labelled_at, outline
      FROM captures p JOIN objects o ON capture_id = p.id LEFT JOIN classes c ON c.id = o.class_id
      LEFT JOIN operators taker ON taker.id = operator_id LEFT JOIN operators maker ON maker.id = labelled_by`).sort(),
  };
}

describe.each(['many', 'single', 'whole'] as const)('a project of the subject %s', (subject) => {
  test.each(subject === 'many' ? FORMAT_NAMES : ['coco', 'yolo', 'folders'])('comes back from %s', async (format) => {
    const [here, there] = [await labelled(subject), openSite('Bo')];
    const before = facts(here);
    const { out, cannotCarry } = await exported(here, format);
    expect(cannotCarry[1].en).toMatch(/models, specifications and reports are left out/);

    expect(await here.run('dataset.import', { paths: [out], project: 'p' })).toMatchObject({ images: 0, twins: 0 });
    expect(facts(here)).toEqual(before);
    expect(await there.run('dataset.import', { paths: [out], project: 'q' })).toMatchObject({ skipped: [] });
    if (subject !== 'many' || format !== 'folders') return expect(facts(there)).toEqual(before);
    expect(facts(there)).toMatchObject({ subject: 'single', classes: before.classes });
    expect(there.column('SELECT count(*), mm_per_pixel FROM captures GROUP BY 2')).toEqual(['9 0.25']);
  });
});

test('what another tool changed comes before what LeafLab noted', async () => {
  const { out } = await exported(await labelled('many'), 'coco');
  const path = join(out, 'annotations.json');
  const coco = JSON.parse(readFileSync(path, 'utf8'));
  const [relabelled, , ...rest] = coco.annotations;
  const drawn = { ...relabelled, id: 99, segmentation: [[6, 15, 17, 15, 17, 26, 6, 26]] };
  writeFileSync(path, JSON.stringify({ ...coco, annotations: [{ ...relabelled, category_id: 2 }, drawn, ...rest] }));
  const there = openSite('Bo');
  await there.run('dataset.import', { paths: [path], project: 'q' });
  const first = `SELECT c.name, operators.name AS maker FROM objects LEFT JOIN classes c ON c.id = class_id
    LEFT JOIN operators ON operators.id = labelled_by WHERE capture_id = 1 ORDER BY objects.id`;
  expect(there.column(first)).toEqual(['stalk Bo', 'leaf Bo']);
});

test('labels that come back as they left are not reported as different, and one that was changed here is', async () => {
  const site = await labelled('single');
  site.workspace.run('UPDATE captures SET class_id = NULL');
  const { out } = await exported(site, 'coco');
  const notes = async () => JSON.stringify((await site.run('dataset.import', { paths: [out], project: 'p' })).notes);
  expect(await notes()).not.toContain('different');
  await site.run('objects.label', { ids: [2], classId: site.classId('leaf') });
  expect(await notes()).toContain('different');
});

test('a folder in which nothing is labelled comes back from VOC', async () => {
  const { out } = await exported(await labelled('single'), 'voc');
  expect(await openSite().run('dataset.import', { paths: [out], project: 'q' })).toMatchObject({ images: 3 });
});

test('a damaged leaflab.jsonl is reported, and the rest imported', async () => {
  const { out } = await exported(await labelled('many'), 'coco');
  writeFileSync(join(out, 'leaflab.jsonl'), '{"subject":');
  const report = await openSite().run('dataset.import', { paths: [out], project: 'q' });
  expect(report).toMatchObject({ images: 3, objects: 8, skipped: [{ file: 'leaflab.jsonl' }] });
});
