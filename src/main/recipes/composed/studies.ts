import { learningCurve, validationCurve } from '../../learn/evaluation/curves.ts';
import type { FoldRunner } from '../../learn/evaluation/fold.ts';
import { crossValidate, type Search } from '../../learn/evaluation/search.ts';
import type { Split } from '../../learn/evaluation/splits.ts';
import type { Examples } from '../../learn/examples.ts';
import { rowOf, takeColumns } from '../../learn/matrix.ts';
import type { FittedPipeline, Pipeline } from '../../learn/pipeline.ts';
import { LEARNERS, TRANSFORMS } from '../../learn/registry.ts';
import { evenlySpaced } from '../chunks.ts';
import type { Findings, Projection } from '../findings.ts';
import type { Lesson } from '../recipe.ts';
import { componentsOf } from './candidates.ts';
import type { Method } from './composition.ts';
import type { FeatureTable } from './table.ts';

/** A finished fit, with how it came about. */
interface Fit {
  table: FeatureTable;
  method: Method;
  lesson: Lesson;
  examples: Examples;
  splits: Split[];
  candidates: Pipeline[];
  /** Absent when there were too few groups to split. */
  search?: Search;
  pipeline: Pipeline;
  fitted: FittedPipeline;
  runFold: FoldRunner;
}

const SCATTER_POINTS = 2000;
const LOADINGS = 5;

const STUDIES: Record<Method['studies'][number], (fit: Fit) => Findings | Promise<Findings>> = {
  importance({ examples, method, lesson }) {
    const { importance, kept = [] } =
      TRANSFORMS.select.fit(examples, { permutation: true, seed: lesson.seed }).insight ?? {};
    return { importance: importance && { ...importance, kept: method.projection === 'select' ? kept : [] } };
  },

  tree: ({ examples, lesson }) => ({ tree: LEARNERS.tree.fit(examples, { seed: lesson.seed }).insight?.tree }),

  async alone({ examples, splits, pipeline, runFold, table }) {
    if (splits.length === 0) return {};
    const score = async (candidate: Pipeline, rows = examples.rows): Promise<number> =>
      (await crossValidate([candidate], { ...examples, rows }, splits, runFold))[0].score;
    const bare: Pipeline = { ...pipeline, transforms: [{ name: 'standardise' }] };
    const [together, ...scores] = await Promise.all([
      score(pipeline),
      ...table.features.map((_, feature) => score(bare, takeColumns(examples.rows, [feature]))),
    ]);
    return { alone: { scores, together } };
  },

  async curves({ examples, splits, pipeline, runFold }) {
    if (splits.length === 0) return {};
    const { name, settings } = pipeline.learner;
    const axes = Object.keys(LEARNERS[name].grid.at(-1) ?? {}).filter((axis) => typeof settings?.[axis] === 'number');
    const setting = axes.includes('c') ? 'c' : axes[0];
    const values = [...new Set(LEARNERS[name].grid.map((cell) => cell[setting] as number))].sort((a, b) => a - b);
    const along = values.map((value) => ({
      ...pipeline,
      learner: { name, settings: { ...settings, [setting]: value } },
    }));
    const [learning, points] = await Promise.all([
      learningCurve(pipeline, examples, splits, runFold),
      validationCurve(along, examples, splits, runFold),
    ]);
    return {
      learningCurve: learning,
      validationCurve: { setting, points: points.map((point, index) => ({ ...point, value: values[index] })) },
    };
  },

  scatter({ examples, lesson, table }) {
    const rows = TRANSFORMS.standardise.fit(examples).apply(examples.rows);
    const methods: Projection['method'][] = examples.classCount === undefined ? ['pca'] : ['pca', 'lda'];
    const projections = methods.map((method): Projection => {
      const settings = method === 'pca' ? { components: Math.min(LOADINGS, rows.columns) } : undefined;
      const { apply, insight: { explained = [], loadings = [] } = {} } = TRANSFORMS[method].fit(
        { ...examples, rows },
        settings,
      );
      const points = apply(rows);
      const scatter = evenlySpaced([...lesson.samples.entries()], SCATTER_POINTS).map(([position, sample]) => {
        const [x = 0, y = 0] = rowOf(points, position * table.patches);
        return { sample, x, y };
      });
      return { method, explained, loadings: loadings.slice(0, LOADINGS), scatter };
    });
    return { projections };
  },
};

/** What the search and the fit give at no further cost. */
function byProducts({ table, method, candidates, search, pipeline, fitted }: Fit): Findings {
  const bestBy = <Key>(key: (candidate: Pipeline) => Key): [Key, number][] =>
    [...Map.groupBy(search?.scores ?? [], (_, index) => key(candidates[index]))].map(([value, scores]) => [
      value,
      Math.max(...scores),
    ]);
  const components = componentsOf(pipeline);
  const { errorCurve, fitnessCurve } = fitted.insight ?? {};
  return {
    features: [...table.features],
    chosen: {
      learner: pipeline.learner.name,
      ...pipeline.learner.settings,
      projection: method.projection,
      ...(components && { components }),
    },
    candidates: bestBy(({ learner }) => learner.name).map(([name, score]) => ({
      title: LEARNERS[name].title,
      score,
      chosen: name === pipeline.learner.name,
    })),
    sweep: components ? bestBy(componentsOf).map(([count = 0, score]) => ({ components: count, score })) : undefined,
    curves: errorCurve && {
      error: errorCurve,
      ...(fitnessCurve && { bestFitness: fitnessCurve.best, meanFitness: fitnessCurve.mean }),
    },
  };
}

export async function study(fit: Fit): Promise<Findings> {
  const found = await Promise.all(fit.method.studies.map((name) => STUDIES[name](fit)));
  return Object.assign(byProducts(fit), ...found);
}
