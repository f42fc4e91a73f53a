import { type ModelRole, runName } from '../modelRoles.ts';
import { percent } from '../percent.ts';
import { type Text, text } from '../text.ts';
import { STREAM } from './bins.ts';
import type { Ejection } from './ejection.ts';

/** What a sorter does with one version. The project and its classes have their present names, where they are known. */
export interface Behaviour extends Ejection {
  project: string;
  /** The training run's number, and its held-out balanced accuracy. */
  run: number;
  role?: ModelRole;
  accuracy?: number;
  classes: { name: string; bin: number }[];
}

export const ASPECT_NAMES = {
  project: text('Project', '项目'),
  model: text('Model', '模型'),
  classes: text('Ejects', '剔除类别'),
  threshold: text('Threshold', '剔除阈值'),
  novelty: text('Foreign matter', '未知异物'),
};
export type Aspect = keyof typeof ASPECT_NAMES;
export const EJECTION_ASPECTS: Aspect[] = ['classes', 'threshold', 'novelty'];

export interface BehaviourChange {
  aspect: Aspect;
  /** Absent when the sorter has no model. */
  before?: Text;
  after: Text;
}

const same = (words: string): Text => text(words, words);

export function describeEjection({ threshold, novelty }: Ejection): Record<keyof Ejection, Text> {
  return {
    threshold:
      threshold === null ? text('likeliest class', '按最可能的类别') : same(`${Number((100 * threshold).toFixed(4))}%`),
    novelty:
      novelty === null
        ? text('not ejected', '不剔除')
        : text(`ejected above ${novelty}`, `陌生度高于 ${novelty} 时剔除`),
  };
}

export function describeBehaviour({
  project,
  run,
  role,
  accuracy,
  classes,
  ...ejection
}: Behaviour): Record<Aspect, Text> {
  const score = accuracy === undefined ? '' : ` · ${percent(accuracy)}`;
  const name = runName(run, role);
  const blown = classes.filter(({ bin }) => bin !== STREAM);
  return {
    project: same(project),
    model: text(name.en + score, name.zh + score),
    classes: text(
      blown.map(({ name, bin }) => `${name} (bin ${bin})`).join(', ') || 'no class',
      blown.map(({ name, bin }) => `${name}（${bin} 号料仓）`).join('、') || '无',
    ),
    ...describeEjection(ejection),
  };
}

export function changesBetween(before: Behaviour | undefined, after: Behaviour): BehaviourChange[] {
  const [old, fresh] = [before && describeBehaviour(before), describeBehaviour(after)];
  return (Object.keys(ASPECT_NAMES) as Aspect[])
    .map((aspect) => ({ aspect, before: old?.[aspect], after: fresh[aspect] }))
    .filter(({ before, after }) => before?.en !== after.en);
}
