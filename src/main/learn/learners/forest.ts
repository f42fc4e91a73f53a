import { z } from 'zod';
import { text } from '../../../shared/text.ts';
import { defineLearner } from '../learner.ts';
import type { Problem } from '../problem.ts';
import { Random } from '../random.ts';
import { cellsOf, shareAcross } from '../settings.ts';
import { TreeGrower } from '../trees/grow.ts';
import { impurityImportance, permutationImportance } from '../trees/importance.ts';
import { predictTrees, type Tree } from '../trees/tree.ts';
import { treeModel } from '../trees/treeModel.ts';

const settings = z.object({
  trees: z.int().min(1).max(5000).default(200),
  depth: z.int().min(1).max(64).default(32),
  leaf: z.int().positive().default(1),
  /** Also measure out-of-bag permutation importance. */
  permutation: z.boolean().default(false),
});

export const forest = defineLearner({
  title: text('Random forest', '随机森林'),
  learns: ['classes', 'number'],
  settings,
  grid: cellsOf({ trees: [50, 100, 200, 300, 500] }),
  sampleLimit: 20_000,
  fit(problem, cell) {
    const bagged = growForest(problem, cell);
    const trees = bagged.map(({ tree }) => tree);
    const impurity = impurityImportance(trees);
    if (!cell.permutation) return treeModel(trees, { importance: { impurity } });
    const permutation = permutationImportance(problem, bagged, new Random(problem.seed));
    return treeModel(trees, { importance: { impurity, permutation } });
  },
  /** A smaller forest is the first trees of a larger one. */
  predictGrid: (problem, test, cells) =>
    shareAcross(cells, 'trees', (alike) => {
      const trees = growForest(problem, alike[alike.length - 1]).map(({ tree }) => tree);
      return alike.map((cell) => predictTrees(trees.slice(0, cell.trees), test));
    }),
});

function growForest(problem: Problem, cell: z.output<typeof settings>): { tree: Tree; draws: Int32Array }[] {
  const { rows, columns } = problem.rows;
  // Breiman's defaults: the root of the feature count for classes, a third of it for a number.
  const tried = Math.max(1, Math.floor(problem.classCount === undefined ? columns / 3 : Math.sqrt(columns)));
  const grower = new TreeGrower(problem, { ...cell, tried });
  const random = new Random(problem.seed);
  return Array.from({ length: cell.trees }, () => {
    const draws = new Int32Array(rows);
    for (let count = 0; count < rows; count++) draws[random.below(rows)]++;
    return { tree: grower.grow(draws, random), draws };
  });
}
