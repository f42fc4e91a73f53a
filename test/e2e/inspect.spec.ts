// Every lot here is simulated.
import type { Page } from '@playwright/test';
import { encodePicture } from '../../src/main/vision/encode.ts';
import type { Picture } from '../../src/main/vision/picture.ts';
import { releasedWorkspace, scene } from '../inspection/pieces.ts';
import { serve } from '../support/leaflab.ts';
import { paintTray } from '../support/trays.ts';
import { controlsOf } from './controls.ts';
import { test as base, expect, expectAccessible } from './fixtures.ts';

const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  async engine({}, use) {
    const { workspace } = await releasedWorkspace();
    workspace.close();
    const engine = await serve(workspace.folder);
    await use(engine);
    await engine.stop();
  },
});

const verdict = (page: Page) => page.getByRole('status', { name: 'Verdict' });
const portions = (page: Page) => page.getByRole('group', { name: 'Portions' }).getByRole('button', { name: '#' });

async function drop(page: Page, picture: Picture) {
  const dataTransfer = await page.evaluateHandle(
    (bytes) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([Uint8Array.fromBase64(bytes)], 'portion.png'));
      return transfer;
    },
    Buffer.from(await encodePicture(picture, 'png')).toString('base64'),
  );
  await verdict(page).dispatchEvent('drop', { dataTransfer });
}

test('with no station a lot is dropped, judged, overruled and scaled, and a portion taken back', async ({
  page,
  engine,
}) => {
  const { button, card, choose } = controlsOf(page);
  await page.goto('/#/inspect/specifications');
  await button('New specification').click();
  await page.getByRole('textbox', { name: 'Name' }).fill('Buyer');
  await choose('Classes', 'stalk');
  await page.getByLabel('Most (%)').fill('107');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('alert')).toHaveText('A share lies between 0 and 100%.');
  await expectAccessible(page);
  await page.getByLabel('Most (%)').fill('7');
  await button('Save').dblclick();
  await expect(card('Buyer')).toContainText('stalk, by number≤ 7%');
  expect(await engine.call('specifications.list', { projectId: 1 })).toMatchObject([{ limits: [{ max: 0.07 }] }]);

  await page.getByRole('tab', { name: 'Inspect a lot' }).click();
  await drop(page, paintTray([]));
  await page.getByRole('dialog').getByLabel('Lot').fill('T1');
  await page.keyboard.press('Enter');
  await expect(verdict(page)).toContainText('Cannot judge');
  const { picture, pieces } = scene(100);
  const stalks = pieces.filter(({ className }) => className === 'stalk').length;
  await drop(page, picture);
  await expect(portions(page)).toHaveText([`#2 · ${pieces.length} pcs`, '#1 · left out']);
  await choose('Specification', 'Buyer');
  await expect(verdict(page)).toContainText(/RejectT1stalk, by number: .* ≤ 7%/);

  const counted = card('Shares').getByRole('row', { name: 'stalk' }).getByRole('cell').first();
  await expect(counted).toHaveText(new RegExp(`^${stalks} `));
  await button('Issue report').click();
  await page.getByRole('textbox', { name: 'Lab' }).fill('North lab');
  await page.getByLabel('Inspector').fill('Wang');
  await button('Issue').click();
  await button('Close').last().click();
  await expect(button(/^Report \d/)).toBeVisible();
  const outdated = page.getByText('has changed since the report');
  await expect(outdated).toBeHidden();
  await button(/^leaf \d+$/).click();
  await page.getByRole('img', { name: 'marked by class' }).locator('g path').first().click();
  await expectAccessible(page);
  await page.keyboard.type('2\n');
  await page.getByRole('dialog').getByRole('button', { name: 'stalk' }).dblclick();
  await expect(page.getByText('Overruled 1')).toBeVisible();
  await expect(outdated).toBeVisible();
  await page.reload();
  await expect(counted).toHaveText(new RegExp(`^${stalks + 1} `));

  // The marks begin 30% of 720 pixels apart.
  await button('Set the scale…').click();
  await button('Mark 2').press('ArrowRight');
  await page.getByLabel('Length (mm)').fill(String(0.31 * 720 * 0.3));
  await page.keyboard.press('Enter');
  await expect(button('0.3 mm/px')).toBeVisible();
  await expect(card('Size (mm)')).toBeVisible();

  const { share, high } = (await engine.job('inspection.run', { projectId: 1, lot: 'T1' })).classes[1].byCount;
  const limits = [{ of: 'share', classes: [2], max: share + 0.8 * (high - share) }];
  await engine.call('specifications.save', { projectId: 1, id: 1, name: 'Buyer', limits });
  await expect(verdict(page)).toContainText(/UndecidedT1Add about \d+ more portion/);

  await button('Take back').dblclick();
  await expect(portions(page)).toHaveCount(1);
  await expect(verdict(page)).toContainText('Cannot judge');
  await button('Undo').click();
  await expect(verdict(page)).toContainText('Undecided');
});

test('a technician begins on Inspect and captures unlabelled into the scanned lot, which a release judges anew', async ({
  page,
  engine,
}) => {
  const { button, choose } = controlsOf(page);
  const settings = { camera: 'simulated:loose-tea?size=320x240' };
  await engine.call('station.addProfile', { projectId: 1, name: 'Bench', settings });
  await page.goto('/#/capture');
  await choose('Class of the whole frame', 'stalk');
  await button('Who is working?').click();
  await page.getByRole('textbox', { name: 'Name' }).fill('Wang');
  await page.keyboard.press('Enter');
  await expect(verdict(page)).toContainText('No lot');
  await page.keyboard.press('F9');
  await expect(page.getByText('Scan the lot first.')).toBeVisible();

  await page.evaluate(() => {
    for (const key of ['T', '2', 'Enter', 'F9', 'F9'])
      document.body.dispatchEvent(new KeyboardEvent('keydown', { key, bubbles: true }));
  });
  await expect(portions(page)).toHaveText([/#1 · (\d|left out)/]);
  await expect(page.getByText('Scan the lot first.')).toBeHidden();
  expect(await engine.call('station.recent', { projectId: 1 })).toMatchObject([{ lot: 'T2', classId: null }]);

  await engine.job('runs.repeat', { runId: 1 });
  await page.getByRole('link', { name: 'Train' }).click();
  await button('Release for inspection…').click();
  await expect(page.getByRole('dialog')).toContainText(/No verdict or grade would change.*T2/);
  await button('Release').dblclick();
  await expect(page.getByText('Model 2 is released for inspection.')).toBeVisible();
  await page.getByRole('link', { name: 'Inspect' }).click();
  await expect(portions(page)).toHaveText([/#1 · (\d|left out)/]);
  expect(await engine.call('methods.list', { projectId: 1 })).toMatchObject([{ releasedBy: 'Wang' }, { version: 1 }]);
});
