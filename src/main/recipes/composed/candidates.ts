import { LabError } from '../../../shared/errors.ts';
import type { Examples } from '../../learn/examples.ts';
import type { Pipeline, Step } from '../../learn/pipeline.ts';
import { LEARNERS, type TransformName } from '../../learn/registry.ts';
import type { Settings } from '../../learn/settings.ts';
import type { Method } from './composition.ts';

const SWEEP = [2, 3, 5, 8, 12, 20];

function projections({ projection, components }: Method, features: number): Step<TransformName>[][] {
  const scaled = { name: 'standardise' } as const;
  if (projection === 'none') return [[scaled]];
  if (projection !== 'pca') return [[scaled, { name: projection }]];
  const counts = new Set((components ? [components] : SWEEP).map((count) => Math.min(count, features)));
  return [...counts].map((count) => [scaled, { name: 'pca', settings: { components: count } }]);
}

function cellsFor({ name, settings }: Method['learners'][number]): Settings[] {
  const cells = LEARNERS[name].grid.map((cell) => ({ ...cell, ...settings }));
  return [...new Map(cells.map((cell) => [JSON.stringify(cell), cell])).values()];
}

/** Every pipeline that a method allows for these examples, the simpler first. */
export function candidatesOf(method: Method, { rows, classCount }: Examples, seed: number): Pipeline[] {
  const kind = classCount === undefined ? 'number' : 'classes';
  const learners = method.learners.filter(({ name }) => LEARNERS[name].learns.includes(kind));
  if (learners.length === 0) {
    const able = Object.entries(LEARNERS).flatMap(([name, { learns }]) => (learns.includes(kind) ? name : []));
    throw new LabError(
      `None of this recipe's learners can learn ${kind === 'number' ? 'a number' : 'classes'}. Choose from: ${able.join(', ')}.`,
      `此方案的算法均不能学习${kind === 'number' ? '数值目标' : '类别'}。可选：${able.join('、')}。`,
    );
  }
  return projections(method, rows.columns).flatMap((transforms) =>
    learners.flatMap((learner) =>
      cellsFor(learner).map((settings) => ({ transforms, learner: { name: learner.name, settings }, seed })),
    ),
  );
}

export function componentsOf({ transforms }: Pipeline): number | undefined {
  return transforms.find(({ name }) => name === 'pca')?.settings?.components as number | undefined;
}
