import { join } from 'node:path';
import { simulateCube, simulateReferences } from '../../bench/cubes.ts';
import { scratchFolder } from '../support/scratch.ts';
import { expect, expectAccessible, test } from './fixtures.ts';

test('a cube arrives in a watched folder, and its bands and spectra are looked at', async ({ page, engine }) => {
  const [folder, sensor] = [scratchFolder(), { width: 40, height: 30, bands: 61 }];
  await engine.call('projects.create', { name: 'Cubes', template: 'blank', subject: 'whole' });
  await simulateReferences(folder, sensor);
  await page.goto('/#/library');
  await page.getByRole('button', { name: 'Choose a folder' }).click();
  await page.getByRole('textbox', { name: 'Folder' }).fill(folder);
  await page.getByRole('checkbox', { name: 'Watch the folder' }).check();
  await page.getByRole('dialog').getByRole('button', { name: 'Import' }).click();
  await simulateCube(join(folder, 'dish'), sensor, 0, 1);
  await expect(page.getByText('Watching for cubes. Imported: 1')).toBeVisible({ timeout: 60_000 });

  await page.getByRole('listbox', { name: 'Pictures' }).getByRole('option').click();
  await page.getByRole('button', { name: 'View bands and spectra' }).click();
  const viewer = page.getByRole('dialog');
  const picture = viewer.getByRole('button', { name: 'Cube:' });
  await picture.click({ position: { x: 1, y: 1 } });
  await picture.press('Shift+ArrowRight');
  await viewer.getByRole('slider', { name: 'Band' }).press('End');
  // The simulated tea reflects about half at 1000 nm.
  await expect(viewer.getByText(/^10, 0 · 1000\.0 nm · 0\.[45]/)).toBeVisible();
  await expect(viewer.getByText('0, 0', { exact: true }), 'the pinned spectrum').toBeVisible();
  await expect(picture.locator('img')).toHaveAttribute('src', /60%2C60%2C60/);
  await viewer.getByRole('button', { name: 'False colour' }).click();
  await expect(viewer.getByRole('slider')).toHaveCount(3);
  await expectAccessible(page);
});
