import { readdirSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { shippedFile } from '../../src/main/installation.ts';
import { QUICK_RECIPE, TRAY_SCORES, trayWorkspace } from '../panel/trays.ts';
import { expect, expectAccessible, test } from './fixtures.ts';

const TASTERS = ['Taster 1', 'Taster 2', 'Taster 3', 'Taster 4'];
const FACTORS = 5;
const PHONE = { viewport: { width: 375, height: 667 }, hasTouch: true, isMobile: true };
const TABLET = { viewport: { width: 1024, height: 768 } };

const button = (page: Page, name: string | RegExp) => page.getByRole('button', { name, exact: true });

async function pick(page: Page, field: string, option: string | RegExp) {
  await page.getByRole('combobox', { name: field }).click();
  await page.getByRole('option', { name: option }).click();
}

async function setUp(page: Page) {
  await page.goto('/#/panel');
  await button(page, 'New tasting').click();
  await page.getByLabel('Name').fill('Spring');
  await pick(page, 'Scheme', /Biluochun.*to confirm/);
  await expectAccessible(page);
  await button(page, 'Confirm').click();
  await page.getByRole('combobox', { name: 'Lots' }).click();
  for (const lot of [1, 2, 3, 4]) await page.getByRole('option', { name: `SIM-${lot}` }).click();
  await page.keyboard.press('Escape');
  await page.getByRole('combobox', { name: 'Tasters' }).fill(TASTERS.join(', '));
  await page.keyboard.press('Enter');
  await button(page, 'Begin').click();

  await pick(page, 'Network', /^127\.0\.0\.1/);
  await page.getByLabel('Port', { exact: true }).fill('0');
  await button(page, 'Let phones in').click();
  await expect(page.getByText(/Listening at/)).toBeVisible();
  await expectAccessible(page);
}

async function type(page: Page, scores: number[]) {
  await expect(page.getByRole('textbox').first()).toBeFocused();
  for (const score of scores) {
    await page.keyboard.type(String(score));
    await page.keyboard.press('Enter');
  }
}

async function tap(page: Page, scores: number[]) {
  const centres = new Map<string, [number, number]>();
  for (const key of scores.flatMap((score) => [...String(score), 'Next'])) {
    if (!centres.has(key)) {
      const { x = 0, y = 0, width = 0, height = 0 } = (await button(page, key).boundingBox()) ?? {};
      expect(Math.min(width, height)).toBeGreaterThanOrEqual(44);
      centres.set(key, [x + width / 2, y + height / 2]);
    }
    await page.touchscreen.tap(...(centres.get(key) as [number, number]));
  }
}

/** One answer is lost on its way back, then the network goes, and the page is reloaded before it is all sent. */
async function scoreOnFlakyPhone(phone: Page, scores: number[]) {
  await tap(phone, [150]);
  await expect(phone.getByRole('alert')).toContainText('Appearance takes 0 to 100');
  for (const _ of '150') await button(phone, 'Backspace').tap();
  await tap(phone, scores.slice(0, 1));
  await button(phone, 'bright').tap();
  await expectAccessible(phone);
  await expect(phone.getByRole('status')).toHaveText('Saved');

  await phone.route('**/entry', async (route) => {
    await route.fetch().catch(() => {});
    await route.abort().catch(() => {});
  });
  await tap(phone, scores.slice(1, 4));
  await expect(phone.getByRole('alert')).toContainText('No connection');
  await phone.reload();
  await expect(phone.getByRole('status')).toHaveText('3 to send');
  await phone.context().setOffline(true);
  await phone.unrouteAll();
  await tap(phone, scores.slice(4));
  await expect(phone.getByRole('status')).toContainText('to send');
  await phone.context().setOffline(false);
}

async function expectNothingElse(link: string, engineOrigin: string) {
  const { origin, pathname } = new URL(link);
  const token = pathname.replaceAll('/', '');
  const screen = readdirSync(shippedFile('out/renderer/assets')).find((name) => name.startsWith('PanelScreen'));
  const paths = [
    'api/projects.list',
    'api/tastings.scores',
    'api/jobs',
    'events',
    'index.html',
    'manifest.json',
    `assets/${screen}`,
  ];
  for (const url of [
    ...paths.flatMap((path) => [link + path, `${origin}/${path}`]),
    origin,
    `${link}assets/..%2Findex.html`,
  ]) {
    for (const method of ['GET', 'POST']) expect((await fetch(url, { method })).status, `${method} ${url}`).toBe(404);
  }
  for (const path of [pathname, `/?ticket=${token}`, `/api/scoring.sheet?input={"token":"${token}"}`]) {
    expect((await fetch(engineOrigin + path, { redirect: 'manual' })).status).toBe(401);
  }
  const sheet = await (await fetch(`${link}sheet`)).json();
  expect(Object.keys(sheet)).toEqual(['taster', 'factors', 'cups']);
  expect(JSON.stringify(sheet)).not.toMatch(/SIM-|Spring|Taster [134]|grade/);
  return sheet;
}

test('four tasters score at once, and their grades train a model', async ({ page, browser, engine }) => {
  const { workspace, project } = await trayWorkspace(engine.folder);
  workspace.close();
  await setUp(page);

  const tasting = { tastingId: 1 };
  const [{ seats }, links, { servings, samples }] = await Promise.all(
    ['tastings.get', 'phones.links', 'tastings.scores'].map((name) => engine.call(name, tasting)),
  );
  const scoresOf = (taster: number): number[] =>
    servings
      .filter((cup) => cup.taster === taster)
      .flatMap(({ sample }) => Array(FACTORS).fill(TRAY_SCORES[samples[sample].at(-1) - 1] + taster));
  await button(page, 'Cup labels').click();
  await expect(page.frameLocator('iframe').locator('figure')).toHaveCount(16);
  await button(page, 'Cancel').click();

  await button(page, 'Lock to scoring').click();
  for (const label of [/Leader’s PIN/, /PIN again/]) await page.getByLabel(label).fill('2468');
  await button(page, 'Lock').click();
  await button(page, /^Taster 1/).click();
  await page.getByLabel('Your key').fill(seats[0].key);
  await page.keyboard.press('Enter');
  const [phone, ...tablets] = await Promise.all(
    [PHONE, TABLET, TABLET].map(async (device, place) => {
      const screen = await (await browser.newContext(device)).newPage();
      await screen.goto(links[place + 1].link);
      return screen;
    }),
  );
  await Promise.all([
    type(page, scoresOf(0)),
    scoreOnFlakyPhone(phone, scoresOf(1)),
    ...tablets.map((tablet, place) => type(tablet, scoresOf(place + 2))),
  ]);
  for (const screen of [page, phone, ...tablets])
    await expect(screen.getByRole('status')).toHaveText('All scored and saved');

  const sheet = await expectNothingElse(links[1].link, engine.origin);
  expect(sheet.cups.flatMap(({ marks }) => marks.map(({ value }) => value))).toEqual(scoresOf(1));
  expect(sheet.cups[0].marks[1].terms).toEqual(['bright']);
  await expect(engine.call('tastings.scores', tasting)).rejects.toThrow(/locked to scoring/);
  for (const screen of [phone, ...tablets]) await screen.context().close();

  await button(page, 'Hand over').click();
  await button(page, 'Leader: unlock').click();
  await page.getByLabel('Leader’s PIN').fill('2468');
  await page.keyboard.press('Enter');
  await button(page, 'Close the tasting').click();
  await button(page, 'Close it').click();
  const results = page.getByRole('table', { name: 'Samples', exact: true });
  await expect(results.getByRole('row', { name: /^SIM-1/ })).toContainText('194.50grade 1');
  await expect(results.getByRole('row', { name: /^SIM-4/ })).toContainText('464.50grade 4');
  expect((await fetch(`${links[1].link}sheet`)).status).toBe(404);
  await expectAccessible(page);

  await page.getByRole('tab', { name: 'Plots' }).click();
  await expect(page.getByRole('region', { name: 'Consensus PCA: samples' }).getByText('SIM-3')).toBeVisible();
  await page.getByRole('tab', { name: 'Training' }).click();
  await button(page, 'Label 12 from the grades').click();
  await expect(button(page, 'Label 0 from the grades')).toBeDisabled();
  const { runId } = await engine.job('training.train', { projectId: project.id, ...QUICK_RECIPE });
  expect(await engine.call('runs.get', { runId })).toMatchObject({
    basis: { classes: [{ name: 'grade 1' }, { name: 'grade 4' }] },
    evaluation: { unit: 'lot', scored: 12 },
  });
  await expect(page.getByRole('row', { name: /^Model 1 4/ })).toBeVisible();
});
