import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { PYTHON } from '../../scripts/python.ts';
import { Random } from '../../src/main/learn/random.ts';
import { servingPlan } from '../../src/main/panel/servingPlan.ts';
import { concordance } from '../../src/main/panel/statistics/concordance.ts';
import { chiSquaredP, fTest } from '../../src/main/panel/statistics/distributions.ts';
import { transposed } from '../../src/main/panel/statistics/grid.ts';
import { panelReport } from '../../src/main/panel/statistics/report.ts';
import { ruleOfAttribute, ruleOfScheme, sampleResults } from '../../src/main/panel/statistics/sampleResults.ts';
import { overlaps, placeNames } from '../../src/renderer/panel/results/placeNames.ts';
import { presetSchemes } from '../../src/shared/panel/presets.ts';
import { schemeFault, schemeSchema } from '../../src/shared/panel/scheme.ts';
import { range } from '../../src/shared/vector.ts';
import reference from '../reference/panel.json' with { type: 'json' };
import { leaflab } from '../support/leaflab.ts';
import { lacksPython, lacksShared, shared } from '../support/needs.ts';
import { scratchFolder } from '../support/scratch.ts';
import { preset } from './bench.ts';

/** Each row is a taster, a sample and the values. */
function scoresOf(rows: (number | null)[][]) {
  const names = (column: number) => range(Math.max(...rows.map((row) => Number(row[column]))) + 1).map(String);
  const servings = rows.map(([taster, sample, ...values]) => ({
    taster: Number(taster),
    sample: Number(sample),
    values,
  }));
  return { tasters: names(0), samples: names(1), attributes: servings[0].values.map((_, i) => `a${i}`), servings };
}

/** Numbers agree to seven significant figures, however small a p-value is. */
function near(expected: unknown): unknown {
  if (typeof expected === 'number') {
    const floor = Math.abs(expected) < 1e-13 && expected <= 0 ? 1e-12 : 0;
    return expect.toSatisfy(
      (value) => Math.abs(value - expected) <= 1e-7 * Math.abs(expected) + floor,
      `≈ ${expected}`,
    );
  }
  if (Array.isArray(expected)) return expected.map(near);
  return expected && Object.fromEntries(Object.entries(expected).map(([name, part]) => [name, near(part)]));
}

describe.each(Object.entries(reference))('%s', (name, expected) => {
  const scores = scoresOf(expected.rows);
  const report = panelReport(scores, ruleOfAttribute(2));

  test('ANOVA, ICC, W and each taster agree with statsmodels and SciPy', () => {
    expect(report.attributes).toMatchObject(near(expected.attributes) as object);
    expect(report.pearson?.map((row, a) => row.slice(0, a))).toMatchObject(near(expected.pearsonOfLast) as object);
  });

  test('totals and means are least-squares means, also when trimmed', () => {
    const means = transposed(expected.attributes.map((attribute) => attribute.means));
    expect(report.samples.map((sample) => sample.means)).toMatchObject(near(means) as object);
    const shown = (totals: number[]) => totals.map((total) => expect.closeTo(total, 1.99));
    expect(report.samples.map(({ total }) => total)).toEqual(shown(expected.attributes[2].means));
    if (scores.tasters.length < 5) return;
    const trimmed = sampleResults(scores, { ...ruleOfAttribute(2), averaging: 'trimmed' });
    expect(trimmed.map(({ total }) => total)).toEqual(shown(expected.trimmedOfLast));
  });

  test('the consensus agrees with scikit-learn', () => {
    const figures = ({ explained, samples }: typeof expected.consensus) => [
      ...explained,
      ...samples.flatMap(({ x, y }) => [x, y]),
    ];
    // The PCA centres in single precision, as its ONNX graph does.
    expect(report.consensus && figures(report.consensus)).toEqual(
      figures(expected.consensus).map((value) => expect.closeTo(value, 4)),
    );
  });

  test('what the data lack is said', () => {
    const notes = report.notes.map(({ en }) => en).join(' ');
    expect(notes.includes('missing')).toBe(!['balanced', 'single replicate'].includes(name));
    expect(notes.includes('Nothing was scored twice')).toBe(name.startsWith('single'));
  });
});

