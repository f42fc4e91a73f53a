import { serve } from '../support/leaflab.ts';
import { stockedWorkspace } from '../support/stock.ts';
import { controlsOf } from './controls.ts';
import { test as base, expect, expectAccessible } from './fixtures.ts';

/** Six portions, taken a day apart from 1 May: three in each of the lots AA1 and BB2. */
const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  async engine({}, use) {
    const { workspace } = await stockedWorkspace(6);
    workspace.database.exec(`
      INSERT INTO lots (code, created_at) VALUES ('AA1', ''), ('BB2', '');
      INSERT INTO operators (name, role) VALUES ('Wang', 'technician');
      UPDATE captures SET name = format('2026050%d-120000.000.png', id), operator_id = iif(id % 2, NULL, 1),
        taken_at = strftime('%FT%R:%fZ', format('2026-05-0%d 23:30', id), 'utc'),
        settings = json_object('portion', 1 + (id - 1) % 3, 'quality', json_object('flags', json(iif(id > 3, '["blurred"]', '[]'))));
      UPDATE captures SET settings = json_set(settings, '$.file', 'IMG_77.bmp'), attributes = '{"source_file":"IMG_77.bmp"}' WHERE id = 4;
      UPDATE captures SET lot_id = 1 + (id > 3)`);
    workspace.close();
    const engine = await serve(workspace.folder);
    await use(engine);
    await engine.stop();
  },
});

test('a stray Enter strips no lot, and a move is undone after a reload, in its own window alone', async ({
  page,
  engine,
}) => {
  const { button } = controlsOf(page);
  const names = async () =>
    (await engine.call('captures.cards', { ids: [1, 2, 3, 4, 5, 6] })).map(({ name }) => name.slice(0, 7));
  const before = ['AA1_001', 'AA1_002', 'AA1_003', 'BB2_001', 'BB2_002', 'BB2_003'];
  await page.goto('/#/library');
  await button('Select all').click();
  await button('Move to lot').click();
  await expect(page.getByRole('combobox', { name: 'Lot code' })).toBeFocused();
  await page.keyboard.press('Enter');
  await expect(button('Move')).toBeDisabled();
  await page.keyboard.type('aa1\n');
  await expect(page.getByText('Moved: 3')).toBeVisible();
  expect(await names()).toEqual([1, 2, 3, 4, 5, 6].map((portion) => `AA1_00${portion}`));

  await button('Move to lot').click();
  await page.getByRole('checkbox', { name: 'Leave them without a lot' }).check();
  await button('Move').dblclick();
  await expect(page.getByText('Moved: 6')).toBeVisible();

  const other = await page.context().newPage();
  await other.goto('/#/library');
  await expect(other.getByRole('option')).toHaveCount(6);
  await expect(controlsOf(other).button('Undo move')).toBeHidden();
  await other.close();

  await page.reload();
  await button('Undo move').dblclick();
  await expect(page.getByText('Moved back: 6')).toBeVisible();
  await expect(button('Undo move')).toHaveAttribute('title', '3 moved to AA1');
  await button('Undo move').click();
  await expect(button('Undo move')).toBeHidden();
  expect(await names()).toEqual(before);
});

test('captures are found by day, operator and flag, and the filters outlast Label, a reload and their lot', async ({
  page,
  engine,
}) => {
  const { button, choose } = controlsOf(page);
  const tiles = page.getByRole('listbox', { name: 'Pictures' }).getByRole('option');
  await page.goto('/#/library');
  await page.getByLabel('From', { exact: true }).fill('2026-05-02');
  await page.getByLabel('To', { exact: true }).fill('2026-05-05');
  await expect(tiles).toHaveCount(4);
  await choose('Quality', 'Blurred');
  await expect(tiles).toHaveCount(2);
  await choose('Operator', 'Wang');
  await page.getByRole('searchbox').fill('img_77');
  await expect(tiles).toHaveText([/Blurred.*IMG_77.bmp/]);
  await tiles.click();
  await expect(page.getByRole('complementary')).toContainText(/BB2_001.*Blurred.*FileIMG_77.bmp.*Portion1/);
  await expectAccessible(page);

  await button('Open in Label').click();
  await expect(page).toHaveURL(/#\/label\/4/);
  await page.goBack();
  await page.reload();
  await expect(page.getByRole('searchbox')).toHaveValue('img_77');
  await expect(tiles).toHaveCount(1);

  await page.goto('/#/library/lots/1');
  await button('Edit lot').click();
  await page.getByLabel('Lot code').fill('bb2');
  await page.keyboard.press('Enter');
  await expect(page.getByLabel('Lot code')).toHaveAccessibleDescription(/Another lot has the code/);
  await button('Cancel').click();
  await page.getByRole('complementary').getByRole('button', { name: 'trays' }).click();
  await expect(tiles).toHaveText([/AA1_003/, /AA1_002/, /AA1_001/]);
  await engine.call('captures.move', { ids: [1, 2, 3], lot: 'BB2' });
  await engine.call('lots.delete', { id: 1 });
  await expect(tiles).toHaveCount(6);
  await expect(page.getByRole('alert')).toHaveCount(0);
});
