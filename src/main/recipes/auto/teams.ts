import { argMax, range, sum } from '../../../shared/vector.ts';
import { type Blend, fitBlend } from '../../learn/blend.ts';
import type { Model } from '../recipe.ts';
import { type Entry, type Stage, scoreOn } from './audition.ts';

/** One contender, or several whose answers are blended. */
export interface Team {
  members: Entry[];
  blend: Blend;
  score: number;
  milliseconds: number;
}

/** What each member must save in loss to earn its place. */
const FEE = 0.002;

/** All but the empty one. */
function subsetsOf<Item>(items: readonly Item[]): Item[][] {
  return range(2 ** items.length - 1).map((subset) => items.filter((_, at) => (subset + 1) & (1 << at)));
}

export function teamOf(members: Entry[], stage: Stage): Team {
  const outputs = members.map((member) => member.outputs);
  const blend = fitBlend(outputs, stage.truth);
  const milliseconds = sum(members.map((member) => member.milliseconds));
  return { members, blend, score: scoreOn(stage, blend.apply(outputs)), milliseconds };
}

/**
 * The team with the least held-out loss among those that keep to `milliseconds`, or else the quickest contender.
 * Loss chooses, because on a few hundred samples it is far steadier than accuracy.
 */
export function bestTeam(entries: readonly Entry[], stage: Stage, milliseconds: number): Team {
  const eligible = entries.filter(({ contender, outputs }) => {
    const original = entries.find((other) => other.contender === contender.copyOf);
    return !original || scoreOn(stage, outputs) >= scoreOn(stage, original.outputs);
  });
  const teams = subsetsOf(eligible)
    .filter(
      (members) => !members.some(({ contender }) => members.some((other) => other.contender === contender.copyOf)),
    )
    .map((members) => teamOf(members, stage));
  const quick = teams.filter((team) => team.milliseconds <= milliseconds);
  if (quick.length === 0) return teams[argMax(teams.map((team) => -team.milliseconds))];
  return quick[argMax(quick.map(({ blend, members }) => -blend.loss - FEE * members.length))];
}

/** Models as one, which reads each distinct input once. The member that counts most says what a sample looks like. */
export function blended(models: readonly Model[], blend: Blend): Model {
  if (models.length === 1) return models[0];
  const keyed = new Map(models.flatMap(({ inputs }) => inputs.map((input) => [JSON.stringify(input), input] as const)));
  const keys = [...keyed.keys()];
  const leader = argMax(blend.weights.map((weight, at) => (models[at].describe ? weight : -1)));
  const tolerances = models.flatMap(({ tolerance }) => tolerance ?? []);
  return {
    inputs: [...keyed.values()],
    tolerance: tolerances.length > 0 ? Math.max(...tolerances) : undefined,
    describe: models[leader].describe,
    predict: async (samples) => blend.apply(await Promise.all(models.map((model) => model.predict(samples)))),
    toGraph(graph, values) {
      const outputs = models.map(({ inputs, toGraph }) =>
        toGraph(
          graph,
          inputs.map((input) => values[keys.indexOf(JSON.stringify(input))]),
        ),
      );
      const results = outputs.map(({ result }) => result);
      return { result: blend.toGraph(graph, results), description: outputs[leader].description };
    },
    async findings(task) {
      // Of its members' findings, only those that hold for a part of a blend: a network's curves, and a table's learner.
      const all = await Promise.all(models.map((model) => model.findings(task)));
      const learner = all.findLast(({ chosen }) => chosen?.learner)?.chosen?.learner;
      return { curves: all.find(({ curves }) => curves)?.curves, chosen: { ...(learner && { learner }) } };
    },
  };
}
