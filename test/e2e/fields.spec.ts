import { readValues } from '../../src/main/store/fieldLabels.ts';
import { getProject } from '../../src/main/workspace/projects.ts';
import { plainValue } from '../../src/shared/fields.ts';
import { range } from '../../src/shared/vector.ts';
import { type Blot, COLOURS, leavesAndStalks } from '../support/trays.ts';
import { expect, expectAccessible, test } from './fixtures.ts';
import { expectSelected, press, start } from './labelling.ts';

/** Of the objects 1 to 4, with a dash for none. */
function valuesOf(workspace, name?: string) {
  const { classes, fields } = getProject(workspace, 1);
  const field = fields.find((one) => one.name === name) ?? { id: 0, name: '', kind: 'choice' as const, classes };
  const stored = readValues(workspace, field, [1, 2, 3, 4]);
  return [1, 2, 3, 4].map((id) => (stored.has(id) ? plainValue(field, stored.get(id)) : '-')).join(' ');
}

test('grades are typed, and each leaf can be given its factors in turn', async ({ page, engine }) => {
  const leaves = range(4).map((at): Blot[] => [[400, 300, 200 + at, 90, COLOURS.brown]]);
  const { workspace } = await start(page, engine, 'gb-2635', leaves);
  await page.getByRole('button', { name: 'Check GB 2635…' }).click();
  await page.getByRole('button', { name: 'Confirm' }).click();
  await expect(page.getByText('yet to be checked')).toBeHidden();
  await expectAccessible(page);

  await page.keyboard.type('c3f\nC5F');
  await press(page, 'Escape');
  await page.keyboard.type('CX1K/');
  await expect(page.getByLabel('Type a name')).toBeFocused();
  await page.keyboard.insertText('Ｂ２ｆ');
  await expect.poll(() => valuesOf(workspace)).toBe('C3F CX1K B2F -');
  expect(valuesOf(workspace, 'position')).toBe('middle - upper -');

  await page.getByLabel('Every field before the next picture').check();
  await page.keyboard.type('gy12131240.5\n15\n');
  await expect(page.getByText('That was the last picture.')).toBeVisible();
  const last = ['maturity', 'body', 'colour intensity', 'length (cm)', 'damage (%)'].map((name) =>
    valuesOf(workspace, name).slice(6),
  );
  expect(last).toEqual(['ripe', 'medium', 'strong', '40.5', '15']);
  await press(page, 'Control+z', 'Control+z');
  await expect(page.getByRole('button', { name: 'length (cm)' })).toHaveAttribute('aria-pressed', 'true');
  expect(valuesOf(workspace, 'length (cm)')).toBe('- - - -');
});

test('a field is made, labelled and filtered on the wall', async ({ page, engine }) => {
  const { workspace } = await start(page, engine, 'leaf-stalk', [leavesAndStalks(4)], '/wall');
  await expect(page.getByRole('group', { name: 'Field' })).toBeHidden();
  await press(page, 'c');
  await page.getByRole('button', { name: 'New field…' }).click();
  await page.getByRole('textbox', { name: 'Name', exact: true }).fill('oil');
  await page.getByLabel('Values').fill('rich，lean');
  await press(page, 'Enter');
  await expect(page.getByLabel('Name of lean')).toBeVisible();
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Close' }).click();
  await engine.call('fields.add', { projectId: 1, name: 'mass', kind: 'number' });
  await expect(page.getByRole('button', { name: 'mass' })).toBeVisible();

  await page.getByRole('listbox', { name: 'Pieces' }).focus();
  await press(page, 'f', '2', '1', 'f', 'Home');
  await page.keyboard.type('1.5\n-2\n.5\n');
  await expect.poll(() => valuesOf(workspace, 'mass')).toBe('1.5 -2 0.5 -');
  expect([valuesOf(workspace), valuesOf(workspace, 'oil')]).toEqual(['- - - -', 'lean rich - -']);

  await page.getByRole('button', { name: 'Filter by other fields' }).click();
  await page.getByLabel('From').fill('0');
  await press(page, 'Enter');
  await expectSelected(page, 1, 2);
});
