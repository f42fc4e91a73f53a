import { expect, expectAccessible, test } from './fixtures.ts';

test('a newcomer starts a project, and language, theme and operator outlast a reload', async ({ page, engine }) => {
  await page.goto('/');
  await expectAccessible(page);
  await page.getByRole('button', { name: '中文' }).click();
  await page.getByRole('button', { name: '新建项目' }).click();
  await page.getByLabel('名称').fill('<b>大红袍</b>');
  await page.getByRole('combobox', { name: '模板' }).click();
  await page.getByRole('option', { name: '叶、梗、芽' }).click();
  await page.getByRole('button', { name: '创建' }).click();

  await page.getByRole('button', { name: '深色主题' }).click();
  await page.getByRole('button', { name: '选择操作员' }).click();
  await page.getByLabel('姓名').fill('技术员 1');
  await page.keyboard.press('Enter');
  await expect(page).toHaveURL(/#\/capture$/);

  await page.reload();
  await expect(page.getByRole('button', { name: '项目：<b>大红袍</b>' })).toBeVisible();
  await expect(page.getByRole('button', { name: '浅色主题' })).toBeVisible();
  await expect(page.getByRole('button', { name: '技术员 1' })).toBeVisible();
  const [project] = await engine.call('projects.list');
  expect(project.classes).toMatchObject([{ name: '叶' }, { name: '梗', eject: true }, { name: '芽' }]);
});
