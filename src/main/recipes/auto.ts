import { z } from 'zod';
import type { Task } from '../../shared/task.ts';
import { text } from '../../shared/text.ts';
import { scoreOutputs } from '../learn/evaluation/search.ts';
import { argMax, pick } from '../learn/vector.ts';
import { lessonWithin } from './lesson.ts';
import { composed } from './presets/composed.ts';
import { teaShape } from './presets/teaShape.ts';
import { tobaccoPosition } from './presets/tobaccoPosition.ts';
import type { Lesson, Recipe, Trainer } from './recipe.ts';

/** The quickest on the line first, so that it wins a tie. */
const CONTENDERS = [teaShape, tobaccoPosition, composed];

/** How a trainer does on a third of the lesson's groups, having learned from the rest. */
async function audition(trainer: Trainer, lesson: Lesson, task: Task): Promise<number> {
  const [split] = lesson.splits(3);
  if (!split) return 0;
  const model = await trainer.fit(lessonWithin(lesson, split.train), task);
  const outputs = await model.predict(pick(lesson.samples, split.test));
  return scoreOutputs({ ...lesson, rows: outputs }, split.test, outputs);
}

export const auto: Recipe = {
  title: text('Auto', '自动'),
  summary: text(
    'Tries the recipes that suit the project, and keeps the best.',
    '尝试适合本项目的各种方案，保留最优者。',
  ),
  subjects: ['whole', 'single', 'many'],
  learns: ['classes', 'number'],
  settings: z.strictObject({}),
  async prepare(samples, _, task) {
    const entrants: { recipe: Recipe; trainer: Trainer }[] = [];
    for (const recipe of CONTENDERS.filter(({ subjects }) => subjects.includes(samples.subject))) {
      entrants.push({ recipe, trainer: await recipe.prepare(samples, recipe.settings.parse({}), task) });
    }
    return {
      async fit(lesson, task) {
        const able = entrants.filter(({ recipe }) => recipe.learns.includes(lesson.classCount ? 'classes' : 'number'));
        const scores = await Promise.all(able.map(({ trainer }) => audition(trainer, lesson, task)));
        const best = argMax(scores);
        const model = await able[best].trainer.fit(lesson, task);
        const candidates = able.map(({ recipe }, at) => ({
          title: recipe.title,
          score: scores[at],
          chosen: at === best,
        }));
        return { ...model, findings: async (task) => ({ ...(await model.findings(task)), candidates }) };
      },
    };
  },
};
