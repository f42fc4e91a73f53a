import { buildFactory } from '../../bench/factory/workspace.ts';
import { serve } from '../support/leaflab.ts';
import { scratchFolder } from '../support/scratch.ts';
import { test as base, expect } from './fixtures.ts';

const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  async engine({}, use) {
    const folder = scratchFolder();
    await buildFactory(folder, 2500);
    const engine = await serve(folder);
    await use(engine);
    await engine.stop();
  },
});

test('scrolling, ranges and Select all reach past the captures that were first sent', async ({ page, engine }) => {
  await page.goto('/#/library');
  const status = page.getByRole('status').filter({ hasText: 'Pictures:' });
  const grid = page.getByRole('listbox', { name: 'Pictures' });
  await expect(status).toHaveText('Pictures: 2,498');
  await grid.getByRole('option').nth(2).click();
  await page.keyboard.press('Shift+End');
  await expect(status).toHaveText('Pictures: 2,498 · selected: 2,496');
  await expect(page.locator('#capture-1')).toBeInViewport();
  await page.keyboard.press('Home');
  await expect(page.locator('#capture-2500')).toBeInViewport();

  await page.getByRole('searchbox', { name: 'Search' }).fill('img');
  await expect(status).toHaveText('Pictures: 1,000+');
  await grid.evaluate((element) => element.scrollTo(0, element.scrollHeight));
  await expect(status).toHaveText('Pictures: 2,048+');
  await page.getByRole('button', { name: 'Select all' }).click();
  await expect(status).toHaveText('Pictures: 2,478 · selected: 2,478');

  await page.goto('/#/label/review');
  await expect(page.getByRole('rowheader', { name: 'SIM-10', exact: true })).toBeVisible();
  // The wall arrives while a lot is being typed, and leaves the keyboard where it is.
  const typed = Promise.withResolvers<void>();
  await page.route(/wall\.arrange/, (route) => typed.promise.then(() => route.continue()));
  await page.goto('/#/label/wall');
  await page.getByRole('combobox', { name: 'Lot' }).fill('SIM-17');
  typed.resolve();
  await expect(page.locator('#tile-0')).toBeVisible();
  await page.getByRole('option', { name: 'SIM-17' }).click();
  await expect(page.getByText('1 of 500 selected')).toBeVisible();

  // So many that they are labelled off the event loop.
  const ids = Array.from({ length: 1500 }, (_, at) => at + 1);
  const before = await engine.call('wall.counts', { projectId: 1 });
  expect(await engine.call('objects.label', { projectId: 1, ids, classId: 3 })).toBe(1500);
  expect(await engine.call('wall.counts', { projectId: 1 })).toContainEqual({ classId: 3, count: 1500 });
  await engine.call('history.undo', { projectId: 1 });
  expect(await engine.call('wall.counts', { projectId: 1 })).toEqual(before);
  await expect(engine.call('objects.label', { projectId: 1, ids, classId: 99 })).rejects.toThrow(/class/);
});

/** The assistant may have got as far as disputing it. */
const LABELLED_BUD = /^bud($|!)/;

test('the wall holds still as it reaches past its first pieces, and End then a digit labels the last', async ({
  page,
  engine,
}) => {
  await page.goto('/#/label/wall');
  await page.getByRole('combobox', { name: 'State' }).click();
  await page.getByRole('option', { name: 'Unlabelled', exact: true }).first().click();
  await expect(page.getByText('1 of 5,000 selected')).toBeVisible();
  await expect(page.getByRole('listbox', { name: 'Pieces' })).toBeFocused();
  for (const key of ['3', '3', 'End', '3']) await page.keyboard.press(key);
  await expect(page.locator('#tile-4999')).toHaveText(LABELLED_BUD);
  await page.keyboard.press('Home');
  await expect(page.getByText('1 of 5,000 selected')).toBeVisible();
  await expect(page.locator('#tile-1')).toHaveText(LABELLED_BUD);
  const tiles = await engine.call('wall.tiles', { projectId: 1, ids: [20_001, 20_002, 20_003, 24_999, 25_000] });
  expect(tiles.map(({ classId }: { classId: number | null }) => classId)).toEqual([3, 3, null, null, 3]);
});
