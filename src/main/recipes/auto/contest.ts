import type { Task } from '../../../shared/task.ts';
import { text } from '../../../shared/text.ts';
import { blended, together } from '../blended.ts';
import type { Model } from '../recipe.ts';
import { audition, type Entry, type Stage } from './audition.ts';
import type { Contender, Field } from './contender.ts';
import { latencyOf } from './latency.ts';
import { bestTeam, type Team } from './teams.ts';

/** A score that leaves nothing to gain, once this many samples bear it out. */
const [FAULTLESS, CONVINCING] = [0.995, 30];

export interface Outcome {
  stage: Stage;
  entries: Entry[];
  winner: Team;
  /** What would have won without the sorter's limit, if that is another team. */
  tooSlow?: Team;
  /** The contest ended early, because nothing could do better. */
  settled: boolean;
  /** Those that the time did not allow. */
  unheard: Contender[];
}

/** Hears contenders for one run. Each is timed once, however many lessons it is heard on. */
export class Contest {
  readonly #field: Field;
  readonly #contenders: readonly Contender[];
  readonly #studentOf: ((teacher: Model) => Contender) | undefined;
  readonly #times = new Map<Contender, Promise<number>>();

  /** The `contenders` that are cheapest to train come first. */
  constructor(field: Field, contenders: readonly Contender[], studentOf?: (teacher: Model) => Contender) {
    this.#field = field;
    this.#contenders = contenders;
    this.#studentOf = studentOf;
  }

  async hold(stage: Stage, task: Task): Promise<Outcome> {
    const { milliseconds, budget } = this.#field;
    const kind = stage.truth.classCount === undefined ? 'number' : 'classes';
    const [entries, unheard]: [Entry[], Contender[]] = [[], []];
    const best = (limit = milliseconds): Team => bestTeam(entries, stage, limit);
    const isSettled = (): boolean => stage.truth.targets.length >= CONVINCING && best().score >= FAULTLESS;

    const hear = async (contender: Contender): Promise<void> => {
      const late = entries.length > 0 && budget.left === 0;
      budget.hurried ||= late;
      const entry = late ? undefined : await this.#audition(contender, stage, task);
      if (entry) entries.push(entry);
      else if (!contender.copyOf) unheard.push(contender);
    };

    for (const contender of this.#contenders.filter(({ learns }) => learns.includes(kind))) {
      await hear(contender);
      if (isSettled()) return { stage, entries, unheard, winner: best(), settled: true };
    }
    const unlimited = best(Infinity);
    const tooSlow = unlimited.milliseconds > milliseconds ? unlimited : undefined;
    if (tooSlow && kind === 'classes' && this.#studentOf) {
      const models = tooSlow.members.map(({ models }) => together(models));
      await hear(this.#studentOf(blended(models, tooSlow.blend)));
    }
    return { stage, entries, unheard, tooSlow, winner: best(), settled: false };
  }

  async #audition(contender: Contender, stage: Stage, task: Task): Promise<Entry | undefined> {
    task.signal.throwIfAborted();
    const fit = await contender.prepare();
    if (!fit) return undefined;
    const title = text(`Trying ${contender.title.en}`, `正在尝试${contender.title.zh}`);
    task.report({ stage: title });
    const heard = await audition(fit, stage, { ...task, report: (inner) => task.report({ ...inner, stage: title }) });
    const models = contender.inCompany ? heard.models : heard.models.slice(0, 1);
    const time = this.#times.get(contender) ?? latencyOf(together(models), this.#field.samples);
    this.#times.set(contender, time);
    return { contender, fit, models, outputs: heard.outputs, milliseconds: await time };
  }
}
