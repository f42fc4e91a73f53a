import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { groupSplits } from '../../src/main/recipes/trainingSet.ts';
import type { Dataset } from '../../src/main/training/dataset.ts';
import { groupingOf } from '../../src/main/training/grouping.ts';
import { warningsOf } from '../../src/main/training/warnings.ts';

/** Each sample is its class, its lot (or -) and its picture, one character each. */
function datasetOf(samples: string) {
  const rows = samples.split(' ');
  const names = [...new Set(rows.map(([name]) => name))];
  return {
    target: null,
    unusable: 0,
    simulated: false,
    classes: names.map((name) => ({ name })),
    samples: rows.map(([name, lot, picture], key) => ({
      target: names.indexOf(name),
      lot: lot === '-' ? null : lot,
      picture,
      key: `${key}`,
      mmPerPixel: null,
    })),
  } as Dataset;
}

test.each([
  ['five lots', 'A1a B1b A2c B2d A3e B3f A4g B4h A5i B5j', 'lot', 5, []],
  ['two lots', 'A1a B1b A2c B2d', 'lot', 2, [/only 2 separate lots/]],
  ['twins join their lots', 'A1a B1b A2a B2d A3e B3f', 'lot', 2, [/only 2/]],
  ['some without a lot', 'A1a B1b A2c B2d A-e', 'capture', 3, [/1 of 5 samples have no lot/]],
  ['one lot beside class folders', 'A-a A-b B-c B-d A1e A1f', 'capture', 5, [/4 of 6 samples have no lot/]],
  ['a rare class in one lot', 'A1a B1b A2c B2d C2e', 'lot', 2, [/only 2/, /Only one lot holds C/]],
  ['a lot for each class', 'A1a A1b B2c B2d', 'capture', 4, [/too few lots \(2\)/]],
  ['no lots', 'A-a A-b B-c B-d B-d', 'capture', 4, [/No picture has a lot/]],
  ['a picture for each class', 'A1a A1a B1b B1b', 'object', 4, [/too few pictures/]],
])('%s', (_, samples, unit, count, messages) => {
  const dataset = datasetOf(samples);
  const grouping = groupingOf(dataset);
  expect(grouping).toMatchObject({ unit, count });
  expect(warningsOf(dataset, grouping).map(({ en }) => en)).toEqual(
    messages.map((message) => expect.stringMatching(message)),
  );
});

test('no fold parts a lot or a picture that it claims to keep whole', async () => {
  const sample = fc.stringMatching(/^[AB][1-9-][a-z]$/);
  await fc.assert(
    fc.property(fc.array(sample, { minLength: 4, maxLength: 20 }), (rows) => {
      const dataset = datasetOf(rows.join(' '));
      const { unit, groups, byLot } = groupingOf(dataset);
      const lots = new Set(rows.map(([, lot]) => lot));
      expect(unit === 'lot' && lots.has('-')).toBe(false);
      if (byLot) expect(byLot.lots).toBe(lots.difference(new Set('-')).size);
      const ties = (index: number) => {
        const { lot, picture } = dataset.samples[index];
        return { lot: [picture, lot ?? picture], capture: [picture], object: [] }[byLot ? 'lot' : unit];
      };
      const splits = groupSplits(
        { targets: dataset.samples.map(({ target }) => target), classCount: 2, groups, seed: 1 },
        5,
      );
      expect(splits.flatMap(({ test }) => test)).toHaveLength(rows.length);
      for (const { train, test } of splits)
        expect(new Set(train.flatMap(ties)).intersection(new Set(test.flatMap(ties))).size).toBe(0);
    }),
    { seed: 1 },
  );
});
