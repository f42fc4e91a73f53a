import { serve } from '../support/leaflab.ts';
import { scratchFolder } from '../support/scratch.ts';
import { simulatedProject } from '../training/projects.ts';
import { controlsOf } from './controls.ts';
import { test as base, expect } from './fixtures.ts';

const QUICK = { projectId: 1, recipe: 'tea-shape', settings: { studies: [], learners: [{ name: 'logistic' }] } };

/** Ten frames with some wrong labels. The last four lie in two lots, and the others in none. */
const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  async engine({}, use) {
    const { workspace, classIds } = await simulatedProject('loose-tea', 10);
    workspace.run('UPDATE objects SET class_id = ? + ? - class_id WHERE id % 7 = 0', ...classIds);
    workspace.run('UPDATE captures SET lot_id = NULL WHERE id <= 6');
    workspace.close();
    const engine = await serve(workspace.folder);
    await use(engine);
    await engine.stop();
  },
});

const share = (part: number, whole: number) => `${((100 * part) / whole).toFixed(1)}%`;

test('the report and its print show what counting the held-out answers gives, under present names', async ({
  page,
  engine,
}) => {
  const { button, card } = controlsOf(page);
  const { runId } = await engine.job('training.train', QUICK);
  await engine.call('lots.save', { id: 4, code: 'renamed' });
  const samples = (await engine.call('runs.samples', { runId })).map(({ lot, target, outputs }) => ({
    lot,
    truth: target,
    call: Number(outputs[1] > outputs[0]),
  }));
  const n = samples.length;
  const [[a, b], [c, d]] = [0, 1].map((truth) =>
    [0, 1].map((call) => samples.filter((one) => one.truth === truth && one.call === call).length),
  );
  const byChance = ((a + b) * (a + c) + (c + d) * (b + d)) / n ** 2;
  const [leafF1, stalkF1] = [a, d].map((hits) => (2 * hits) / (2 * hits + b + c));
  const ofLot = samples.filter(({ lot }) => lot === 'renamed');

  await page.goto('/#/train');
  await expect(card('On unseen pictures')).toBeVisible();
  const check = async (within) => {
    const part = (name: string) => within.getByRole('region', { name, exact: true });
    await expect(part('On unseen pictures')).toContainText(`${n} samples of 2 lots and 6 pictures`);
    await expect(part('On unseen pictures').locator('b')).toHaveText([
      share(a / (a + b) + d / (c + d), 2),
      share(a + d, n),
      share(a / (a + c) + d / (b + d), 2),
      share(leafF1 + stalkF1, 2),
      (((a + d) / n - byChance) / (1 - byChance)).toFixed(3),
    ]);
    await expect(part('Confusion matrix').locator('tbody td')).toHaveText([a, b, c, d].map(String));
    await expect(part('Each class').locator('tbody tr')).toHaveText([
      `leaf${share(a, a + b)}${share(a, a + c)}${share(leafF1, 1)}${a + b}`,
      `stalk${share(d, c + d)}${share(d, b + d)}${share(stalkF1, 1)}${c + d}`,
    ]);
    const misjudged = ofLot.filter(({ truth, call }) => truth !== call).length;
    await expect(part('Weakest lots')).toContainText(`renamed${share(misjudged, ofLot.length)}${ofLot.length}`);
    await expect(part('About this model')).toContainText(`Samples${n}Pictures10Lots2`);
  };
  await check(page);
  await button('Save or print').click();
  await check(page.getByRole('dialog'));
  await button('Close').click();

  const stick = scratchFolder();
  await engine.job('line.push', { projectId: 1, to: [stick], force: true });
  await expect(engine.call('runs.delete', { runId })).rejects.toThrow(/Model 1 is in use/);
  const other = await page.context().newPage();
  await other.goto('/#/train');
  await controlsOf(other).button('Delete this model').click();
  await expect(other.getByRole('dialog')).toContainText(`In use on ${stick}`);
  await controlsOf(other).button('Delete anyway').dblclick();
  for (const window of [other, page]) {
    await expect(controlsOf(window).title('No model yet')).toBeVisible();
    await expect(window.getByRole('alert')).toHaveCount(0);
  }
});

test('a bad setting is refused beside its field; a table outlives its engine, and is resumed once', async ({
  page,
  engine,
}) => {
  const { button, card, choose } = controlsOf(page);
  await page.goto('/#/train');
  await choose('Recipe', 'Leaf or stalk by outline');
  await button('Settings').click();
  const folds = page.getByRole('spinbutton', { name: 'Folds of the search' });
  await folds.fill('1');
  await button('Use').click();
  await expect(folds).toHaveAccessibleDescription('Folds of the search must be at least 2.');
  await folds.fill('5');
  const svm = page.locator('details', { hasText: 'Support vector machine' });
  await svm.locator('summary').click();
  await svm.getByRole('spinbutton', { name: 'C', exact: true }).fill('0');
  await svm.locator('summary').click();
  await button('Use').click();
  await expect(svm.getByText('C must be more than 0.')).toBeVisible();
  await button('Cancel').click();

  await button(/Run the paper's table/).dblclick();
  await expect(card('Training')).toBeVisible();
  await expect
    .poll(async () => (await engine.call('runs.list', { projectId: 1 })).length, { intervals: [20] })
    .toBeGreaterThan(0);
  await engine.stop('SIGKILL');
  await expect(card('Training')).toBeHidden();
  await engine.restart();
  await page.reload();
  await page.getByRole('link', { name: /Unfinished: \d of 6 rows/ }).click();
  await expect(page.getByRole('main')).toContainText(/Interrupted.*The best method may be among the missing/);
  await page.getByRole('main').getByRole('button', { name: 'Resume' }).dblclick();
  await expect(card("The paper's table").getByRole('link')).toHaveCount(6);
  await expect(page.getByText(/Unfinished|Interrupted/)).toHaveCount(0);
  expect(await engine.call('runs.list', { projectId: 1 })).toHaveLength(6);
});

test("another project's finished run leaves the open report alone", async ({ page, engine }) => {
  const { button, choose, title } = controlsOf(page);
  await engine.call('projects.create', { name: 'Other', template: 'blank', subject: 'whole' });
  await engine.call('preferences.set', { projectId: 1 });
  await page.goto('/#/train');
  await choose('Recipe', 'Leaf or stalk by outline');
  await button('Train').dblclick();
  await page.getByRole('button', { name: /loose-tea/ }).click();
  await page.getByRole('menuitem', { name: 'Other' }).click();
  await expect
    .poll(async () => (await (await engine.request('/api/jobs')).json()).map(({ state }) => state))
    .toEqual(['done']);
  await expect(page.getByRole('banner').getByRole('progressbar')).toBeHidden();
  await expect(title('No model yet')).toBeVisible();
  await expect(page).toHaveURL(/#\/train$/);
});
