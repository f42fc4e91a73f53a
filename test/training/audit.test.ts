import { readFileSync } from 'node:fs';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { Random } from '../../src/main/learn/random.ts';
import { addCapture, type NewCapture } from '../../src/main/store/captures.ts';
import { ingestPicture } from '../../src/main/store/ingest.ts';
import { drawWarning, planAudit } from '../../src/main/training/audit/audit.ts';
import { predictability } from '../../src/main/training/audit/predictability.ts';
import { readDataset } from '../../src/main/training/dataset.ts';
import { groupingOf } from '../../src/main/training/grouping.ts';
import { FeatureStore } from '../../src/main/training/samples/featureStore.ts';
import { ensureClass } from '../../src/main/workspace/classes.ts';
import { ensureLot } from '../../src/main/workspace/lots.ts';
import { createProject } from '../../src/main/workspace/projects.ts';
import { Workspace } from '../../src/main/workspace/workspace.ts';
import { UNWATCHED } from '../../src/shared/task.ts';
import { range } from '../../src/shared/vector.ts';
import { lacksShared, shared } from '../support/needs.ts';
import { scratchFolder } from '../support/scratch.ts';

interface Shot extends Partial<NewCapture> {
  bytes: Uint8Array;
  className: string;
  lot: string;
}

/** Whole pictures: the checks read a picture's corners and records, never its objects. */
async function projectOf(shots: Shot[]) {
  const workspace = new Workspace(scratchFolder(), { create: true });
  const project = createProject(workspace, { name: 'trial', subject: 'whole' });
  const stored = await Promise.all(shots.map(({ bytes }) => ingestPicture(workspace, project, bytes)));
  workspace.transact(() => {
    for (const [index, { bytes, className, lot, ...capture }] of shots.entries()) {
      addCapture(workspace, {
        ...stored[index],
        projectId: project.id,
        name: `${index}.jpg`,
        source: 'import',
        ...capture,
        lotId: ensureLot(workspace, lot),
        label: { classId: ensureClass(workspace, project.id, className), source: 'import' },
      });
    }
  });
  const read = (target: string | null = null) => readDataset(workspace, { projectId: project.id }, 'image', target);
  const warnings = async (dataset = read()) => {
    const features = new FeatureStore(workspace, null, UNWATCHED.signal);
    const audit = planAudit(workspace, features, dataset, groupingOf(dataset));
    return (await audit(UNWATCHED).finally(() => features.close())).map(({ en }) => en);
  };
  return { read, warnings };
}

/** Two pictures in each of 12 lots. Brightness goes by lot and says nothing of the class; sizes keep the bytes apart. */
function trays(
  change: (second: boolean, lot: number) => Partial<Shot> & { blue?: number; side?: number; day?: string } = () => ({}),
) {
  return Promise.all(
    range(24).map(async (index): Promise<Shot> => {
      const [lot, second] = [index >> 1, (index >> 1) % 2 === 1];
      const { blue = 0, side = 200, day, ...rest } = change(second, lot);
      const grey = 80 + 10 * lot;
      const background = { r: grey, g: grey, b: grey + blue };
      const picture = sharp({
        create: { width: side + (index >> 2), height: side + (index % 2), channels: 3, background },
      });
      if (day) picture.withExif({ IFD2: { DateTimeOriginal: `${day} 10:00:00` } });
      return { bytes: await picture.jpeg().toBuffer(), className: second ? 'B' : 'A', lot: `L${lot}`, ...rest };
    }),
  );
}

const station = (exposureMs: number, lot: number) => ({
  takenAt: `2027-03-${10 + (lot >> 1)}T12:00:00Z`,
  settings: { cameraName: 'one', exposureMs, lamps: [200], calibration: { id: lot >> 2 } },
});

