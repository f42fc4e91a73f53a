import { z } from 'zod';
import { text } from '../../../shared/text.ts';
import { pick, range } from '../../../shared/vector.ts';
import { LEARNERS } from '../../learn/registry.ts';
import { colourBands } from '../../vision/cube.ts';
import { crossed } from '../composed/compose.ts';
import { methodSchema, withDefaults } from '../composed/composition.ts';
import { tableTrainer } from '../composed/trainer.ts';
import { colourAt, textureAt } from '../hyperspectral/bandFeatures.ts';
import { bandTables } from '../hyperspectral/bandTables.ts';
import type { BandsInput } from '../hyperspectral/readBands.ts';
import { type BandAnalysis, bandSelector } from '../hyperspectral/selectBands.ts';
import type { Recipe, Trainer } from '../recipe.ts';

/** Leaving one out takes a fit for each lot or sample. Past this many, several are left out at a time. */
const MOST_LEFT_OUT = 30;

const schema = methodSchema.extend({
  appearance: z.enum(['colour', 'texture', 'both']),
  keyWavelengths: z.int().min(1).max(12),
  /** Of the central window, in pixels. The smallest cube can narrow it. */
  side: z.int().min(16).max(512),
  /** Searches by leaving out one lot at a time, in place of `folds`. */
  leaveOneOut: z.boolean(),
});

/**
 * Yin, Wu, Gao and others, Huainan Normal University: Keemun congou in seven grades. They credit entropy, third moment,
 * uniformity and smoothness to a grey-gradient matrix; here they are the histogram's. Also ours: two to five components,
 * leaving out noisy bands, keeping key wavelengths apart, grey levels that span the plane's spread, and the colour bands.
 */
export const blackTeaHsi: Recipe<typeof schema> = {
  title: text('Hyperspectral grade', '按高光谱图像评定等级'),
  summary: text(
    'PCA over bands finds three key wavelengths; their 66 texture features and nine colour means go to an LS-SVM.',
    '由波段主成分分析选出三个特征波长，取其 66 个纹理特征和 9 个色泽均值，输入最小二乘支持向量机。',
  ),
  subjects: ['whole'],
  learns: ['classes', 'number'],
  reads: 'cube',
  settings: withDefaults(schema, {
    appearance: 'both',
    keyWavelengths: 3,
    side: 200,
    projection: 'none',
    components: null,
    learners: [{ name: 'ls-svm' }],
    folds: 5,
    leaveOneOut: false,
    studies: ['importance', 'scatter'],
  }),
  protocol: {
    title: text('Kennard-Stone 2:1 split', 'Kennard-Stone 2:1 划分'),
    split: 'kennard-stone',
    testShare: 1 / 3,
  },
  variants: crossed<z.infer<typeof schema>>(
    [
      [text('Colour', '色泽'), { appearance: 'colour' }],
      [text('Texture', '纹理'), { appearance: 'texture' }],
      [text('Both', '色泽与纹理'), { appearance: 'both' }],
    ],
    [
      // Weighing classes equally would favour the class that was left out, and with it a model that has learned nothing.
      [
        LEARNERS.svm.title,
        { learners: [{ name: 'svm', settings: { kernel: 'rbf', balanced: false } }], leaveOneOut: true },
      ],
      [LEARNERS['ls-svm'].title, { learners: [{ name: 'ls-svm' }] }],
      [LEARNERS.forest.title, { learners: [{ name: 'forest' }], studies: ['curves'] }],
    ],
  ),

  async prepare(samples, settings, task) {
    const { appearance, keyWavelengths, leaveOneOut } = settings;
    const { width, height, ...spectrometry } = await samples.cubeFacts();
    const wavelengths = [...spectrometry.wavelengths];
    const window: BandsInput = {
      kind: 'bands',
      side: Math.min(settings.side, width, height),
      ...spectrometry,
      wavelengths,
    };
    const colour = appearance === 'texture' ? [] : [colourAt(pick(wavelengths, colourBands(spectrometry)))];
    const survey = appearance === 'colour' ? undefined : await bandSelector(samples, window, keyWavelengths, task);
    const tableOf = bandTables(samples, window, task);

    async function trainerFor(cubes: readonly number[]): Promise<{ trainer: Trainer; bands?: BandAnalysis }> {
      const bands = await survey?.(cubes);
      const textures = bands?.key.map((wavelength) => textureAt(wavelength, window.numbered ? '#' : ' nm')) ?? [];
      return { bands, trainer: tableTrainer(await tableOf([...textures, ...colour]), settings, samples.runFold) };
    }

    // It places samples for the paper's split, and is the final model's trainer. No trial learns from it.
    const whole = await trainerFor(range(samples.count));
    return {
      get space() {
        return whole.trainer.space;
      },
      async fit(trainingSet, task) {
        const { trainer, bands } =
          trainingSet.samples.length === samples.count ? whole : await trainerFor(trainingSet.samples);
        const model = await trainer.fit(
          leaveOneOut ? { ...trainingSet, splits: () => trainingSet.splits(MOST_LEFT_OUT) } : trainingSet,
          task,
        );
        return { ...model, findings: async (task) => ({ ...(await model.findings(task)), bands }) };
      },
    };
  },
};
