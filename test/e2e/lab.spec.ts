import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { unzipSync } from 'fflate';
import { encodePicture } from '../../src/main/vision/encode.ts';
import { presetSchemes } from '../../src/shared/panel/presets.ts';
import { browserAt, passwordOf } from '../support/lab.ts';
import { scratchFolder } from '../support/scratch.ts';
import { leavesAndStalks, paintTray } from '../support/trays.ts';
import { expect, expectAccessible, test } from './fixtures.ts';

const button = (page: Page, name: string | RegExp) => page.getByRole('button', { name, exact: true }).last();

async function signIn(page: Page, name: string, password = passwordOf(name)) {
  await expect(button(page, 'Sign in')).toBeVisible();
  await page.getByLabel('Name').fill(name);
  await page.getByLabel('Password').fill(password);
  await page.keyboard.press('Enter');
}

async function typePerson(page: Page, name: string) {
  await page.getByRole('dialog').getByLabel(/name/i).fill(name);
  await page.getByLabel('New password').fill(passwordOf(name));
  await page.getByLabel('The same again').fill(passwordOf(name));
  await page.keyboard.press('Enter');
}

test('a lab is shared, a technician uploads and downloads, and a taster only scores', async ({
  page,
  browser,
  engine,
}) => {
  await page.goto('/#/settings');
  await button(page, 'Ask for passwords…').click();
  await typePerson(page, 'Chen');
  await signIn(page, 'Chen');
  await button(page, 'Add a person…').click();
  await typePerson(page, 'Li');
  await page.getByRole('combobox', { name: 'Network' }).click();
  await page.getByRole('option', { name: /^127\.0\.0\.1/ }).click();
  await page.getByLabel('Port', { exact: true }).fill('0');
  await button(page, 'Share').click();
  const url = await page.getByText(/^https:\/\/127/).innerText();
  await expectAccessible(page);

  const other = await (await browser.newContext({ ignoreHTTPSErrors: true })).newPage();
  await other.goto(url);
  await signIn(other, 'Li', 'a wrong one');
  await expect(other.getByRole('alert')).toHaveText('The name or the password is wrong.');
  await expectAccessible(other);
  await signIn(other, 'Li');
  await other.getByRole('button', { name: /^Import pictures/ }).click();
  const folder = join(scratchFolder(), 'trays');
  mkdirSync(folder);
  writeFileSync(join(folder, 'tray.png'), await encodePicture(paintTray(leavesAndStalks(4)), 'png'));
  await other.locator('input[webkitdirectory]').setInputFiles(folder);
  await expect(other.getByRole('textbox', { name: 'Folder' })).toHaveValue('trays');
  await other.getByLabel('Into project').fill('trays');
  await button(other, 'Import').click();
  await other.getByRole('link', { name: 'Library' }).click();
  await expect(other.getByRole('option', { name: /tray.png/ })).toBeVisible();
  await expect(other.getByRole('link', { name: 'Capture', exact: true })).toBeHidden();
  await expect(page.getByRole('banner')).toContainText('trays');

  await button(other, 'Export dataset').click();
  await expect(other.getByText('It is downloaded to this computer')).toBeVisible();
  const [download] = await Promise.all([other.waitForEvent('download'), button(other, 'Export').click()]);
  expect(Object.keys(unzipSync(readFileSync(await download.path()))).join()).toContain('tray.png');

  const chen = await browserAt(engine, 'host').signIn('Chen');
  await chen.call('people.add', { name: 'Wang', role: 'taster', password: passwordOf('Wang') });
  const schemeId = await chen.call('schemes.confirm', { scheme: presetSchemes('en').get('green') });
  const lotIds = [await chen.call('lots.save', { code: 'LOT-A' })];
  await chen.call('tastings.begin', { name: 'Spring', schemeId, lotIds, tasters: ['Wang'] });
  await other.goto(`${url}/#/panel/1`);
  await button(other, 'Lock to scoring').click();
  await expect(other.getByRole('dialog')).toContainText('only at the computer that holds the workspace');

  await button(page, 'Remove Li').click();
  await button(page, 'Remove').click();
  await signIn(other, 'Wang');
  await expect(button(other, /^Score the tasting/)).toBeVisible();
  await button(other, /^Score the tasting/).click();
  await other.getByRole('textbox').first().fill('91');
  await other.keyboard.press('Enter');
  const scores = async () => (await chen.call('tastings.scores', { tastingId: 1 })).servings[0].values[0];
  await expect.poll(scores).toBe(91);
  await expect(other.getByRole('navigation', { name: 'Screens' })).toBeHidden();
});