test.each<[string, Parameters<typeof trays>[0], RegExp[]]>([
  ['nothing, where classes took turns under the same settings', (_, lot) => station(8, lot), []],
  ['a tinted background', (second) => ({ blue: second ? 12 : 0 }), [/^The background alone.*100%.*50%/]],
  [
    "the station's dates",
    (second, lot) => ({ takenAt: `2027-0${second ? 4 : 3}-${10 + lot}T12:00:00Z` }),
    [/^The capture date alone predicts the class/],
  ],
  ['dates in EXIF', (second) => ({ day: second ? '2026:05:01' : '2026:04:01' }), [/^The capture date alone/]],
  ['another resolution', (second) => ({ side: second ? 100 : 200 }), [/^The pictures' resolution alone.*100%.*50%/]],
  ['another exposure', (second, lot) => station(second ? 12 : 8, lot), [/differs between classes: exposure\./]],
  [
    'one class without calibration',
    (second) => (second ? { mmPerPixel: 0.1, settings: { calibration: { id: 1 } } } : {}),
    [/differs between classes: calibration, scale\./],
  ],
  ['a class from one lot', (second) => (second ? { lot: 'only' } : {}), [/come from one lot: B \(only\)/]],
])('the checks find %s', async (_, change, expected) => {
  const { warnings } = await projectOf(await trays(change));
  expect(await warnings()).toEqual(expected.map((pattern) => expect.stringMatching(pattern)));
});

test('a numeric target is checked by its quarters', async () => {
  // Each quarter has its own tint and six lots, so the finding is too plain to rest on the order of any shuffle.
  const scored = (prefix: string, blue: number) =>
    trays((_, lot) => ({ blue: blue + 20 * Math.floor(lot / 3), lot: prefix + lot, attributes: { score: 60 + lot } }));
  const { read, warnings } = await projectOf([...(await scored('L', 0)), ...(await scored('M', 3))]);
  expect(await warnings(read('score'))).toEqual([
    expect.stringMatching(/background alone predicts how high "score" is.*100%/),
  ]);
});

test('twins are named when their labels or lots differ', async () => {
  const shots = await trays();
  const twins = [
    { ...shots[0], name: 'relabelled.jpg', className: 'B' },
    { ...shots[2], name: 'moved.jpg', lot: 'L7' },
    { ...shots[4], name: 'harmless.jpg' },
  ];
  const { warnings } = await projectOf([...shots, ...twins]);
  expect(await warnings()).toEqual([
    expect.stringContaining('two labels: 1 in all, such as 0.jpg = relabelled.jpg'),
    expect.stringContaining('two lots: 1 in all, such as 2.jpg = moved.jpg'),
  ]);
});

test('a covariate that only marks the lot seldom passes for one that marks the class', () => {
  const alarms = range(100).filter((seed) => {
    const random = new Random(seed);
    const observations = random.shuffled(range(14)).flatMap((place, group) => {
      const centre = random.normal();
      return range(6).map(() => ({ covariate: [centre + 0.05 * random.normal()], label: place % 2, group }));
    });
    return predictability(observations);
  });
  expect(alarms.length).toBeLessThanOrEqual(2);
});

test('a learner that took a draw says so', () => {
  const svm = { chosen: { learner: 'svm' } };
  expect(drawWarning(3000, [], svm)).toEqual([]);
  expect(drawWarning(3001, [], { chosen: { learner: 'logistic' } })).toEqual([]);
  expect(drawWarning(3001, [], svm)[0].en).toContain('3000 of the 3001 samples');
  expect(drawWarning(400, [{ kind: 'patches', side: 64, grid: 3 }], svm)[0].en).toContain('3000 of the 3600 windows');
});

test.skipIf(lacksShared())(
  'the background of real coffee beans tells their class, until labels are shuffled',
  async () => {
    const rows = readFileSync(shared('data/coffee-beans/labels.csv'), 'utf8').trim().split(/\r?\n/).slice(1);
    const { read, warnings } = await projectOf(
      rows
        .filter((_, index) => index % 6 === 0)
        .map((row) => row.split(','))
        .map(([file, className, lot]) => ({
          bytes: readFileSync(shared(`data/coffee-beans/${file}`)),
          className,
          lot,
        })),
    );
    expect(await warnings()).toEqual([expect.stringContaining('The background alone predicts the class')]);

    const dataset = read();
    const lots = [...Map.groupBy(dataset.samples, ({ lot }) => lot).values()];
    for (const seed of range(5)) {
      const donors = new Random(seed).shuffled(lots);
      const samples = lots.flatMap((lot, place) =>
        lot.map((sample) => ({ ...sample, target: donors[place][0].target })),
      );
      expect(await warnings({ ...dataset, samples })).toEqual([]);
    }
  },
);
