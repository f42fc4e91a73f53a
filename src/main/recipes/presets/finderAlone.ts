import { z } from 'zod';
import { text } from '../../../shared/text.ts';
import { matrix, takeRows } from '../../learn/matrix.ts';
import { featureTable } from '../composed/table.ts';
import type { Model, Recipe } from '../recipe.ts';
import { composed } from './composed.ts';

const settings = z.strictObject({ minutes: z.number().positive().max(1440).default(10) });

/** Every piece is of the one class. Its features serve the project's fields. */
export const finderAlone: Recipe<typeof settings> = {
  title: text('Finder alone', '仅查找物料'),
  summary: text(
    'Finds and counts pieces without telling classes apart, and notices things unlike them. It needs no labels.',
    '只查找和计数物料，不区分类别，并能发现异物。无需标注。',
  ),
  subjects: ['many'],
  learns: ['classes'],
  settings,
  async prepare(samples, _, task) {
    const table = await featureTable(samples, composed.settings.parse({ side: 32 }), task);
    const model: Model = {
      inputs: table.inputs,
      predict: async ({ length }) => matrix(length, 1, new Float64Array(length).fill(1)),
      describe: async (some) => takeRows(table.rows, some),
      toGraph(graph, inputs) {
        const description = table.toGraph(graph, inputs);
        return { description, result: graph.op('Softmax', [graph.slice(description, 1, 0, 1)]) };
      },
      findings: async () => ({}),
    };
    return { fit: async () => model };
  },
};
