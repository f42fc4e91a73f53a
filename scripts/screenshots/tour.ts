import type { Locator, Page } from '@playwright/test';
import { Workspace } from '../../src/main/workspace/workspace.ts';
import { presetSchemes } from '../../src/shared/panel/presets.ts';
import type { Scheme } from '../../src/shared/panel/scheme.ts';
import { type Language, text } from '../../src/shared/text.ts';
import { range } from '../../src/shared/vector.ts';
import type { Served } from '../../test/support/leaflab.ts';
import { scratchFolder } from '../../test/support/scratch.ts';
import { addShoots, addTobacco, TASTERS, writeScores } from './samples.ts';

/** Goes through the guides' tasks, and yields a picture's name whenever the page shows it. */
export async function* tour(page: Page, engine: Served, language: Language): AsyncGenerator<string> {
  const t = (en: string, zh: string): string => text(en, zh)[language];
  const button = (en: string, zh: string): Locator => page.getByRole('button', { name: t(en, zh) }).last();
  const open = (route: string): Promise<unknown> => page.goto(`${engine.origin}/#${route}`);
  const press = (key: string): Promise<void> => page.keyboard.press(key);
  async function openProject({ name }: { name: string }): Promise<void> {
    await open('/label');
    await button('Project: ', '项目：').click();
    await page.getByRole('menuitem', { name }).click();
    await page.getByRole('application').click({ position: { x: 5, y: 5 } });
  }

  page.setDefaultTimeout(60_000);
  await engine.call('operators.startShift', { name: t('Chen', '陈静'), role: 'engineer' });
  const { lotId, runId } = await engine.job('demo.build', { language });
  await open('/library');
  await page.reload();
  await page.getByRole('option').first().waitFor();
  await button('Progress: ', '项目进度：').click();
  yield 'steps';
  await press('Escape');
  yield 'library';

  await open(`/inspect/lot/${lotId}`);
  await page.getByRole('status').filter({ hasText: 'SIM-TRUCK' }).waitFor();
  yield 'inspect';

  // The demo leaves its last frame to be labelled.
  await open('/label/19');
  await page.getByRole('application').waitFor();
  await page.waitForTimeout(5000);
  yield 'label';

  await open('/label/wall');
  await page.getByRole('option').first().click();
  await page
    .getByRole('option')
    .nth(3)
    .click({ modifiers: ['Shift'] });
  yield 'wall';

  await open(`/train/run/${runId}`);
  await page.getByText(t('Confusion matrix', '混淆矩阵')).first().waitFor();
  yield 'train';

  await open('/deploy/try');
  await button('Show me one', '看一张示例').click();
  await page.locator('[data-reject]').first().waitFor();
  yield 'try';

  for (const line of [1, 2]) {
    const name = t(`Line ${line}`, `${line} 号线`);
    await engine.call('sorters.save', { name, address: scratchFolder(), mmPerPixel: 0.2 });
  }
  await open('/deploy');
  await page.getByRole('button', { name: t('Push', '下发'), exact: true }).click();
  await page.getByRole('checkbox', { name: t('All sorters', '全部分选机') }).check();
  await button('See what changes', '查看变化').click();
  await page
    .getByRole('dialog')
    .getByRole('button', { name: t('Push', '下发'), exact: true })
    .click({ trial: true });
  yield 'push';
  await page
    .getByRole('dialog')
    .getByRole('button', { name: t('Push', '下发'), exact: true })
    .click();
  await button('Done', '完成').click();

  await open(`/train/run/${runId}`);
  await button('Trace the model', '模型溯源').click();
  await page.getByRole('dialog').getByRole('table').waitFor();
  yield 'trace';
  await press('Escape');

  await open('/capture');
  await button('Try a simulated one', '试用模拟工位').click();
  await page.getByLabel(t('Lot (L)', '批次（L）')).first().fill('SIM-8');
  await press('Enter');
  await page
    .getByRole('img', { name: t('Live picture', '实时画面') })
    .first()
    .waitFor();
  await page.waitForTimeout(5000);
  yield 'capture';

  const scheme = presetSchemes(language).get('biluochun') as Scheme;
  const schemeId = await engine.call('schemes.confirm', { scheme });
  await engine.job('tastings.import', {
    path: writeScores(scheme, language),
    schemeId,
    name: t('Simulated scores', '模拟评分'),
  });
  await open('/panel/1');
  await page.getByRole('table').first().waitFor();
  yield 'results';

  const tasters = TASTERS.map((name) => name[language]);
  await engine.call('tastings.begin', { name: t('Spring tea', '春茶'), schemeId, lotIds: [1, 2, 3, 4], tasters });
  await open('/panel/2');
  await button('Cup labels', '样杯标签').waitFor();
  yield 'serving';

  const { seats } = await engine.call('tastings.get', { tastingId: 2 });
  await engine.call('scoring.lock', { tastingId: 2, pin: '2468' });
  await page.getByRole('button', { name: tasters[0] }).click();
  await page.getByLabel(t('Your key', '口令')).last().fill(seats[0].key);
  await press('Enter');
  await button('Hand over', '换人').waitFor();
  await page.keyboard.type('92\n88\n', { delay: 100 });
  yield 'sheet';
  await engine.call('scoring.unlock', { pin: '2468' });

  const workspace = new Workspace(engine.folder);
  const [tobacco, shoots] = [await addTobacco(workspace, language), await addShoots(workspace, language)];
  workspace.close();
  await page.reload();
  await openProject(tobacco);
  await button('Check GB 2635', '核对 GB 2635').click();
  await button('Confirm', '确认').click();
  await page.getByRole('dialog').waitFor({ state: 'hidden' });
  await page.keyboard.type('c3f', { delay: 300 });
  await page.getByText('leaf-2.jpg').first().waitFor();
  await button('Previous', '上一张').click();
  yield 'grades';

  await openProject(shoots);
  await press('t');
  await press('v');
  // Towards the shoot with three leaves.
  await page.mouse.move(130, 620);
  for (const _ of range(4)) await page.mouse.wheel(0, -150);
  yield 'parts';

  const password = 'simulated password';
  await engine.call('people.change', { id: 1, password });
  await open('/settings');
  await page.reload();
  await page.getByLabel(t('Name', '姓名')).fill(t('Chen', '陈静'));
  await page.getByLabel(t('Password', '密码')).fill(password);
  await press('Enter');
  await button('Add a person', '添加人员').waitFor();
  yield 'sharing';
}
