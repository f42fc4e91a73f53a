import { presetSchemes } from '../../src/shared/panel/presets.ts';
import { leavesAndStalks } from '../support/trays.ts';
import { controlsOf } from './controls.ts';
import { expect, expectAccessible, test } from './fixtures.ts';
import { expectSelected, press, start } from './labelling.ts';

test('Help opens at the screen’s section, in the window’s language, and leaves the work alone', async ({
  page,
  engine,
}) => {
  const { button, title } = controlsOf(page);
  const help = page.getByRole('dialog');
  const heading = (name: string) => help.getByRole('heading', { name, exact: true });
  const { labels } = await start(page, engine, 'leaf-stalk', [leavesAndStalks(2)]);
  await press(page, 'Control+a');
  await expectSelected(page, 2, 2);
  await press(page, 'F1');
  await expect(heading('Label')).toBeInViewport();
  await expect(help.getByRole('img', { name: /^Label/ })).not.toHaveJSProperty('naturalWidth', 0);
  await expectAccessible(page);
  await press(page, '1');

  await help.getByRole('button', { name: 'release a model' }).click();
  await expect(heading('Release for inspection')).toBeInViewport();
  await help.getByRole('button', { name: 'the bundle', exact: true }).click();
  await expect(help.getByRole('heading', { level: 1 })).toContainText(/bundle/i);
  await button('Back').click();
  await expect(heading('Release for inspection')).toBeInViewport();
  await press(page, 'Escape');
  await expect(help).toBeHidden();
  await expectSelected(page, 2, 2);
  expect(labels()).toBe('00');

  await page.getByRole('tab', { name: 'Wall' }).click();
  await button('中文').click();
  await button('帮助（F1）').click();
  await expect(heading('成批标注')).toBeInViewport();
  await press(page, 'Escape');

  const schemeId = await engine.call('schemes.confirm', { scheme: presetSchemes('zh').get('green') });
  const lotIds = [await engine.call('lots.save', { code: 'LOT-A' })];
  await engine.call('tastings.begin', { name: 'Spring', schemeId, lotIds, tasters: ['Wang'] });
  const { seats } = await engine.call('tastings.get', { tastingId: 1 });
  await engine.call('scoring.lock', { tastingId: 1, pin: '2468' });
  await button(/^Wang/).click();
  await page.keyboard.type(`${seats[0].key}\n85`);
  const score = page.getByRole('textbox').first();
  await expect(score).toHaveValue('85');
  await press(page, 'F1');
  await expect(title('评分')).toBeInViewport();
  await press(page, 'Escape');
  await expect(help).toBeHidden();
  await expect(score).toBeFocused();
  await expect(score).toHaveValue('85');
});
