import { evenMixture, type Mixture } from '../learn/blend.ts';
import type { Model } from './recipe.ts';

/** Models as one, which reads each distinct input once. The first says what a sample looks like. */
export function blended(models: readonly Model[], blend: Mixture = evenMixture(models.length)): Model {
  if (models.length === 1) return models[0];
  const keyed = new Map(models.flatMap(({ inputs }) => inputs.map((input) => [JSON.stringify(input), input] as const)));
  const keys = [...keyed.keys()];
  const tolerances = models.flatMap(({ tolerance }) => tolerance ?? []);
  return {
    inputs: [...keyed.values()],
    tolerance: tolerances.length > 0 ? Math.max(...tolerances) : undefined,
    describe: models[0].describe,
    predict: async (samples) => blend.apply(await Promise.all(models.map((model) => model.predict(samples)))),
    toGraph(graph, values) {
      const outputs = models.map(({ inputs, toGraph }) =>
        toGraph(
          graph,
          inputs.map((input) => values[keys.indexOf(JSON.stringify(input))]),
        ),
      );
      const results = outputs.map(({ result }) => result);
      return { result: blend.toGraph(graph, results), description: outputs[0].description };
    },
    async findings(task) {
      // Of its members' findings, only those that hold for a part of a blend: a network's curves, and a table's learner.
      const all = await Promise.all(models.map((model) => model.findings(task)));
      const learner = all.findLast(({ chosen }) => chosen?.learner)?.chosen?.learner;
      return { curves: all.find(({ curves }) => curves)?.curves, chosen: { ...(learner && { learner }) } };
    },
  };
}

/** Models of one kind as one. The first stands for them all in a report. */
export function together(models: readonly Model[]): Model {
  const [{ attachments, findings }] = models;
  return { ...blended(models), attachments, findings };
}
