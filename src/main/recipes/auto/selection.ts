import { text } from '../../../shared/text.ts';
import type { CrossFit, CrossFitted, Model } from '../recipe.ts';
import type { AutoContext, Candidate } from './candidate.ts';
import { type Ensemble, HeldOut, type Member, modelOf } from './ensembles.ts';
import { findingsOf } from './findings.ts';
import { latencyOf } from './latency.ts';

/** A score that leaves nothing to gain, once this many samples bear it out. */
const [FAULTLESS, CONVINCING] = [0.995, 30];
/** Of the line's time. The rest is for the novelty, the blending, and the error in timing. */
const USABLE = 0.95;
/** The lab gets a model of its own if that scores higher, with no more than this share of the line's loss. */
const CLEARLY = 0.95;

export type Entry = Member & Pick<Candidate, 'name' | 'title'>;

export interface Comparison {
  heldOut: HeldOut;
  entries: Entry[];
  /** It ended early, because nothing could do better. */
  settled: boolean;
  /** Those that the time did not allow. */
  untried: Candidate[];
}

/** Cross-validates each candidate once, and times it. */
export async function compare(
  candidates: readonly Candidate[],
  context: AutoContext,
  ...[trainingSet, splits, task]: Parameters<CrossFit>
): Promise<Comparison> {
  const { budget, allowance } = context;
  const kind = trainingSet.classCount === undefined ? 'number' : 'classes';
  const heldOut = new HeldOut(trainingSet, splits);
  const [entries, untried]: [Entry[], Candidate[]] = [[], []];
  for (const candidate of candidates.filter(({ learns }) => learns.includes(kind))) {
    task.signal.throwIfAborted();
    const { name, title, backbone } = candidate;
    const late = entries.length > 0 && budget.left === 0;
    budget.hurried ||= late;
    const crossFit = late ? undefined : await candidate.prepare();
    if (!crossFit) {
      untried.push(candidate);
      continue;
    }
    const stage = text(`Trying ${title.en}`, `正在尝试${title.zh}`);
    task.report({ stage });
    const own = { ...trainingSet, checkpoint: trainingSet.checkpoint.part(name.replace(/\W/g, '-')) };
    const fitted = await crossFit(own, splits, { ...task, report: (inner) => task.report({ ...inner, stage }) });
    entries.push({
      ...(await heldOut.memberOf(fitted, await latencyOf(fitted.model, context))),
      name,
      title,
      backbone,
    });
    const { score, milliseconds } = heldOut.ensembleOf(entries.slice(-1));
    if (heldOut.count >= CONVINCING && score >= FAULTLESS && milliseconds <= USABLE * allowance.milliseconds)
      return { heldOut, entries, untried, settled: true };
  }
  return { heldOut, entries, untried, settled: false };
}

/** The line's model and, where it is clearly better, the lab's. */
export function select(comparison: Comparison, context: AutoContext): CrossFitted {
  const { heldOut, entries } = comparison;
  const limit = USABLE * context.allowance.milliseconds;
  const line = heldOut.best(entries, limit);
  const lab = context.allowance.binding ? line : heldOut.best(entries, Infinity);
  const kept = lab.score > line.score && lab.blend.loss <= CLEARLY * line.blend.loss ? [lab, line] : [line];

  function reported(ensemble: Ensemble<Entry>): Model {
    const model = modelOf(ensemble);
    const choice = findingsOf(comparison, kept, ensemble, context);
    async function findings(...task: Parameters<Model['findings']>): ReturnType<Model['findings']> {
      const own = await model.findings(...task);
      return { ...own, ...choice, chosen: { ...choice.chosen, ...own.chosen } };
    }
    return { ...model, findings };
  }

  const quick = { model: reported(line), trials: heldOut.trials(entries, limit) };
  if (kept.length === 1) return quick;
  return {
    model: { ...reported(lab), forLine: quick.model },
    trials: heldOut.trials(entries, Infinity).map((trial, fold) => ({ ...trial, forLine: quick.trials[fold] })),
  };
}
