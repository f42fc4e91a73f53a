// A simulated project with two fields, and a run with two models.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { release } from '../../src/main/inspection/release.ts';
import { serve } from '../support/leaflab.ts';
import { scratchFolder } from '../support/scratch.ts';
import { label, trainPair } from '../training/labelled.ts';
import { simulatedProject } from '../training/projects.ts';
import { controlsOf } from './controls.ts';
import { test as base, expect, expectAccessible } from './fixtures.ts';

const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  async engine({}, use) {
    const tea = await simulatedProject('loose-tea', 8);
    label(tea, 'size', 'ordered', ['short', 'long'], ({ length }) => (length < 65 ? 'short' : 'long'));
    label(tea, 'length', 'number', [], ({ length }) => 0.3 * length);
    tea.workspace.run('UPDATE classes SET eject = 1 WHERE id = ?', tea.classIds[1]);
    await trainPair(tea);
    await release(tea.context, { projectId: tea.projectId });
    tea.workspace.close();
    const engine = await serve(tea.workspace.folder);
    await use(engine);
    await engine.stop();
  },
});

test('a report shows both models and each field, either is exported, and a limit is set on a field', async ({
  page,
}) => {
  const { button, card, choose } = controlsOf(page);
  await page.goto('/#/train/run/1');
  await expect(card('Fields').getByRole('rowheader')).toHaveText(['size', 'length']);
  const lead = card('On unseen lots')
    .getByText(/^\d+\.\d%$/)
    .first();
  await expect(lead).toHaveText(/^(9\d|100)\./);
  await expect(card('Ejection threshold').getByRole('status').filter({ hasText: 'Removes' })).toHaveText([
    /^Line model: Removes \d\./,
    /^Lab model: Removes (9\d|100)\./,
  ]);
  await page.getByRole('radio', { name: 'Line model' }).check();
  await expect(lead).toHaveText(/^\d\./);
  await expectAccessible(page);

  await page.goto('/#/deploy');
  await button('Export').click();
  const [dialog, out] = [page.getByRole('dialog'), scratchFolder()];
  await dialog.getByRole('textbox', { name: 'Folder' }).fill(out);
  await choose('Model', /Line model/);
  await dialog.getByRole('button', { name: 'Export' }).click();
  await expect(dialog).toBeHidden();
  expect(JSON.parse(readFileSync(join(out, 'manifest.json'), 'utf8'))).toMatchObject({ modelVersion: 1, role: 'line' });

  await page.goto('/#/inspect/specifications');
  await button('New specification').first().click();
  await dialog.getByRole('textbox', { name: 'Name' }).fill('Buyer');
  await choose('Limit on', 'Share in a field');
  await choose('Field', 'size');
  await choose('Values, together', 'long');
  await dialog.getByLabel('Most (%)').fill('1');
  await button('Save').click();
  await expect(page.getByText('size: long, by number')).toBeVisible();

  await page.goto('/#/inspect');
  await page.getByRole('combobox', { name: 'Lot (L)' }).fill('lot 1');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('status', { name: 'Verdict' })).toContainText('Reject');
  await expect(card('size').getByRole('rowheader')).toHaveText(['short', 'long']);
  await expect(card('length')).toContainText('Mean');
});