test('ICC gives the values of Shrout and Fleiss’s example', () => {
  const bySample = ['9258', '6132', '8468', '7126', 'a569', '6247'].map((row) =>
    [...row].map((x) => Number.parseInt(x, 16)),
  );
  const { icc, iccOfMean, iccConsistency } = concordance(transposed(bySample)) ?? {};
  expect([icc, iccOfMean, iccConsistency].map((value) => value?.toFixed(2))).toEqual(['0.29', '0.62', '0.71']);
});

test('tasters who contradict each other have no ICC of their mean', () => {
  const [first, second] = [
    [92, 82, 72],
    [77, 95, 88],
  ];
  expect(concordance([first, second])).toMatchObject({ iccOfMean: null, iccConsistency: expect.closeTo(-0.6, 2) });
});

test.skipIf(lacksShared() || lacksPython('statsmodels')).concurrent.each([
  ['chocolates', ['Panelist', 'Product'], 14],
  ['tvbo', ['Assessor', 'TVset', 'Picture'], 15],
])('%s.csv agrees with statsmodels on every attribute', async (name, keys, count) => {
  const [file, where] = [shared('data/sensory', `${name}.csv`), ['-w', scratchFolder(), '--panel', name]];
  const env = { ...process.env, OPENBLAS_NUM_THREADS: '1' };
  const { stdout } = await promisify(execFile)(PYTHON, ['test/reference/panel.py', file, ...keys], { env });
  await leaflab('panel', 'import', file, ...where);
  const { attributes } = await leaflab('panel', 'report', ...where);
  expect(attributes).toHaveLength(count);
  expect(Object.fromEntries(attributes.map((one) => [one.name, one]))).toMatchObject(
    near(JSON.parse(stdout)) as object,
  );
  if (name !== 'chocolates') return;
  const { productF, interactionF, mse } = attributes[0];
  expect([productF.toFixed(3), interactionF.toFixed(3), mse.toFixed(4)]).toEqual(['18.031', '0.699', '3.2931']);
});

test('a sentence tells the contrary, the generous and the unsteady taster from the rest', () => {
  const habits = [
    ...range(6).map(() => (sample: number) => 2 * sample),
    (sample: number) => 7 - sample / 2,
    (sample: number) => 2 * sample + 5,
    (sample: number, replicate: number) => 2 * sample + (replicate ? 9 : -9),
  ];
  const random = new Random(1);
  const rows = habits.flatMap((habit, taster) =>
    range(12).map((i) => [taster, i % 6, habit(i % 6, Number(i > 5)) + random.normal() / 4]),
  );
  const sentences = panelReport(scoresOf(rows), ruleOfAttribute(0)).tasters.map(({ sentence }) => sentence.en);
  expect(sentences[0]).toMatch(/apart on 1 of.*Agrees closely.*more steadily/);
  expect(sentences[6]).toContain('Does not agree');
  expect(sentences[7]).toMatch(/Scores [45]\.\d\d higher/);
  expect(sentences[8]).toMatch(/apart on 0 of.*less steadily/);
});

test('no panel, however sparse or flat, gives a figure that is not a number', () => {
  const value = fc.option(fc.constantFrom(0, 0.1, 0.3, 7));
  const rows = fc.array(fc.tuple(fc.nat(3), fc.nat(3), value, value), { minLength: 1, maxLength: 30 });
  const check = (some: (number | null)[][]) =>
    void JSON.stringify(panelReport(scoresOf(some), ruleOfAttribute(0)), (key, part) => {
      if (typeof part === 'number' && !(Math.abs(part) < 1e12)) throw new Error(`${key} is ${part}`);
      return part;
    });
  fc.assert(fc.property(rows, check), { seed: 1, numRuns: 400 });
});

