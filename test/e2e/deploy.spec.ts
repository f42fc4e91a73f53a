import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { loadBundle } from '../../src/main/bundle/open.ts';
import { PROJECT, sceneOf, testRuntime, trainedLab } from '../line/lab.ts';
import { scratchFolder } from '../support/scratch.ts';
import { expect, expectAccessible, test } from './fixtures.ts';

const button = (page: Page, name: string | RegExp) => page.getByRole('button', { name, exact: true });
const confirm = (page: Page, name: string) =>
  page.getByRole('dialog').getByRole('button', { name, exact: true }).dblclick();

test('an engineer tries a model, exports it, pushes it to a folder and rolls back', async ({ page, engine }) => {
  const lab = await trainedLab(engine.folder);
  await page.goto('/#/deploy/try');
  await page.getByLabel('Picture file').fill(join(lab.frames, '1.png'));
  await page.keyboard.press('Enter');
  const bundle = await loadBundle(lab.bundleAt(null));
  const rejects = (await bundle.classify(sceneOf(1).picture).finally(bundle.close)).filter(({ eject }) => eject);
  const crosses = page.locator('[data-reject] path:last-child');
  await expect(crosses).toHaveCount(rejects.length);
  const { x, y, width, height } = await crosses.first().evaluate((cross: SVGPathElement) => {
    const { x, y, width, height } = cross.getBBox();
    return { x, y, width, height };
  });
  expect(rejects[0].measurements).toMatchObject({
    x: expect.closeTo(x + width / 2),
    y: expect.closeTo(y + height / 2),
  });
  await expectAccessible(page);

  await page.getByRole('tab', { name: 'Simulated line' }).click();
  await button(page, 'Sort for a minute').click();
  await expect(page.getByRole('region', { name: 'Simulated result' })).toContainText(
    /Purity of the product(9\d|100)\.\d%.*Pieces sorted2\d,\d{3}/,
  );
  await expectAccessible(page);

  const [out, stick] = [scratchFolder(), scratchFolder()];
  await button(page, 'Export').click();
  await page.getByLabel('Folder').fill(out);
  await page.keyboard.press('Enter');
  await expect(page.getByText('The bundle is in')).toBeVisible();
  await button(page, 'Push').click();
  await page.getByLabel('Folder').fill(stick);
  await page.keyboard.press('Enter');
  await confirm(page, 'Push');
  await expect(page.getByRole('dialog')).toContainText('delivered (delivery 1)');
  expect([join(out, 'model.onnx'), join(stick, PROJECT, '1', 'model.onnx')].map(existsSync)).toEqual([true, true]);

  await button(page, 'Done').click();
  await page.getByRole('tab', { name: 'Sorters' }).click();
  lab.bundleAt(0.25);
  await button(page, 'Push').click();
  await expect(page.getByRole('textbox', { name: 'Folder' })).toHaveValue(stick);
  await page.keyboard.press('Enter');
  await expect(page.getByRole('dialog')).toContainText('Thresholdlikeliest class → 25%');
  await expectAccessible(page);
  await confirm(page, 'Push');
  await button(page, 'Done').click();
  await button(page, `Roll back ${stick}`).dblclick();
  await expect(page.getByRole('dialog')).toContainText('Threshold25% → likeliest class');
  await confirm(page, 'Roll back');
  await button(page, 'Done').click();
  await expect(page.getByRole('region', { name: 'History' })).toContainText('delivery 1 is back, as delivery 3');
  await expect(button(page, /^Roll back/)).toHaveCount(0);
  expect(readdirSync(join(stick, PROJECT))).toEqual(['1', '2', '3']);
  await page.setViewportSize({ width: 1024, height: 768 });
  expect((await page.getByRole('cell', { name: /is back/ }).boundingBox())?.width).toBeGreaterThan(150);
});

test('an engineer registers a runtime, pushes twice, rolls back and pulls its doubts', async ({ page, engine }) => {
  const lab = await trainedLab(engine.folder);
  const runtime = await testRuntime({
    frames: lab.frames,
    loop: true,
    fps: 4,
    line: { doubtBelow: 1, mmPerPixel: 0.4 },
  });
  const answers: Promise<string>[] = [];
  page.on('response', (response) => response.url().includes('/api/') && answers.push(response.text().catch(() => '')));
  try {
    await page.goto('/#/deploy');
    await button(page, 'Add a sorter').click();
    await page.getByLabel('Name').fill('Line 1');
    await page.getByLabel('Address').fill(runtime.location);
    await page.getByLabel('Token').fill(`${runtime.credentials.secret} `);
    await page.getByLabel('Time budget').fill('0');
    await button(page, 'Save').click();
    await expect(page.getByRole('dialog').getByRole('alert')).toHaveText('Time budget, ms must be more than 0.');
    await page.getByLabel('Time budget').fill('');
    await expectAccessible(page);
    await button(page, 'Save').click();
    await expect(page.getByText(runtime.credentials.fingerprint)).toBeVisible();
    await button(page, 'It is the same: trust it').click();
    const row = page.getByRole('region', { name: 'What runs where' }).getByRole('row', { name: /Line 1/ });
    await expect(row).toContainText('No model');

    for (const version of [1, 2]) {
      lab.bundleAt(version / 4);
      await button(page, 'Push').click();
      await page.getByRole('checkbox', { name: 'Line 1' }).check();
      await button(page, 'See what changes').click();
      await confirm(page, 'Push');
      await expect(page.getByRole('dialog')).toContainText(`delivered (delivery ${version})`);
      await button(page, 'Done').click();
      await expect(row).toContainText(`SortingModel 1 · delivery ${version}stalk (bin 1) · ≥ ${25 * version}%`);
    }
    await button(page, 'Roll back Line 1').click();
    await confirm(page, 'Roll back');
    await button(page, 'Done').click();
    await expect(row).toContainText('SortingModel 1 · delivery 3');
    await expect(page.getByRole('region', { name: 'History' })).toContainText('delivery 1 is back, as delivery 3');

    await button(page, /^Pull doubtful pieces \([1-9]/).click();
    await expect(button(page, 'Label them')).toBeVisible();
    await expect(page.getByRole('region', { name: 'Line 1' })).toContainText(/Latency, p99.*Class shares.*Drift/);
    await expectAccessible(page);
    expect((await Promise.all(answers)).join()).not.toContain(runtime.credentials.secret);

    // Whether or not the cancel comes in time, the dialog and the table say what the line runs.
    lab.bundleAt(0.9);
    await button(page, 'Push').click();
    await page.getByRole('checkbox', { name: 'Line 1' }).check();
    await button(page, 'See what changes').click();
    await confirm(page, 'Push');
    await page.keyboard.press('Escape');
    await expect(page.getByRole('dialog')).toContainText(/Cancelled|delivered as/);
    const delivered = (await page.getByRole('dialog').innerText()).includes('delivered as');
    await button(page, 'Done').click();
    await expect(row).toContainText(`SortingModel 1 · delivery ${delivered ? 4 : 3}`);

    await engine.stop('SIGKILL');
    await expect(row).toContainText('Unknown');
    await expect(row).not.toContainText('Sorting');
    await engine.restart();
    await expect(row).toContainText('Sorting');

    await button(page, 'Edit Line 1').click();
    await button(page, 'Forget this sorter…').dblclick();
    await expect(page.getByRole('dialog')).toContainText('Forget Line 1?');
    expect(await engine.call('sorters.list')).toHaveLength(1);
    await button(page, 'Forget it').click();
    await expect(page.getByText('No sorter is registered')).toBeVisible();
  } finally {
    await runtime.stop();
  }
});
