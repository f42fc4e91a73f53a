import { listParts } from '../../src/main/store/parts.ts';
import { areaOf } from '../../src/shared/geometry/polygon.ts';
import { type Blot, COLOURS } from '../support/trays.ts';
import { expect, expectAccessible, test } from './fixtures.ts';
import { expectSelected, mouseOf, press, start } from './labelling.ts';

const SPOTTED: Blot[] = [
  [250, 200, 150, 90, COLOURS.green],
  [200, 200, 25, 20, COLOURS.brown],
  [600, 400, 100, 60, COLOURS.green],
];

test('parts are added, then marked by a click, the brush and a box, and leave the pieces alone', async ({
  page,
  engine,
}) => {
  const { workspace, labels } = await start(page, engine, 'leaf-stalk', [SPOTTED, SPOTTED.slice(2)]);
  const parts = () => listParts(workspace, 1);
  const classes = () => parts().map(({ partClassId }) => partClassId);
  await expect(page.getByRole('region', { name: 'Parts' })).toBeHidden();
  await press(page, 'c');
  await page.getByRole('button', { name: 'Add parts' }).click();
  await page.keyboard.type('lesion\nhole\n');
  await expect(page.getByRole('textbox', { name: 'Name of the part hole' })).toBeVisible();
  await press(page, 'Escape');
  await expect(page.getByRole('dialog')).toBeHidden();

  const mouse = await mouseOf(page);
  await press(page, 't', 'w');
  await mouse.click(200, 200);
  await expect.poll(classes).toEqual([1]);
  expect(areaOf(parts()[0].outline) / (Math.PI * 25 * 20)).toBeCloseTo(1, 0.7);
  await press(page, 'b', '2');
  await mouse.drag([300, 160], [300, 240]);
  await press(page, 'r');
  await mouse.drag([580, 380], [620, 420]);
  await expect.poll(classes).toEqual([1, 2, 2]);
  await press(page, 'v');
  await mouse.click(300, 200);
  await expectSelected(page, 1, 3);
  await press(page, '1');
  await expect.poll(classes).toEqual([1, 2, 1]);
  await expectAccessible(page);
  await press(page, 'Delete');
  await expect.poll(classes).toEqual([1, 2]);
  await press(page, 'Control+z', 'Control+Enter');
  await expect(page.getByText('2 / 2')).toBeVisible();
  await press(page, 'a');
  await expect(page.getByRole('checkbox', { name: 'All parts are marked' })).toBeChecked();
  expect([classes(), labels()]).toEqual([[1, 2, 1], '00']);

  await press(page, 't', 'Control+a', '2');
  await expect.poll(labels).toBe('22');
});
