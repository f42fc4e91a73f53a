import { existsSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { scratchFolder } from '../support/scratch.ts';
import { expect, expectAccessible, test } from './fixtures.ts';

const picture = (shade: number) =>
  sharp({ create: { width: 40, height: 30, channels: 3, background: { r: shade, g: 90, b: 40 } } })
    .png()
    .toBuffer();

test.beforeEach(({ engine }) => engine.call('projects.create', { name: 'Trays', template: 'blank', subject: 'whole' }));

test('captures are imported, found, moved, binned, restored and exported', async ({ page }) => {
  const folder = scratchFolder();
  for (const name of ['上部', 'lower']) mkdirSync(join(folder, name));
  for (let i = 0; i < 120; i++)
    writeFileSync(join(folder, i % 2 ? '上部' : 'lower', `${i}.png`), await picture(i % 119));
  writeFileSync(join(folder, 'lower/bad.jpg'), 'not a picture');
  const button = (name: string) => page.getByRole('button', { name, exact: true });
  const choose = async (field: string, option: string) => {
    await page.getByRole('combobox', { name: field }).click();
    await page.getByRole('option', { name: option, exact: true }).click();
  };
  const grid = page.getByRole('listbox', { name: 'Pictures' });
  const total = page.getByRole('status').filter({ hasText: 'Pictures:' });

  await page.goto('/#/library');
  await button('Choose a folder').click();
  await page.getByRole('textbox', { name: 'Folder' }).fill(folder);
  await page.keyboard.press('Enter');
  await expect(page.getByRole('group', { name: 'Report' })).toContainText(/lower\/bad.jpg.*not a JPEG/);
  await expect(total).toHaveText('Pictures: 120');
  expect(await grid.getByRole('option').count()).toBeLessThan(60);

  await grid.press('End');
  await expect(page.getByRole('complementary')).toContainText(/lower\/0.png.*same picture as: 上部\/119.png/);
  await expectAccessible(page);
  await grid.press('Shift+ArrowLeft');
  await button('Move to lot').click();
  await page.getByRole('combobox', { name: 'Lot code' }).fill('YN-01');
  await button('Move').click();
  await expect(page.getByRole('dialog')).toBeHidden();
  await page.getByRole('searchbox').fill('yn-01');
  await expect(total).toHaveText('Pictures: 2');

  await grid.press('Control+a');
  await expect(total).toHaveText('Pictures: 2 · selected: 2');
  await grid.press('Delete');
  await expect(page.getByText('No picture matches')).toBeVisible();
  await choose('Show', 'Bin');
  await expect(total).toHaveText('Pictures: 2');
  await grid.press('Control+a');
  await button('Restore').click();
  await button('Show all').click();
  await choose('Class', '上部');
  await expect(total).toHaveText('Pictures: 60');

  const out = scratchFolder();
  await button('Export dataset').click();
  await page.getByRole('textbox', { name: 'Save in' }).fill(out);
  await button('Export').click();
  await expect(page.getByText('Exported. Pictures: 120')).toBeVisible();
  expect(existsSync(join(out, readdirSync(out)[0], '上部/1.png'))).toBe(true);

  await grid.getByRole('option').first().dblclick();
  await expect(page).toHaveURL(/#\/label\/\d+/);
});

test('files are dropped, and lots are imported, edited and printed', async ({ page }) => {
  const drop = async (on: string, name: string, bytes: Buffer) => {
    const dataTransfer = await page.evaluateHandle(
      (file) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([new Uint8Array(file.bytes)], file.name));
        return transfer;
      },
      { name, bytes: [...bytes] },
    );
    await page.getByText(on).dispatchEvent('drop', { dataTransfer });
    await page.getByRole('dialog').getByRole('button', { name: 'Import' }).click();
  };

  await page.goto('/#/library');
  await drop('No pictures yet', '茶样.png', await picture(1));
  await expect(page.getByRole('option', { name: /茶样.png/ })).toBeVisible();

  await page.getByRole('tab', { name: 'Lots' }).click();
  await drop('No lots yet', 'lots.csv', Buffer.from('批号,品种\n<b>A1</b>,龙井43\nA2,福鼎大白'));
  await page.getByRole('link', { name: '<b>A1</b>' }).click();
  await page.getByRole('button', { name: 'Edit lot' }).click();
  await page.getByLabel('Weight (kg)').fill('12.5');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('region', { name: 'Particulars' })).toContainText(/龙井43.*12\.5/);
  await expectAccessible(page);

  await page.getByRole('button', { name: 'Print 2 labels' }).click();
  await expect(page.frameLocator('iframe').getByRole('figure')).toHaveText([/A2/, /<b>A1<\/b>\s*龙井43/]);
});
