import type { SplitUnit } from '../../main/models/report.ts';
import { type Text, text } from '../../shared/text.ts';
import { useQueryOf } from '../api/queries.ts';
import { useText } from '../i18n/language.ts';

export const UNSEEN: Record<SplitUnit, Text> = {
  lot: text('On unseen lots', '未见过的批次'),
  capture: text('On unseen pictures', '未见过的图片'),
  object: text('On unseen pieces', '未见过的物料'),
};

export const FOUND_RIGHTLY = text('Found rightly', '查找正确率');

/** The names of settings, and of their values. */
const TERMS = new Map(
  Object.entries({
    features: text('Features', '特征'),
    projection: text('Projection', '降维'),
    components: text('Components', '主成分数'),
    learner: text('Learner', '算法'),
    learners: text('Learners (the best is kept)', '算法（保留最优者）'),
    folds: text('Folds of the search', '寻优交叉验证折数'),
    studies: text('In the report', '报告内容'),
    importance: text('Importance', '特征重要性'),
    alone: text('Each feature alone', '单特征对比'),
    curves: text('Learning and validation curves', '学习曲线与验证曲线'),
    scatter: text('PCA and LDA', 'PCA 与 LDA'),
    reading: text('Pixels read', '取样方式'),
    auto: text('Automatic', '自动'),
    fit: text('The whole object', '整个物料'),
    window: text('A window at true size', '原尺寸窗口'),
    side: text('Side (pixels)', '边长（像素）'),
    grid: text('Windows a side', '每边窗口数'),
    appearance: text('Features', '特征'),
    texture: text('Texture', '纹理'),
    both: text('Colour and texture', '色泽与纹理'),
    keyWavelengths: text('Key wavelengths', '特征波长数'),
    leaveOneOut: text('Search by leaving one lot out', '留一法寻优'),
    seed: text('Seed', '随机种子'),
    balanced: text('Weigh classes equally', '各类别等权'),
    kernel: text('Kernel', '核函数'),
    rbf: text('RBF', '径向基'),
    linear: text('Linear', '线性'),
    c: text('C', 'C'),
    gamma: text('γ', 'γ'),
    relativeGamma: text('γ × variance', 'γ × 方差'),
    alpha: text('α', 'α'),
    k: text('Neighbours', '近邻数'),
    depth: text('Depth', '最大深度'),
    leaf: text('Samples a leaf', '叶节点最少样本数'),
    trees: text('Trees', '树的数量'),
    permutation: text('Permutation importance', '置换重要性'),
    tolerance: text('Tolerance', '收敛容差'),
    maxSteps: text('Most steps', '最大迭代次数'),
    hidden: text('Hidden units', '隐层节点数'),
    decay: text('Weight decay', '权重衰减'),
    goal: text('Error goal', '目标误差'),
    genetic: text('Genetic start', '遗传算法初始化'),
    population: text('Population', '种群规模'),
    generations: text('Generations', '进化代数'),
    crossover: text('Crossover rate', '交叉概率'),
    mutation: text('Mutation rate', '变异概率'),
    epochs: text('Epochs', '训练轮数'),
    copies: text('Copies of a sample', '每样本扩增份数'),
    kernels: text('Convolution kernels', '卷积核数'),
    views: text('Views of a sample', '每样本视角数'),
    minutes: text('Time limit (minutes)', '时间上限（分钟）'),
    sorterMilliseconds: text('Time for a piece, line model only (ms)', '每个物料耗时上限，仅限产线模型（毫秒）'),
    milliseconds: text('Time for a piece, every model (ms)', '每个物料耗时上限，所有模型（毫秒）'),
    backbone: text('Backbone', '预训练网络'),
    recipe: text('Model', '模型'),
    weights: text('Weights in the blend', '组合权重'),
    width: text('Width', '宽'),
    height: text('Height', '高'),
    gpu: text('Use a GPU if there is one', '有 GPU 时使用'),
  }),
);

/** The reader's word for a setting, a value or a part of a recipe. One without a word stands as it is. */
export function useTerm(): (name: unknown) => string {
  const t = useText();
  const parts = useQueryOf('recipes.parts', {}).data;
  const titled = parts ? [...parts.features, ...parts.projections, ...parts.learners] : [];
  return (name) => {
    if (typeof name === 'boolean') return name ? t('Yes', '是') : t('No', '否');
    if (typeof name === 'number') return String(Number(name.toPrecision(6)));
    const words = TERMS.get(String(name)) ?? titled.find((part) => part.name === name)?.title;
    return words ? t(words) : String(name);
  };
}