describe('totals', () => {
  const flat = (taster: number, sample: number, score: number) => [taster, sample, ...range(5).map(() => score)];
  const judge = (rows: (number | null)[][], change = {}) =>
    sampleResults(scoresOf(rows), ruleOfScheme({ ...preset('biluochun'), ...change }));

  test('every preset is sound, and its weights make 100', () => {
    for (const scheme of [...presetSchemes('en').values(), ...presetSchemes('zh').values()]) {
      expect(schemeFault(schemeSchema.parse(scheme))).toBeUndefined();
      expect(scheme.factors.reduce((total, { weight }) => total + weight, 0)).toBe(100);
    }
  });

  test('tea is weighted, and tobacco is added up', () => {
    expect(judge([[0, 0, 90, 80, 70, 60, 50]])[0].total).toBe(22.5 + 8 + 17.5 + 18 + 5);
    expect(judge([[0, 0, 4.5, 29, 5, 10.5, 17, 22]], preset('tobacco'))[0].total).toBe(88);
  });

  test('a total falls in exactly one band, as it is shown', () => {
    const grades = judge([90, 89.5, 89.996, 60, 59.5].map((score, sample) => flat(0, sample, score))).map(
      ({ grade }) => grade,
    );
    expect(grades).toEqual(['grade 1', 'grade 2', 'grade 1', 'grade 4', null]);
  });

  test('the highest and lowest are dropped only among five or more', () => {
    const rows = [50, 80, 82, 84, 100].map((score, taster) => flat(taster, 0, score));
    expect(judge(rows, { averaging: 'trimmed' })[0]).toMatchObject({ total: 82, dropped: [0, 4] });
    expect(judge(rows.slice(0, 4), { averaging: 'trimmed' })[0]).toMatchObject({ total: 74, dropped: [] });
  });

  test('taste breaks a tie before appearance, and equal samples share a rank', () => {
    const rows = [[0, 0, 86, 80, 80, 75, 80], flat(0, 1, 80), flat(0, 2, 80), [0, 3, 74, 80, 80, 85, 80]];
    expect(judge(rows).map(({ total, rank }) => [total, rank])).toEqual([4, 2, 2, 1].map((rank) => [80, rank]));
  });

  test('a sample gains nothing when the harsh taster misses it', () => {
    const scores = [92, 91, 76, 89, 88, null, 85, 84, 70];
    const rows = scores.flatMap((score, at) => (score ? [flat(at % 3, Math.floor(at / 3), score)] : []));
    // The third taster is 15 below the others, so would have given 73.5.
    expect(judge(rows).map(({ total, rank }) => `${rank}: ${total}`)).toEqual(['1: 86.33', '2: 83.5', '3: 79.67']);
  });

  test('an estimated total stays on the scale, and keeps its rank', () => {
    const rows = [flat(0, 0, 100), flat(1, 0, 80), flat(1, 1, 95), flat(1, 2, 99)];
    // The first taster is 20 above the second, which would make 105 and 109.
    expect(judge(rows).map(({ total, rank }) => `${rank}: ${total}`)).toEqual(['3: 90', '2: 100', '1: 100']);
  });

  test('whichever scores are lost, tasters who differ only in harshness give the same totals and agree fully', () => {
    const design = fc.record({ tasters: fc.integer({ min: 2, max: 7 }), samples: fc.integer({ min: 2, max: 7 }) });
    const check = ({ tasters, samples }: { tasters: number; samples: number }, seed: number) => {
      const random = new Random(seed);
      const all = range(tasters).flatMap((taster) =>
        range(samples).map((at) => flat(taster, at, 60 + 4 * taster + at)),
      );
      const kept = all.filter(([taster, sample]) => taster === 0 || sample === 0 || random.below(2));
      expect(judge(kept).map(({ total }) => total)).toEqual(range(samples).map((at) => 58 + 2 * tasters + at));
      for (const { r } of panelReport(scoresOf(kept), ruleOfAttribute(0)).attributes[0].tasters) {
        expect(r ?? 1).toBeCloseTo(1, 9);
      }
    };
    fc.assert(fc.property(design, fc.integer(), check), { seed: 1, numRuns: 60 });
  });

  test('groups of samples that share no taster are each adjusted alone, and that is said', () => {
    const rows = [flat(0, 0, 90), flat(1, 0, 80), flat(0, 1, 86), flat(2, 2, 70), flat(3, 2, 60), flat(3, 3, 62)];
    const { samples, notes } = panelReport(scoresOf(rows), ruleOfAttribute(0));
    expect(samples.map(({ total }) => total)).toEqual([85, 81, 65, 67]);
    expect(notes.map(({ en }) => en).join()).toContain('2 groups that share no taster');
  });

  test('a cup that lacks a score gives no total, and a replicate gives no second vote', () => {
    expect(judge([flat(0, 0, 90), flat(0, 0, 90), flat(1, 0, 80), [2, 0, 10, 10, 10, null, 10]])[0].total).toBe(85);
  });
});

