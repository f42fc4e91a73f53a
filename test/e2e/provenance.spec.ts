import { readdirSync } from 'node:fs';
import { inspectedWorkspace } from '../support/inspected.ts';
import { serve } from '../support/leaflab.ts';
import { scratchFolder } from '../support/scratch.ts';
import { controlsOf } from './controls.ts';
import { test as base, expect, expectAccessible } from './fixtures.ts';

const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  async engine({}, use) {
    const engine = await serve((await inspectedWorkspace()).folder);
    await use(engine);
    await engine.stop();
  },
});

test('a sorter and a report lead to their model and its pictures, and the log tells who acted', async ({
  page,
  engine,
}) => {
  const { button } = controlsOf(page);
  await engine.call('operators.startShift', { name: 'Ann', role: 'engineer' });
  await engine.call('sorters.save', { name: 'Belt 1', address: scratchFolder() });
  await engine.job('line.push', { projectId: 1, to: ['Belt 1'], force: true });
  const { number } = await engine.job('reports.issue', { projectId: 1, lotId: 1, lab: 'North lab', inspector: 'Wang' });

  await page.goto('/#/deploy');
  await button('Trace the model').click();
  const trace = page.getByRole('dialog', { name: 'Trays · Model 1' });
  await expect(trace).toContainText(/Sent to Belt 1Ann.*SIM-1/s);
  await expectAccessible(page);
  await button('Export these pictures').click();
  const out = scratchFolder();
  await page.getByRole('textbox', { name: 'Save in' }).fill(out);
  await page.keyboard.press('Enter');
  await expect(trace).toContainText('Exported. Pictures');
  expect(readdirSync(out)).toEqual([expect.stringMatching(/^Trays-Model-1-folders/)]);

  await page.goto('/#/inspect/reports');
  await page.getByRole('row', { name: number }).getByText(number).click();
  await button('Trace the model').click();
  await expect(trace).toContainText('Release 1');

  await page.goto('/#/settings');
  await button('Open the log').click();
  await page.getByRole('searchbox').fill('belt');
  await expect(page.getByRole('dialog').getByRole('row')).toHaveText([
    /^When/,
    /AnnPushTraysBelt 1 · Model 1 · delivered/,
  ]);

  await page.goto('/#/train');
  await button('Limit the pictures').click();
  await page.getByRole('combobox', { name: 'Lots' }).fill('SIM-99');
  await button('Use these').click();
  await expect(page.getByRole('alert')).toContainText('"SIM-99"');
  await page.getByRole('combobox', { name: 'Lots' }).press('Backspace');
  await page.keyboard.type('sim-2\n');
  await button('Use these').click();
  await expect(page.getByText('Limited to: lots SIM-2')).toBeVisible();
});
