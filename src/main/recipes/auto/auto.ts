import { z } from 'zod';
import type { Task } from '../../../shared/task.ts';
import { text } from '../../../shared/text.ts';
import { blended, together } from '../blended.ts';
import { composed } from '../presets/composed.ts';
import { teaShape } from '../presets/teaShape.ts';
import type { Lesson, Model, Recipe } from '../recipe.ts';
import { accountOf } from './account.ts';
import { allOf, fitBeside, stageOf } from './audition.ts';
import { backboneContenders } from './backbones.ts';
import { Budget } from './budget.ts';
import { type Field, type Fit, recipeContender } from './contender.ts';
import { Contest, type Outcome } from './contest.ts';
import { networkContender, studentOf } from './networks.ts';

const settings = z.strictObject({
  /** For the whole run. */
  minutes: z.number().positive().max(1440).default(10),
  /** For each piece, on one thread. When absent, a sorter's budget sets it. */
  milliseconds: z.number().positive().optional(),
});

/** From fewer samples a network learns little from scratch, and a single held-out fifth says little. */
const ENOUGH_FOR_NETWORKS = 200;
const MOST_UNLABELLED = 2000;
/** The feature recipes, without the searches and studies that their papers ask for. */
const BRIEF = { folds: 3, studies: ['importance', 'scatter'] };

/** What a later fit needs to carry on from this one. */
interface AutoModel extends Model {
  outcome: Outcome;
  /** For each member of the winning team. */
  models: Model[][];
}

/** The winners learn from the whole lesson, each model carrying on from itself in the round before. */
async function finish(
  outcome: Outcome,
  heads: Model[][],
  lesson: Lesson,
  field: Field,
  task: Task,
): Promise<AutoModel> {
  const models: Model[][] = [];
  for (const [at, { fit, contender }] of outcome.winner.members.entries()) {
    task.report({ stage: contender.title });
    const fits = heads[at].map((head, place) => fitBeside(fit, { ...lesson, head }, task, lesson.purpose, place));
    models.push(await allOf(fits));
  }
  const model = blended(models.map(together), outcome.winner.blend);
  async function findings(task: Task): ReturnType<Model['findings']> {
    const [found, account] = [await model.findings(task), accountOf(outcome, field)];
    return { ...found, ...account, chosen: { ...account.chosen, ...found.chosen } };
  }
  return { ...model, outcome, models, findings };
}

export const auto: Recipe<typeof settings> = {
  title: text('Auto', '自动'),
  summary: text(
    'Tries what suits the project, and keeps the most accurate model or blend that your sorter has time for.',
    '尝试适合本项目的各种方案，在分选机允许的耗时内，保留最准确的模型或模型组合。',
  ),
  subjects: ['whole', 'single', 'many'],
  learns: ['classes', 'number'],
  settings,
  async prepare(labelled, given, task) {
    const budget = new Budget(given.minutes);
    const milliseconds = given.milliseconds ?? Infinity;
    // Unlabelled objects serve only to distil, and only a limit calls for that.
    const widened = labelled.widened(milliseconds < Infinity ? MOST_UNLABELLED : 0);
    const field: Field = { samples: widened.samples, budget, milliseconds, task };
    const costly = field.samples.count >= ENOUGH_FOR_NETWORKS;
    const features = recipeContender(
      'composed',
      composed,
      { ...BRIEF, side: labelled.subject === 'many' ? 64 : null },
      field,
    );
    const contenders = [
      ...(labelled.subject === 'whole'
        ? []
        : [recipeContender('tea-shape', teaShape, { ...BRIEF, projection: 'none' }, field)]),
      features,
      ...backboneContenders(field),
      ...(costly ? [networkContender(field)] : []),
    ];
    const contest = new Contest(
      field,
      contenders,
      costly ? (teacher) => studentOf(teacher, widened, field) : undefined,
    );
    return {
      costly,
      async fit(lesson, task) {
        const head = lesson.head as Partial<AutoModel> | undefined;
        if (head?.outcome && head.models) return finish(head.outcome, head.models, lesson, field, task);
        const stage = stageOf(lesson, costly);
        if (stage.splits.length === 0) return ((await features.prepare()) as Fit)(lesson, task, lesson.purpose);
        const outcome = await contest.hold(stage, task);
        const heads = outcome.winner.members.map(({ models }) => models);
        return finish(outcome, heads, lesson, field, task);
      },
    };
  },
};
