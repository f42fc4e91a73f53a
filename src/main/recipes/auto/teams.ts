import { argMax, range, sum } from '../../../shared/vector.ts';
import { type Blend, fitBlend } from '../../learn/blend.ts';
import { type Entry, type Stage, scoreOn } from './audition.ts';

/** One contender, or several whose answers are blended. */
export interface Team {
  members: Entry[];
  blend: Blend;
  score: number;
  milliseconds: number;
}

/** What each member must save in loss to earn its place. Chance alone saves about half of this, on a few dozen lots. */
const FEE = 0.005;

/** All but the empty one. */
function subsetsOf<Item>(items: readonly Item[]): Item[][] {
  return range(2 ** items.length - 1).map((subset) => items.filter((_, at) => (subset + 1) & (1 << at)));
}

export function teamOf(members: Entry[], stage: Stage): Team {
  const outputs = members.map((member) => member.outputs);
  const blend = fitBlend(outputs, stage.truth);
  // Nearly all of a head's time is its backbone's, which runs once for all its heads.
  const sharing = Map.groupBy(members, ({ contender }) => contender.restsOn ?? contender);
  const milliseconds = sum([...sharing.values()].map((heads) => Math.max(...heads.map((head) => head.milliseconds))));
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
