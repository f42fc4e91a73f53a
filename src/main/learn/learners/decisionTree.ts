import { z } from 'zod';
import { text } from '../../../shared/text.ts';
import { defineLearner } from '../learner.ts';
import type { Problem } from '../problem.ts';
import { Random } from '../random.ts';
import { cellsOf, shareAcross } from '../settings.ts';
import { TreeGrower } from '../trees/grow.ts';
import { impurityImportance } from '../trees/importance.ts';
import { describeTree, predictTrees, type Tree } from '../trees/tree.ts';
import { treeModel } from '../trees/treeModel.ts';

const settings = z.object({ depth: z.int().min(1).max(64).default(5), leaf: z.int().positive().default(4) });

export const decisionTree = defineLearner({
  title: text('Decision tree', '决策树'),
  learns: ['classes', 'number'],
  settings,
  grid: cellsOf({ depth: [2, 3, 4, 5, 7], leaf: [8, 4, 1] }),
  fit(problem, cell) {
    const tree = growTree(problem, cell);
    return treeModel([tree], { tree: describeTree(tree), importance: { impurity: impurityImportance([tree]) } });
  },
  /** A shallower tree is the top of a deeper one. */
  predictGrid: (problem, test, cells) =>
    shareAcross(cells, 'depth', (alike) => {
      const tree = growTree(problem, alike[alike.length - 1]);
      return alike.map(({ depth }) => predictTrees([{ ...tree, depth }], test));
    }),
});

function growTree(problem: Problem, cell: z.output<typeof settings>): Tree {
  const { rows, columns } = problem.rows;
  return new TreeGrower(problem, { ...cell, tried: columns }).grow(
    new Int32Array(rows).fill(1),
    new Random(problem.seed),
  );
}
