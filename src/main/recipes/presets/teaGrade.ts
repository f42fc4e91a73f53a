import { text } from '../../../shared/text.ts';
import { compose, crossed } from '../composed/compose.ts';
import { PROJECTIONS } from '../composed/composition.ts';

/**
 * Tong, Ai, Wu and others, 2019, article 1002-1302(2019)05-0170-04: the grade of a tray of Biluochun, from its central
 * 200 × 200 pixels, with five components. Ours: a grid of windows; single pieces; ten hidden units and weight decay;
 * 16 levels of co-occurrence; hue as an angle; three moments of all four sub-bands, the one reading that gives their
 * 48 wavelet features; and a genetic start only after the search, which would take several times as long with it.
 */
export const teaGrade = compose({
  title: text('Tray grade by colour and texture', '按色泽与纹理评定茶样等级'),
  summary: text(
    '76 wavelet, co-occurrence and colour features; PCA; a three-layer network started by a genetic algorithm.',
    '76 个小波、灰度共生矩阵和颜色特征，经 PCA 降维，输入遗传算法优化的三层 BP 网络。',
  ),
  subjects: ['whole', 'single', 'many'],
  learns: ['classes', 'number'],
  parts: {
    features: ['wavelet', 'cooccurrence', 'colour'],
    projection: 'pca',
    // The network learns only classes, so ridge regression stands in for a number.
    learners: [{ name: 'bp', finish: { genetic: true } }, { name: 'ridge' }],
    folds: 3,
    studies: ['importance', 'scatter'],
  },
  protocol: { title: text('Random 2:1 split', '随机 2:1 划分'), split: 'random', testShare: 1 / 3 },
  variants: crossed(
    [
      [PROJECTIONS.none, { projection: 'none' }],
      [PROJECTIONS.pca, { projection: 'pca' }],
    ],
    [
      [text('BP', 'BP'), { learners: [{ name: 'bp' }] }],
      [text('GA-BP', 'GA-BP'), { learners: [{ name: 'bp', finish: { genetic: true } }] }],
    ],
  ),
});
