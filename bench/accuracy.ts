// Every recipe on every real set, one JSON line for each as it finishes. --set and --recipe pick some.
// --steady instead scores a third of the lots, which are kept from training, at other resolutions and in other light.
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { getRun, type Run } from '../src/main/models/runs.ts';
import { Budget } from '../src/main/recipes/auto/budget.ts';
import { RECIPES } from '../src/main/recipes/registry.ts';
import { requestSchema } from '../src/main/training/request.ts';
import { headlineOf } from '../src/main/training/scores.ts';
import { train } from '../src/main/training/train.ts';
import { explain } from '../src/shared/errors.ts';
import { importInto, type PhotoSet, REAL_SETS, realSet } from './sets.ts';
import { photosOf, steadinessOf, trainedWithout } from './unseen.ts';

const { values: options } = parseArgs({
  options: {
    set: { type: 'string', multiple: true },
    recipe: { type: 'string', multiple: true },
    'hold-clock': { type: 'boolean' },
    steady: { type: 'boolean' },
    /** As JSON, such as {"milliseconds":2}. */
    settings: { type: 'string', default: '{}' },
  },
});

// `auto` then carries out its whole plan, however slow or busy the machine is.
if (options['hold-clock']) Object.defineProperty(Budget.prototype, 'left', { get: () => Infinity });

function picked<Name extends string>(all: Name[], given?: string[]): Name[] {
  const wanted = given?.flatMap((names) => names.split(',')) ?? all;
  const unknown = wanted.find((name) => !all.includes(name as Name));
  if (unknown === undefined) return wanted as Name[];
  console.error(`There is no ${unknown}. Choose from ${all.join(', ')}.`);
  process.exit(2);
}

const settings: object = JSON.parse(options.settings);

function figuresOf({ basis, report }: Run): object {
  const { evaluation, paper, findings, seconds, millisecondsPerSample } = report;
  return {
    ...headlineOf(evaluation, basis.ordered),
    interval: evaluation.intervals.balancedAccuracy,
    splitBy: evaluation.unit,
    scored: evaluation.scored,
    paper: paper && headlineOf(paper, false).balancedAccuracy,
    chosen: findings.chosen,
    candidates:
      findings.candidates && Object.fromEntries(findings.candidates.map(({ title, score }) => [title.en, score])),
    seconds,
    millisecondsPerSample,
  };
}

async function score(set: PhotoSet, recipes: string[], scratch: string): Promise<void> {
  const { context, projectId } = await importInto(scratch, set);
  for (const recipe of recipes) {
    const { subjects = [], reads } = RECIPES.get(recipe) ?? {};
    if (reads === 'cube' || !subjects.includes(set.subject)) continue;
    if (options.steady) {
      const unseen = photosOf({ context, projectId }).filter((photo) => photo.unseen);
      const rows = await trainedWithout({ context, projectId }, unseen, { recipe, settings }, (bundle) =>
        steadinessOf(bundle, unseen),
      );
      console.log(JSON.stringify({ set: set.name, recipe, ...rows }));
      continue;
    }
    const result = await train(context, projectId, requestSchema.parse({ recipe, settings })).then(
      (run) => ({ ...figuresOf(run), line: run.forLine && figuresOf(getRun(context.workspace, run.forLine.id)) }),
      (error) => {
        process.exitCode = 1;
        return { error: explain(error).en };
      },
    );
    console.log(JSON.stringify({ set: set.name, recipe, ...result }));
  }
  context.workspace.close();
}

const recipes = picked([...RECIPES.keys()], options.recipe);
for (const name of picked(Object.keys(REAL_SETS) as (keyof typeof REAL_SETS)[], options.set)) {
  const set = realSet(name);
  if (!set) {
    console.error(`${name} is not in ../shared/data, so it is left out.`);
    continue;
  }
  const scratch = await mkdtemp(join(tmpdir(), 'leaflab-accuracy-'));
  await score(set, recipes, scratch).finally(() => rm(scratch, { recursive: true, force: true }));
}
