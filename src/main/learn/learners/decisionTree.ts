import { z } from 'zod';
import { text } from '../../../shared/text.ts';
import { defineLearner } from '../learner.ts';
import { Random } from '../random.ts';
import { cellsOf } from '../settings.ts';
import { treeGrower } from '../trees/grow.ts';
import { impurityImportance } from '../trees/importance.ts';
import { describeTree } from '../trees/tree.ts';
import { treeModel } from '../trees/treeModel.ts';

export const decisionTree = defineLearner({
  title: text('Decision tree', '决策树'),
  learns: ['classes', 'number'],
  settings: z.object({ depth: z.int().min(1).max(64).default(5), leaf: z.int().positive().default(4) }),
  grid: cellsOf({ depth: [2, 3, 4, 5, 7], leaf: [8, 4, 1] }),
  fit(problem, shape) {
    const { rows, columns } = problem.rows;
    const grow = treeGrower(problem, { ...shape, tried: columns });
    const tree = grow(new Int32Array(rows).fill(1), new Random(problem.seed));
    return treeModel([tree], { tree: describeTree(tree), importance: { impurity: impurityImportance([tree]) } });
  },
});
