import { text } from '../../../shared/text.ts';
import { LEARNERS } from '../../learn/registry.ts';
import { type Choice, compose, crossed } from '../composed/compose.ts';
import { PROJECTIONS } from '../composed/composition.ts';

/**
 * Zhao, Zhao, Lu and others, 基于轮廓纹理特征和线性判别分析的鲜烟叶部位识别方法. They shrink the photograph to 304 × 228.
 * Ours: the contour at full size and the texture of the levelled leaf, so that neither depends on how it lies; a search
 * for the number of neighbours; and contrast as Σ p |i − j|, since textbooks give it inertia's formula.
 */
export const tobaccoPosition = compose({
  title: text('Stalk position by contour and texture', '按轮廓与纹理识别烟叶部位'),
  summary: text(
    'Four contour and six texture features of one leaf; LDA; nearest neighbours.',
    '单片叶的四个轮廓特征和六个纹理特征，经 LDA 降维，用 K 近邻分类。',
  ),
  subjects: ['single', 'many'],
  field: 'position',
  parts: {
    features: ['contour', 'leaf-texture'],
    projection: 'lda',
    learners: [{ name: 'knn' }],
    studies: ['importance', 'scatter'],
  },
  protocol: { title: text('Random 4:1 split', '随机 4:1 划分'), split: 'random', testShare: 0.2 },
  variants: crossed(
    [
      [text('Contour', '轮廓'), { features: ['contour'] }],
      [text('Texture', '纹理'), { features: ['leaf-texture'] }],
      [text('Both', '轮廓与纹理'), { features: ['contour', 'leaf-texture'] }],
    ],
    (['none', 'pca', 'lda'] as const).map((projection): Choice => [PROJECTIONS[projection], { projection }]),
    (['knn', 'svm', 'bp'] as const).map((name): Choice => [LEARNERS[name].title, { learners: [{ name }] }]),
  ),
});
