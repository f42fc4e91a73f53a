import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { leaflab, serve } from '../support/leaflab.ts';
import { scratchFolder } from '../support/scratch.ts';
import { expect, expectAccessible, test } from './fixtures.ts';

async function fromMenu(page: Page, item: string, label: string, path: string, action: string) {
  await page.getByRole('button', { name: /^Project: / }).click();
  await page.getByRole('menuitem', { name: item }).click();
  await page.getByLabel(label).fill(path);
  await page.getByRole('button', { name: action, exact: true }).click();
}

test('a project and a bundle come from another workspace, and a conflict is settled in Review', async ({
  page,
  engine,
}) => {
  test.slow();
  const [folder, file] = [scratchFolder(), join(scratchFolder(), 'demo.leaflab')];
  const { project: name, out: bundle } = await leaflab('demo', '-w', folder);
  const pack = () => leaflab('project', 'export', '-w', folder, '-p', name, '--out', file);
  await pack();

  await page.goto('/');
  await page.getByRole('button', { name: 'Import project' }).click();
  await page.getByLabel('Project package').fill(file);
  await page.keyboard.press('Enter');
  await expect(page.getByText(`Merged into ${name}`)).toBeVisible({ timeout: 60_000 });
  await page.getByRole('button', { name: 'Open the project' }).click();

  const other = await serve(folder);
  for (const [site, label] of [
    [other, 'theirs'],
    [engine, 'ours'],
  ] as const) {
    const classId = await site.call('classes.add', { projectId: 1, name: label });
    await site.call('objects.label', { projectId: 1, ids: [1, 2], classId });
  }
  await other.stop();
  await pack();
  await fromMenu(page, 'Import project', 'Project package', file, 'Import');
  await expect(page.getByText('Conflicting labels: 2')).toBeVisible({ timeout: 60_000 });
  await page.getByRole('dialog').getByRole('link', { name: 'Review' }).click();
  const conflicts = page.getByRole('region', { name: /Conflicting labels/ });
  await expect(conflicts.getByRole('group')).toHaveCount(2);
  await expectAccessible(page);
  await conflicts
    .getByRole('button', { name: /^theirs/ })
    .first()
    .dblclick();
  await expect(conflicts.getByRole('group')).toHaveCount(1);
  await conflicts.getByRole('button', { name: 'Keep all from here' }).click();
  await expect(conflicts).toBeHidden();
  const [{ classes }] = await engine.call('projects.list');
  const tiles = await engine.call('wall.tiles', { projectId: 1, ids: [1, 2] });
  expect(tiles.map(({ classId }) => classes.find(({ id }) => id === classId).name)).toEqual(['theirs', 'ours']);

  const stick = scratchFolder();
  await fromMenu(page, 'Export project', 'Save in', stick, 'Export');
  await expect(page.getByText(/^Exported .*\.leaflab/)).toBeVisible({ timeout: 60_000 });
  expect(readdirSync(stick)).toEqual([expect.stringMatching(/\.leaflab$/)]);

  await page.getByRole('button', { name: /^Project: / }).click();
  await page.getByRole('menuitem', { name: 'Import bundle' }).click();
  await page.getByLabel('The bundle’s folder').fill(bundle);
  await page.getByLabel('Into project').fill('Alone');
  await page.keyboard.press('Enter');
  await page.getByRole('button', { name: 'Open the model' }).click({ timeout: 60_000 });
  await expect(page.getByRole('region', { name: 'As the bundle states' })).toContainText('%');
  await page.getByRole('link', { name: 'Deploy this model' }).click();
  await expect(page.getByRole('button', { name: /Push/ }).first()).toBeVisible();
});
