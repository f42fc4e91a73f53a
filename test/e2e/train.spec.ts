import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { serve } from '../support/leaflab.ts';
import { scratchFolder } from '../support/scratch.ts';
import { simulatedProject } from '../training/projects.ts';
import { controlsOf } from './controls.ts';
import { test as base, expect, expectAccessible } from './fixtures.ts';

const STALK = '<b>stalk</b>';

const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  async engine({}, use) {
    const { workspace, classIds } = await simulatedProject('loose-tea', 6);
    workspace.run('UPDATE classes SET name = ? WHERE id = ?', STALK, classIds[1]);
    // A few wrong labels give the report mistakes to show.
    workspace.run('UPDATE objects SET class_id = ? WHERE id % 9 = 0', classIds[1]);
    workspace.close();
    const engine = await serve(workspace.folder);
    await use(engine);
    await engine.stop();
  },
});

test("a paper's recipe is reported, saved as one file, and run as its table", async ({ page, browser, engine }) => {
  const { button, card, title, choose } = controlsOf(page);
  await page.goto('/#/train');
  await expect(title('No model yet')).toBeVisible();
  await expect(page.getByRole('combobox', { name: 'Recipe' })).toHaveText('Auto');
  await choose('Recipe', 'Leaf or stalk by outline');
  await button('Train').click();

  await expect(title('Model 1')).toBeVisible();
  const { scores, intervals } = (await engine.call('runs.get', { runId: 1 })).evaluation;
  const figures = [scores.balancedAccuracy, intervals.balancedAccuracy.low].map((share) => (100 * share).toFixed(1));
  await expect(card('On unseen lots')).toContainText(`${figures[0]}%Balanced accuracy95% interval: ${figures[1]}%`);
  await expect(card('On unseen lots')).toContainText('Random 80/20 split');
  await expect(card('Checks on the data')).toContainText('simulated');
  const charts = [
    'Importance',
    'Each feature alone',
    'Learning curve',
    'Validation curve',
    'PCA scatter',
    'LDA loadings',
  ];
  for (const name of charts) await expect(card(name).locator('svg text').first()).toBeVisible();
  await expect(card('Decision tree')).toContainText(/≤.*<b>stalk<\/b>/);
  await expectAccessible(page);

  await button('Save or print').click();
  const download = page.waitForEvent('download');
  await button('Save as HTML').click();
  const file = join(scratchFolder(), 'report.html');
  await (await download).saveAs(file);
  await button('Close').click();
  const saved = await browser.newPage({ offline: true });
  await saved.goto(pathToFileURL(file).href);
  await expect(saved.locator('body')).toContainText(`${figures[0]}%`);
  await expect(saved.getByRole('columnheader', { name: STALK })).toBeVisible();
  await expect(controlsOf(saved).card('PCA scatter').locator('circle')).not.toHaveCount(0);
  await controlsOf(saved).card('Confusion matrix').getByRole('link').last().click();
  await expect(saved.locator(':target img').first()).toHaveJSProperty('naturalWidth', 160);
  expect((await saved.pdf()).toString('latin1')).toContain('/Subtype /Image');
  await saved.close();

  await button(`Labelled ${STALK}, called leaf: ${scores.confusion[1][0]}`).click();
  await expect(page.getByRole('dialog').getByRole('img')).toHaveCount(scores.confusion[1][0]);
  await page.getByRole('dialog').getByRole('link').first().click();
  await expect(page).toHaveURL(/#\/label\/\d+\/\d+/);
  await expect(page.getByRole('dialog')).toBeHidden();

  await page.goBack();
  await choose('Recipe', 'Leaf or stalk by outline');
  await button(/Run the paper's table/).click();
  await expect(card("The paper's table").getByRole('link')).toHaveCount(6);
  await card("The paper's table").getByRole('link', { name: 'Selected · Decision tree' }).click();
  await expect(card('About this model')).toContainText('LearnerDecision tree');
});

test('a recipe is composed, repeated, compared and deleted; a network is watched and cancelled', async ({ page }) => {
  const { button, card, title, choose } = controlsOf(page);
  const tick = (name: string | RegExp, on = true) => page.getByRole('checkbox', { name }).setChecked(on);
  await page.goto('/#/train');
  await button('Compose').click();
  const features = page.getByRole('group', { name: 'Features' }).getByRole('checkbox');
  for (const feature of (await features.all()).slice(1)) await feature.uncheck();
  await tick('Support vector machine', false);
  await tick('Nearest neighbours');
  await page.getByText('Fix settings of: Nearest neighbours').click();
  await page.getByRole('spinbutton', { name: 'Neighbours' }).fill('2');
  await page.getByRole('textbox', { name: 'Save as' }).fill('Line 3');
  await expectAccessible(page);
  await button('Save and use').click();
  await button('Train').click();
  await expect(title('Model 1 · Line 3')).toBeVisible();
  await expect(card('About this model')).toContainText(/Features10.*Nearest neighbours.*Neighbours2/);

  await button('Repeat').click();
  await expect(title('Model 2')).toBeVisible();
  await tick('Compare: Model 1');
  await tick('Compare: Model 2');
  await page.getByRole('link', { name: 'Compare' }).click();
  const kappas = page.getByRole('row', { name: 'Kappa' }).getByRole('cell');
  await expect(kappas).toHaveCount(2);
  await expect(kappas.first()).toHaveText(await kappas.last().innerText());

  await card('Figures').getByRole('link', { name: 'Model 2' }).click();
  await button('Delete this model').click();
  await button('Delete').click();
  await expect(page.getByRole('list', { name: 'Models' }).getByRole('link')).toHaveText([/Model 1/]);

  const trainNetwork = async (epochs: number) => {
    await button(/^Settings/).click();
    await page.getByRole('spinbutton', { name: 'Epochs' }).fill(String(epochs));
    await page.getByRole('spinbutton', { name: 'Copies' }).fill('1');
    await button('Use').click();
    await button('Train').click();
  };
  await choose('Recipe', /shoot/i);
  await trainNetwork(1000);
  await expect(card('Training').getByRole('region', { name: 'Loss' })).toBeVisible();
  await card('Training').getByRole('button', { name: 'Cancel' }).click();
  await trainNetwork(1);
  await expect(title('Model 3')).toBeVisible();
  await expect(card('Inside the network')).toBeVisible();

  await choose('Learn', 'score');
  await choose('Recipe', 'Tray grade');
  await button('Train').click();
  await expect(card('On unseen lots · score')).toContainText('RMSE');
  await expect(card('Predicted against true').locator('circle')).not.toHaveCount(0);
});
