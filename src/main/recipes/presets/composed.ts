import { text } from '../../../shared/text.ts';
import { compose } from '../composed/compose.ts';

/** Where a recipe of one's own starts. */
export const composed = compose({
  title: text('Shape, colour and texture together', '形态、颜色与纹理组合'),
  summary: text(
    'Every kind of feature, with a support vector machine. Change its parts to make a recipe of your own.',
    '综合各类特征，使用支持向量机。可更换其中的环节，组合出自己的方案。',
  ),
  subjects: ['whole', 'single', 'many'],
  learns: ['classes', 'number'],
  parts: {
    features: ['shape', 'contour', 'wavelet', 'cooccurrence', 'leaf-texture', 'grey-level', 'colour', 'colour-means'],
    projection: 'none',
    learners: [{ name: 'svm' }, { name: 'ridge' }],
    studies: ['importance', 'tree', 'curves', 'scatter'],
  },
});
