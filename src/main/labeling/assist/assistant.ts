import { setTimeout } from 'node:timers/promises';
import { explain } from '../../../shared/errors.ts';
import type { FieldValue } from '../../../shared/fields.ts';
import { siblingModule } from '../../installation.ts';
import type { Catalogue } from '../../store/catalogue/catalogue.ts';
import type { Keys } from '../../store/catalogue/keys.ts';
import { catalogueOf } from '../../store/catalogue/reader.ts';
import { Thread } from '../../threads.ts';
import { listClasses } from '../../workspace/classes.ts';
import type { EngineContext } from '../../workspace/operation.ts';
import { newestRunOf } from './contradictions.ts';
import { UNTRUSTED } from './guess.ts';
import { type Guesses, indexGuesses, revivedGuesses } from './guesses.ts';
import type { SuggestionInput, SuggestionResult } from './suggestionWorker.ts';
import type { SuggestionTasks } from './worker.ts';

export type ProjectField = Record<'projectId' | 'fieldId', number>;

export interface Guess extends FieldValue {
  number?: number;
  confidence: number;
  by: 'assistant' | 'sorter';
}

export type AssistantStatus = Omit<SuggestionResult, 'guesses'> & { learning: boolean };

const PATIENCE_MS = 3000;
/** An open Label screen asks after every round of learning. With nobody asking for this long, the cores are left to other work. */
const DESERTED_MS = 20_000;

/** Keeps one field's guesses in step with its labels. They are held in memory, and never written as labels. */
export class Assistant {
  guesses: Guesses = indexGuesses();
  /** The classes that were archived when it guessed. It knows nothing of them, so it disputes none of their labels. */
  unknownClasses: number[] = [];
  readonly #context: EngineContext;
  readonly #projectId: number;
  readonly #fieldId: number;
  #report: Omit<SuggestionResult, 'guesses'> = { waiting: 0, examples: 0, agreement: null, fault: null };
  #learnedState = '';
  #askedAt = 0;
  #focus: number | undefined;
  #work: Promise<void> | undefined;

  constructor(context: EngineContext, { projectId, fieldId }: ProjectField) {
    this.#context = context;
    this.#projectId = projectId;
    this.#fieldId = fieldId;
  }

  guess(id: number): Guess | null {
    const { classIds, numbers, confidences } = this.guesses;
    if (!classIds[id]) return null;
    return { classId: classIds[id], number: numbers?.[id], confidence: confidences.values[id], by: 'assistant' };
  }

  disputes(id: number, classId: number): boolean {
    const { sure, classIds, numbers } = this.guesses;
    return (
      sure.has(id) && (numbers !== undefined || classIds[id] !== classId) && !this.unknownClasses.includes(classId)
    );
  }

  /** Starts learning in the background if anything has changed, and says how things stand. */
  async keepUp(focus?: number): Promise<AssistantStatus> {
    this.#focus = focus;
    this.#askedAt = performance.now();
    if (this.#isBehind(await catalogueOf(this.#context, this.#fieldId))) this.#work ??= this.#learn();
    return { ...this.#report, learning: this.#work !== undefined };
  }

  /** Gives it a moment to learn from the latest labels, unless it is still working through new objects. */
  async catchUp(): Promise<void> {
    await this.keepUp(this.#focus);
    if (this.#report.waiting === 0)
      await Promise.race([this.#work, setTimeout(PATIENCE_MS, undefined, { ref: false })]);
  }

  /** Resolves once it has learned from everything. */
  async settle(): Promise<void> {
    while ((await this.keepUp(this.#focus)).learning) await this.#work;
  }

  async distancesFrom(id: number): Promise<Keys> {
    const input = this.#inputFrom(await catalogueOf(this.#context, this.#fieldId));
    return this.#context.service(openSuggestionThread).run('distances', { input, id });
  }

  async #learn(): Promise<void> {
    try {
      while (performance.now() - this.#askedAt < DESERTED_MS) {
        const catalogue = await catalogueOf(this.#context, this.#fieldId);
        if (!this.#isBehind(catalogue)) break;
        this.#learnedState = this.#stateOf(catalogue);
        const archived = listClasses(this.#context.workspace, this.#projectId, this.#fieldId).filter(
          (entry) => entry.archived,
        );
        const { guesses, ...report } = await this.#context
          .service(openSuggestionThread)
          .run('suggest', { ...this.#inputFrom(catalogue), runId: this.#newestRun() });
        [this.guesses, this.#report, this.unknownClasses] = [
          revivedGuesses(guesses),
          report,
          archived.map(({ id }) => id),
        ];
        this.#context.emit('changed');
      }
    } catch (error) {
      this.#report = { ...this.#report, waiting: 0, fault: explain(error) };
    }
    this.#work = undefined;
    this.#context.emit('changed');
  }

  #activeClasses(): number[] {
    return listClasses(this.#context.workspace, this.#projectId, this.#fieldId).flatMap(({ id, archived }) =>
      archived ? [] : id,
    );
  }

  #newestRun(): number | undefined {
    return newestRunOf(this.#context.workspace, this.#projectId, this.#fieldId);
  }

  #isBehind(catalogue: Catalogue): boolean {
    return this.#stateOf(catalogue) !== this.#learnedState || this.#report.waiting > 0;
  }

  #stateOf({ version, kindOf }: Catalogue): string {
    return `${version} ${kindOf.length} ${this.#activeClasses()} ${this.#newestRun()}`;
  }

  /** Suggestions that were accepted unseen teach nothing: it would only learn its own mistakes. */
  #inputFrom({ kinds, kindOf, captureOf, numbers }: Catalogue): SuggestionInput {
    const active = new Set(this.#activeClasses());
    const taught = kinds.map(({ classId, facets }) => {
      const isUnseen = facets.includes('source suggestion') && !facets.includes('confirmed');
      return classId === 0 || (active.has(classId) && !isUnseen) ? classId : UNTRUSTED;
    });
    const [captureIds, classIds] = [new Int32Array(kindOf.length), new Int32Array(kindOf.length)];
    for (let id = 1; id < kindOf.length; id++) {
      if (kinds[kindOf[id]].projectId !== this.#projectId) continue;
      captureIds[id] = captureOf[id];
      classIds[id] = taught[kindOf[id]];
    }
    return { captureIds, classIds, numbers: numbers.length > 0 ? numbers : undefined, focus: this.#focus };
  }
}

function openSuggestionThread({ workspace }: EngineContext): Thread<SuggestionTasks> {
  // Two tasks at once, so that a sort by likeness need not wait until a round of learning ends.
  return new Thread(siblingModule(import.meta.url, 'worker'), { data: workspace.folder, atOnce: 2 });
}

function openAssistants(): { byPlace: Map<string, Assistant>; close(): void } {
  return { byPlace: new Map(), close() {} };
}

export function assistantOf(context: EngineContext, place: ProjectField): Assistant {
  const { byPlace } = context.service(openAssistants);
  const key = `${place.projectId} ${place.fieldId}`;
  const assistant = byPlace.get(key) ?? new Assistant(context, place);
  byPlace.set(key, assistant);
  return assistant;
}
