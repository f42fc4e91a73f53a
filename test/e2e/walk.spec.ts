import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { encodePicture } from '../../src/main/vision/encode.ts';
import { leaflab } from '../support/leaflab.ts';
import { scratchFolder } from '../support/scratch.ts';
import { type Blot, leavesAndStalks, paintTray } from '../support/trays.ts';
import { controlsOf } from './controls.ts';
import { expect, test } from './fixtures.ts';

const PICTURES = 4;

async function photograph(file: string, blots: Blot[]) {
  writeFileSync(file, await encodePicture(paintTray(blots), 'png'));
}

test('pictures are imported, labelled, trained on, exported and pushed, and the model sorts', async ({ page }) => {
  const { button, card, choose } = controlsOf(page);
  const open = (screen: string) => page.getByRole('navigation').getByRole('link', { name: screen }).click();
  const [pictures, exported, sorter, elsewhere] = [1, 2, 3, 4].map(() => scratchFolder());
  // Eight leaves in the even pictures, and eight stalks in the odd ones.
  for (let picture = 0; picture < PICTURES; picture++) {
    const blots = leavesAndStalks(32).filter((_, at) => at % PICTURES === picture);
    await photograph(join(pictures, `${picture}.png`), blots);
  }

  await page.goto('/');
  await button(/^New project/).click();
  await page.getByRole('textbox', { name: 'Name' }).fill('Oolong');
  await choose('Template', /stalk/i);
  await button('Create').click();
  await button('Choose a folder').click();
  await page.getByRole('textbox', { name: 'Folder' }).fill(pictures);
  await page.keyboard.press('Enter');
  await expect(page.getByRole('listbox', { name: 'Pictures' }).getByRole('option')).toHaveCount(PICTURES);

  await open('Label');
  for (let done = 0; done < PICTURES; done++) {
    await expect(page.getByText(`${done + 1} / ${PICTURES}`, { exact: true })).toBeVisible();
    await expect(page.getByText('0 of 8 selected')).toBeVisible();
    const name = await page
      .getByText(/^\d\.png$/)
      .first()
      .innerText();
    await page.keyboard.press('Control+a');
    const saved = page.waitForResponse('**/api/objects.label');
    await page.keyboard.press(Number.parseInt(name, 10) % 2 ? '2' : '1');
    await saved;
    await page.keyboard.press('d');
  }

  await open('Train');
  await choose('Recipe', 'Leaf or stalk by outline');
  await button('Train').click();
  await expect(card('On unseen pictures')).toContainText(/100\.0%Balanced accuracy.*32 samples of 4 pictures/);
  await page.getByRole('link', { name: 'Deploy this model' }).click();

  await button('Export').click();
  await page.getByRole('textbox', { name: 'Folder' }).fill(exported);
  await page.keyboard.press('Enter');
  await expect(page.getByText(`The bundle is in ${exported}.`)).toBeVisible();
  await button('Push').click();
  await page.getByRole('textbox', { name: 'Folder' }).fill(sorter);
  await button('See what changes').click();
  await page.getByRole('dialog').getByRole('button', { name: 'Push', exact: true }).click();
  await expect(page.getByRole('dialog')).toContainText('delivered (delivery 1)');

  const delivered = join(sorter, 'Oolong', '1');
  expect(readFileSync(join(delivered, 'model.onnx'))).toEqual(readFileSync(join(exported, 'model.onnx')));
  await photograph(join(elsewhere, 'mixed.png'), leavesAndStalks(6));
  const [{ objects }] = await leaflab('predict', delivered, elsewhere);
  const ejected = objects.flatMap(({ x, eject }: { x: number; eject: boolean }) => (eject ? Math.round(x / 10) : []));
  expect(ejected.sort()).toEqual([15, 35, 55]);
});
