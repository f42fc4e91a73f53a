import { leavesAndStalks } from '../support/trays.ts';
import { controlsOf } from './controls.ts';
import { expect, expectAccessible, test } from './fixtures.ts';
import { expectSelected, press, start } from './labelling.ts';

test.use({ viewport: { width: 1366, height: 768 } });

test('the next step follows the labels, and rare commands are in a menu that leaves the keys working', async ({
  page,
  engine,
}) => {
  const { button, card } = controlsOf(page);
  await start(page, engine, 'fresh-shoot', [leavesAndStalks(4)]);
  const next = page.getByRole('link', { name: /^Next:/ });
  await expect(next).toHaveText('Next: Mark examples');

  await button('More').click();
  await page.getByRole('menuitem', { name: 'Lasso (L)' }).click();
  await expect(button('Lasso (L)')).toHaveAttribute('aria-pressed', 'true');
  await press(page, 'Tab', '1', 'Tab', '2');
  await expectSelected(page, 1, 2);
  await expect(next).toHaveText('Next: Make a model');

  // The fullest bar: all that can be switched on, then the tools for parts.
  for (const keys of [['h', 'g'], ['t']]) {
    await press(page, ...keys);
    await expect(button('More')).toBeInViewport({ ratio: 1 });
  }

  await button('Progress: 2/6 steps').click();
  await expectAccessible(page);
  await card('From pictures to a sorter').getByRole('link', { name: 'Make a model' }).click();
  await expect(page).toHaveURL(/#\/train/);
  await expect(card('From pictures to a sorter')).toBeHidden();

  await engine.stop();
  const lost = page.getByRole('alert').filter({ hasText: 'The engine has stopped' });
  const [banner, bar] = [await lost.boundingBox(), await page.getByRole('banner').boundingBox()];
  expect(bar?.y).toBe(banner?.height);
  await expect(page.getByRole('link', { name: 'Settings' })).toBeInViewport({ ratio: 1 });
});
