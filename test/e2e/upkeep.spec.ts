import { existsSync, renameSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder } from '../support/scratch.ts';
import { controlsOf } from './controls.ts';
import { expect, expectAccessible, test } from './fixtures.ts';

test('a backup is restored in Settings, in every window, and the restore is undone', async ({ page, engine }) => {
  const { button } = controlsOf(page);
  await engine.call('projects.create', { name: 'Oolong' });
  const out = join(scratchFolder(), 'backup');
  const other = await page.context().newPage();
  await Promise.all([page.goto('/#/settings'), other.goto('/#/library')]);
  await page.getByRole('textbox', { name: 'Backup folder' }).fill(out);
  await button('Back up now').click();
  await expect(page.getByText(`Backed up to ${out}`)).toBeVisible();
  await page.getByRole('textbox', { name: 'Name', exact: true }).first().fill('Puer');
  await page.keyboard.press('Enter');
  await expect(controlsOf(other).button('Project: Puer')).toBeVisible();

  await button('Restore a backup…').click();
  const from = page.getByRole('textbox', { name: 'From a backup folder' });
  await from.fill(scratchFolder());
  await page.keyboard.press('Enter');
  await expect(from).toHaveAccessibleDescription(/holds no finished backup/);
  await from.fill(out);
  await Promise.all([page.waitForEvent('load'), button('Restore').dblclick()]);
  await expect(page.getByRole('dialog', { name: 'The backup is restored' })).toBeVisible();
  await button('Close').click();
  await expect(controlsOf(other).button('Project: Oolong')).toBeVisible();

  await button('Restore a backup…').click();
  await page.getByRole('radio', { name: /Before a restore/ }).check();
  await Promise.all([page.waitForEvent('load'), button('Restore').click()]);
  await button('Close').click();
  await expect(button('Project: Puer')).toBeVisible();
});

test('a workspace that will not open is restored in the window, and a moved one is not made anew', async ({
  page,
  engine,
}) => {
  const { button } = controlsOf(page);
  await engine.call('projects.create', { name: 'Oolong' });
  await engine.job('backups.snapshot');
  await engine.stop();
  truncateSync(join(engine.folder, 'leaflab.db'));
  await engine.restart();
  await page.goto('/');
  await expect(page.getByRole('alert')).toContainText('database is damaged');
  await expectAccessible(page);
  await button('Restore a backup…').click();
  await page.getByRole('radio', { name: /Daily copy/ }).check();
  await Promise.all([page.waitForEvent('load'), button('Restore').click()]);
  await button('Close').click();
  await expect(button('Project: Oolong')).toBeVisible();

  await engine.stop();
  renameSync(engine.folder, `${engine.folder}-moved`);
  await engine.restart();
  await button('Try again').click();
  await expect(page.getByRole('heading', { name: 'The workspace still will not open' })).toBeVisible();
  expect(existsSync(engine.folder)).toBe(false);
  await button('Make an empty workspace here').click();
  await expect(page.getByRole('heading', { name: 'Welcome to LeafLab' })).toBeVisible();
});

test('two clicks bin one project, which comes back under another name, and the bin is emptied', async ({
  page,
  engine,
}) => {
  const { button } = controlsOf(page);
  const names = async () => (await engine.call('projects.list')).map(({ name }: { name: string }) => name);
  const { id: projectId } = await engine.call('projects.create', { name: 'Keemun' });
  await engine.call('projects.create', { name: 'Oolong' });
  await page.goto('/#/settings');
  await button('Move to the bin').dblclick({ delay: 120 });
  await expect(button('Restore')).toBeVisible();
  expect(await names()).toEqual(['Keemun']);

  await engine.call('projects.create', { name: 'Oolong' });
  await button('Restore').click();
  const name = page.getByRole('dialog').getByRole('textbox', { name: 'Name' });
  await name.fill('Keemun');
  await page.keyboard.press('Enter');
  await expect(name).toHaveAccessibleDescription(/already called/);
  await name.fill('Old oolong');
  await page.keyboard.press('Enter');
  await expect.poll(names).toEqual(['Keemun', 'Old oolong', 'Oolong']);

  await engine.call('projects.delete', { projectId });
  await button('Empty the bin…').click();
  await expect(page.getByRole('dialog')).toContainText('Projects: 1. Pictures: 0.');
  await button('Delete for good').click();
  await expect(page.getByRole('dialog', { name: 'The bin is empty' })).toBeVisible();
  await button('Close').click();
  await expect(button('Empty the bin…')).toBeHidden();
  expect(await engine.call('projects.bin')).toEqual([]);
});
