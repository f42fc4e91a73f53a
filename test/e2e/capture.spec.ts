import type { Page } from '@playwright/test';
import { expect, expectAccessible, test } from './fixtures.ts';

const press = (page: Page, name: string | RegExp) => page.getByRole('button', { name, exact: true }).click();

async function choose(page: Page, field: string, option: string) {
  await page.getByRole('combobox', { name: field }).click();
  await page.getByRole('option', { name: option }).click();
}

/** All at once, as a scanner types, however busy the machine is. */
function scan(page: Page, code: string) {
  return page.evaluate(
    (keys) => {
      const events = keys.map((key) => new KeyboardEvent('keydown', { key, bubbles: true }));
      for (const event of events) document.body.dispatchEvent(event);
    },
    [...code, 'Enter'],
  );
}

test.beforeEach(({ engine }) => engine.call('projects.create', { name: 'Tea', template: 'leaf-stalk' }));

test('a technician works through a lot without the mouse, and sees what the model predicts', async ({
  page,
  engine,
}) => {
  await page.goto('/#/capture');
  await press(page, 'Try a simulated one');
  await expect(page.getByRole('group', { name: 'Pieces' })).toContainText('30');
  const recent = page.getByRole('region', { name: 'Recent captures' }).getByRole('button');
  const classField = page.getByRole('combobox', { name: 'Class of the whole frame' });

  await scan(page, 'R1 w2');
  await expect(page.getByRole('combobox', { name: 'Lot' })).toHaveValue('R1 w2');
  await page.keyboard.press('1');
  await expect(classField).toContainText('leaf');
  await page.keyboard.press('Space');
  await expect(recent).toHaveText(['R1 w2 #1']);
  await page.keyboard.press('2');
  await expect(classField).toContainText('stalk');
  await page.keyboard.press('F9');
  await expect(recent).toHaveText(['R1 w2 #2', 'R1 w2 #1']);
  const picture = await recent.first().locator('img').getAttribute('src');
  await page.keyboard.press('r');
  await expect(recent.first().locator('img')).not.toHaveAttribute('src', String(picture));
  await expect(recent).toHaveCount(2);

  await engine.job('training.train', { projectId: 1, recipe: 'tea-shape' });
  await page.keyboard.press('l');
  await expect(page.getByRole('combobox', { name: 'Lot' })).toBeFocused();
  await page.keyboard.type('B7\n');
  await expect(page.getByRole('button', { name: /Capture portion 1/ })).toBeEnabled();
  await page.keyboard.press('Space');
  await expect(recent.first()).toHaveText('B7 #1');
  await expect(page.getByRole('group', { name: 'Prediction' })).toContainText(/stalk × \d\d/);
  await expectAccessible(page);
});

test('an engineer sets a station up, calibrates it and locks it', async ({ page }) => {
  await page.goto('/#/capture');
  await press(page, 'Set up a station');
  await page.getByRole('textbox', { name: 'Name' }).fill('Box 1');
  await choose(page, 'Kind of camera', 'Simulated');
  await choose(page, 'Kind of dark box', 'Simulated');
  await page.getByLabel('Warm-up').fill('0');
  await page.getByLabel('Closing the door captures').check();
  await expectAccessible(page);
  await press(page, 'Save');

  await page.getByRole('tab', { name: 'Station' }).click();
  const exposure = page.getByLabel('Time (ms)');
  await expect(exposure).toHaveValue('10');
  await exposure.fill('60');
  await exposure.press('Enter');
  await expect(page.getByText('Clipped', { exact: true })).toBeVisible();
  await press(page, 'Auto-exposure');
  await expect(exposure).not.toHaveValue('60');
  await expect(page.getByText('Clipped', { exact: true })).toBeHidden();
  await page.getByLabel('Lock to this project').click();
  await expect(exposure).toBeDisabled();

  await page.getByRole('tab', { name: 'Calibration' }).click();
  for (const step of ['Dark frame', 'White frame']) {
    await press(page, new RegExp(step));
    await press(page, 'Measure');
    await expect(page.getByRole('button', { name: step })).toContainText(/\d:\d\d/);
  }
  await press(page, /Colour chart/);
  for (let nudge = 0; nudge < 10; nudge++) await page.getByRole('button', { name: 'Mark 1' }).press('ArrowLeft');
  await press(page, 'Measure');
  await expect(page.getByText(/The fit was refused/)).toBeVisible();
  for (let nudge = 0; nudge < 10; nudge++) await page.getByRole('button', { name: 'Mark 1' }).press('ArrowRight');
  await press(page, 'Measure');
  await expect(page.getByText(/Mean ΔE 0\./)).toBeVisible();
  await expectAccessible(page);

  await page.getByRole('tab', { name: 'Sample' }).click();
  await press(page, 'Door closed');
  await expect(page.getByRole('button', { name: /Capture portion/ })).toBeDisabled();
  await press(page, 'Door open');
  await expect(page.getByRole('region', { name: 'Stored: #1' })).toContainText('Pieces: 30');
  await press(page, 'Switch off');
  await press(page, 'Switch on');
  await expect(page.getByRole('img', { name: 'Live picture' })).toBeVisible();
});
