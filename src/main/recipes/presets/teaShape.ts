import { text } from '../../../shared/text.ts';
import { LEARNERS } from '../../learn/registry.ts';
import { type Choice, compose, crossed } from '../composed/compose.ts';

const LEARNER_NAMES = ['logistic', 'tree', 'svm'] as const;

/**
 * Wu, Cao, Wang, Luo, Zhang and Sun, Transactions of the CSAE 35(11), 2019: Dahongpao leaf from stalk. They threshold
 * the blue plane, and settle on an RBF SVM with C 10 and γ 0.1. Ours: folds of whole lots; classes that weigh the same;
 * a traced boundary, not Canny's; its length as the perimeter, since a count of its pixels changes as a piece turns;
 * and the formulas of the seven derived descriptors.
 */
export const teaShape = compose({
  title: text('Leaf or stalk by outline', '按形态分选叶与梗'),
  summary: text(
    'Ten shape descriptors, chosen by a forest; the best of logistic regression, a tree and an SVM. Blind to colour, and the quickest on the line.',
    '十个形态特征经随机森林筛选，在逻辑回归、决策树和支持向量机中择优。不看颜色，产线上速度最快。',
  ),
  subjects: ['single', 'many'],
  parts: {
    features: ['shape'],
    projection: 'select',
    learners: LEARNER_NAMES.map((name) => ({ name })),
    folds: 10,
    studies: ['importance', 'tree', 'alone', 'curves', 'scatter'],
  },
  protocol: { title: text('Random 80/20 split', '随机 8:2 划分'), split: 'random', testShare: 0.2 },
  variants: crossed(
    [
      [text('All ten', '全部十个特征'), { projection: 'none' }],
      [text('Selected', '筛选后的特征'), { projection: 'select' }],
    ],
    LEARNER_NAMES.map((name): Choice => [LEARNERS[name].title, { learners: [{ name }] }]),
  ),
});
