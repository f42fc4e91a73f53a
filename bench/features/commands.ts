import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { EXPORT_NAMES } from '../../src/main/exchange/operations.ts';
import { FACTORY } from '../factory/workspace.ts';
import { FRAME_MM_PER_PIXEL, FRAME_SIZE } from '../frames.ts';
import { command, type Feature } from './feature.ts';
import { ATTRIBUTES, SCORES_A_SAMPLE } from './inputs.ts';

const FEATURE_RECIPES = ['tea-shape', 'tea-grade', 'tobacco-position'];
const TWENTY_MEGAPIXELS = { size: { width: 5472, height: 3648 }, count: 60 };
/** Enough for ten lots of six classes to be split. */
const FEWEST_TO_TRAIN = 60;

const ofPhotographs = { through: 'command line', size: 200, unit: 'photographs' } as const;
const all = (size: number) => (answer: { images: number }) => answer.images === size;

export const commandFeatures: Feature[] = [
  {
    ...ofPhotographs,
    name: 'import',
    size: 1000,
    async measure(inputs, size) {
      const [from, workspace] = [await inputs.shoots(size), inputs.place()];
      const cost = await command(['import', from, '-w', workspace, '-p', 'p', '--subject', 'single'], all(size));
      inputs.keepImported(size, workspace);
      return cost;
    },
  },
  {
    ...ofPhotographs,
    name: 'import-20mp',
    size: 3,
    async measure(inputs, size) {
      const from = await inputs.frames(size, TWENTY_MEGAPIXELS);
      return command(['import', from, '-w', inputs.place(), '-p', 'p', '--subject', 'many'], all(size));
    },
  },
  {
    ...ofPhotographs,
    name: 'backup',
    size: 1000,
    measure: async (inputs, size) =>
      command(['backup', '-w', await inputs.imported(size), '--out', inputs.place()], Boolean),
  },
  {
    ...ofPhotographs,
    name: 'project-export',
    measure: async (inputs, size) =>
      command(['project', 'export', '-w', await inputs.imported(size), '-p', 'p', '--out', inputs.place()], all(size)),
  },
  {
    ...ofPhotographs,
    name: 'project-import',
    async measure(inputs, size) {
      const file = inputs.place();
      await command(['project', 'export', '-w', await inputs.imported(size), '-p', 'p', '--out', file], all(size));
      return command(['project', 'import', file, '-w', inputs.place()], all(size));
    },
  },
  ...EXPORT_NAMES.map(
    (format): Feature => ({
      ...ofPhotographs,
      name: `export-${format}`,
      async measure(inputs, size) {
        const where = ['-w', await inputs.imported(size), '-p', 'p', '--out', inputs.place()];
        return command(['dataset', 'export', ...where, '--format', format], all(size));
      },
    }),
  ),
  ...FEATURE_RECIPES.map(
    (recipe): Feature => ({
      ...ofPhotographs,
      name: `train-${recipe}`,
      async measure(inputs, size) {
        const workspace = await inputs.imported(size);
        // Or a recipe would find the features that the one before it computed.
        rmSync(join(workspace, 'cache'), { recursive: true, force: true });
        return command<{ recipe: string }>(
          ['train', '-w', workspace, '-p', 'p', '--recipe', recipe],
          (run) => run.recipe === recipe,
        );
      },
    }),
  ),
  {
    ...ofPhotographs,
    name: 'predict',
    async measure(inputs, size) {
      const bundle = await inputs.bundle(await inputs.imported(FEWEST_TO_TRAIN), 'p', 'tobacco-position');
      return command<unknown[]>(['predict', bundle, await inputs.shoots(size)], (files) => files.length === size);
    },
  },
  {
    name: 'panel-report',
    through: 'command line',
    size: 20,
    unit: `samples of ${SCORES_A_SAMPLE} scores`,
    measure: async (inputs, size) =>
      command<{ attributes: unknown[] }>(
        ['panel', 'report', '-w', await inputs.tasting(size), '--panel', 't'],
        (report) => report.attributes.length === ATTRIBUTES,
      ),
  },
  {
    name: 'sorter',
    through: 'sorter',
    size: 20,
    unit: 'frames of 200 pieces',
    async measure(inputs, size) {
      const bundle = await inputs.bundle(await inputs.factory(100), FACTORY);
      const frames = await inputs.frames(size, { size: FRAME_SIZE, mmPerPixel: FRAME_MM_PER_PIXEL, count: 200 });
      return command<{ counts: { frames: number; pieces: number } }>(
        ['sorter', '--models', bundle, '--frames', frames, '--port', '0', '--state', inputs.place()],
        ({ counts }) => counts.frames === size && counts.pieces > 0,
      );
    },
  },
];
