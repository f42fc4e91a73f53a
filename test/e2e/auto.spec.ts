import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { tinyBackbone } from '../auto/tinyBackbones.ts';
import { serve } from '../support/leaflab.ts';
import { scratchFolder } from '../support/scratch.ts';
import { simulatedProject } from '../training/projects.ts';
import { test as base, expect, expectAccessible } from './fixtures.ts';

const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  async engine({}, use) {
    const { workspace, classIds, train } = await simulatedProject('tea-tray', 24);
    workspace.run('UPDATE classes SET eject = 1 WHERE id = ?', classIds[1]);
    await train({});
    // A store of its own, so that no other test finds what this one adds.
    const shared = process.env.LEAFLAB_BACKBONES;
    process.env.LEAFLAB_BACKBONES = scratchFolder();
    const engine = await serve(workspace.folder);
    process.env.LEAFLAB_BACKBONES = shared;
    await use(engine);
    await engine.stop();
  },
});

test("an engineer reads auto's choice, sets the threshold, sees a heat map and adds a backbone", async ({
  page,
  engine,
}) => {
  await page.goto('/#/train');
  await expect(page.getByRole('region', { name: 'How Auto chose' })).toContainText('Chosen: Shape, colour and texture');

  await page.getByRole('slider', { name: 'Ejection threshold' }).press('PageDown');
  await page.getByRole('switch', { name: /unlike anything/ }).click();
  const ejection = async () => (await engine.call('projects.list'))[0].ejection;
  await expect.poll(ejection).toEqual({ threshold: 0.4, novelty: null });
  await expect(page.getByText('Removes 100.0% of impurity, loses 0.0% of good product')).toBeVisible();

  await page.getByRole('button', { name: 'Show the heat map' }).click();
  await expect(page.getByRole('img', { name: /lit where the answer comes from/ })).toBeVisible();
  await expectAccessible(page);

  const folder = scratchFolder();
  writeFileSync(join(folder, 'model.safetensors'), tinyBackbone('resnet'));
  await page.getByRole('button', { name: 'From a folder' }).click();
  await page.getByRole('textbox', { name: 'Folder' }).fill(folder);
  await page.keyboard.press('Enter');
  await expect(page.getByText(/Pretrained backbones: resnet-/)).toBeVisible();
});