test('a name stays by its point, however many crowd the foot of a plot', () => {
  const area = { x: 60, y: 10, width: 400, height: 260 };
  const point = fc.record({
    x: fc.integer({ min: 70, max: 450 }),
    y: fc.oneof(fc.constant(260), fc.integer({ min: 20, max: 260 })),
    width: fc.integer({ min: 8, max: 60 }),
  });
  const check = (points: { x: number; y: number; width: number }[]) => {
    const placed = placeNames(points, area);
    for (const [at, { box }] of placed.entries()) {
      expect(overlaps(box, { x: points[at].x - 43, y: points[at].y - 43, width: 86, height: 86 })).toBe(true);
      expect(box.y + box.height).toBeLessThanOrEqual(270);
      if (points.length <= 3) expect(placed.filter((other) => overlaps(box, other.box))).toHaveLength(1);
    }
  };
  fc.assert(fc.property(fc.array(point, { maxLength: 40, size: 'max' }), check), { seed: 1, numRuns: 60 });
});

test('a full serving plan balances place and carry-over, and every plan serves each cup once under its own code', () => {
  const sizes = fc.record({ samples: fc.integer({ min: 2, max: 9 }), replicates: fc.integer({ min: 1, max: 3 }) });
  const check = ({ samples, replicates }: { samples: number; replicates: number }, seed: number) => {
    const plan = servingPlan({ tasters: 2 * samples, samples, replicates }, new Random(seed));
    const tallies = (keys: string[]) => [...Map.groupBy(keys, String).values()].map(({ length }) => length);
    const rounds = plan.flatMap((cups) => [...Map.groupBy(cups, ({ replicate }) => replicate).values()]);
    const places = rounds.flatMap((round) => round.map(({ sample }, place) => `${sample} ${place}`));
    const pairs = rounds.flatMap((round) =>
      round.slice(1).map(({ sample }, place) => `${round[place].sample} ${sample}`),
    );
    expect(tallies(places)).toEqual(range(samples ** 2).map(() => 2 * replicates));
    expect(tallies(pairs)).toEqual(range(samples ** 2 - samples).map(() => 2 * replicates));
    for (const cups of plan)
      expect(new Set(cups.map(({ code }) => code.match(/^[1-9]\d\d$/)?.[0])).size).toBe(samples * replicates);
  };
  fc.assert(fc.property(sizes, fc.integer(), check), { seed: 1, numRuns: 30 });
});

test('p-values keep their digits far into the tail, and end at 0 and 1', () => {
  // With two degrees of freedom, both tails have a closed form.
  expect(chiSquaredP(400, 2) / Math.exp(-200)).toBeCloseTo(1, 10);
  expect(fTest({ squares: 9, df: 2 }, { squares: 1, df: 200 }).p).toSatisfy((p) => Math.abs(p / 1e-100 - 1) < 1e-10);
  expect([chiSquaredP(1e4, 6), chiSquaredP(3, 500)]).toEqual([0, 1]);
  expect([1e6, 1e-6].map((squares) => fTest({ squares, df: 500 }, { squares: 1, df: 5000 }).p)).toEqual([
    0,
    expect.closeTo(1, 10),
  ]);
});
