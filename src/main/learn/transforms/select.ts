import { z } from 'zod';
import { text } from '../../../shared/text.ts';
import { mean, range } from '../../../shared/vector.ts';
import { forest } from '../learners/forest.ts';
import { takeColumns } from '../matrix.ts';
import { defineTransform } from '../transform.ts';

export const select = defineTransform({
  title: text('Selection by forest importance', '随机森林特征筛选'),
  settings: z.object({
    /** The least impurity share that passes. Capped at the mean share, so that a wide set is never emptied. */
    threshold: z.number().min(0).max(1).default(0.05),
    trees: z.int().positive().default(100),
    permutation: z.boolean().default(false),
  }),
  fit(examples, { threshold, ...settings }) {
    const features = range(examples.rows.columns);
    // With one class there is no forest, and nothing to choose by.
    const { importance = { impurity: features.map(() => 1 / features.length) } } =
      forest.fit(examples, settings).insight ?? {};
    const least = Math.min(threshold, mean(importance.impurity) * (1 - 1e-9));
    const kept = features.filter((feature) => importance.impurity[feature] >= least);
    return {
      apply: (rows) => takeColumns(rows, kept),
      toGraph: (graph, rows) => graph.op('Gather', [rows, kept], { axis: 1 }),
      insight: { importance, kept },
    };
  },
});
