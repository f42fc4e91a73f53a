import { readFileSync } from 'node:fs';
import { getProject } from '../../src/main/workspace/projects.ts';
import { boxOutline } from '../../src/shared/geometry/outline.ts';
import { addTray, leavesAndStalks } from '../support/trays.ts';
import { controlsOf } from './controls.ts';
import { expect, expectAccessible, test } from './fixtures.ts';
import { expectSelected, press, start } from './labelling.ts';

test('Label marks material without an outline, outlines it on request, and takes that back', async ({
  page,
  engine,
}) => {
  const { button, card } = controlsOf(page);
  const { workspace } = await start(page, engine, 'leaf-stalk', [leavesAndStalks(2)]);
  await addTray(workspace, getProject(workspace, 1), leavesAndStalks(3), { objects: [] });
  await page.goto('/#/label/2');
  await expect(button('Places to check: 3')).toBeVisible();
  await expect(card('Finder')).toContainText('material but no outline');
  await expectAccessible(page);

  await button('Teach it and outline the rest').dblclick();
  await expectSelected(page, 0, 3);
  await expect(card('Finder')).toContainText('Pictures outlined again: 1, with 3 outlines in place of 0.');
  await expect(button('Places to check: 3')).toBeHidden();
  await page.reload();
  await expectSelected(page, 0, 3);
  await press(page, 'Control+z');
  await expectSelected(page, 0, 0);
});

test('the report counts missed, merged and invented pieces, and shows them also on paper', async ({ page, engine }) => {
  const { button, card, choose } = controlsOf(page);
  // Too few pieces for a network to be trained.
  const { objects } = await start(page, engine, 'leaf-stalk', [leavesAndStalks(8)]);
  const [place, ids] = [
    { projectId: 1, captureId: 1 },
    objects()
      .sort((a, b) => a.measurements.x - b.measurements.x)
      .map(({ id }) => id),
  ];
  for (const [at, id] of ids.entries())
    await engine.call('objects.label', { ...place, ids: [id], classId: 1 + (at % 2) });
  await engine.call('objects.draw', { ...place, outline: boxOutline({ x: 300, y: 300, width: 40, height: 40 }) });
  await engine.call('label.setState', { ...place, state: 'done' });

  await page.goto('/#/train');
  await choose('Recipe', 'Finder alone');
  await button('Train').click();
  await expect(card('On unseen pictures')).toContainText(
    '88.9%Found rightlyIt counted 8 pieces where people marked 9.',
  );
  await expect(card('Finding the pieces')).toContainText('Right8Missed1Merged0Invented0');
  await expect(card('Confusion matrix')).toBeHidden();
  await expectAccessible(page);
  await button('Save or print').click();
  const saved = page.waitForEvent('download');
  await button('Save as HTML').click();
  expect(readFileSync(await (await saved).path(), 'utf8')).toMatch(/data:image\/jpeg.*d="M300 300h40v40h-40z"/s);
  await button('Close').click();

  const { runId } = await engine.job('training.train', { projectId: 1, recipe: 'tea-shape' });
  const { balancedAccuracy } = (await engine.call('runs.get', { runId })).evaluation.scores;
  const endToEnd = `${((100 * balancedAccuracy * 8) / 9).toFixed(1)}%`;
  await page.goto(`/#/train/run/${runId}`);
  await expect(card('On unseen pieces')).toContainText(`${endToEnd}Balanced accuracy, end to end`);
  await expect(page.getByRole('list', { name: 'Models' }).getByRole('link').first()).toContainText(endToEnd);
});
