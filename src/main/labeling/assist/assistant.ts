import { setTimeout } from 'node:timers/promises';
import { explain } from '../../../shared/errors.ts';
import { LABEL_SOURCES } from '../../../shared/labeling.ts';
import { siblingModule } from '../../installation.ts';
import { Thread } from '../../thread.ts';
import { listClasses } from '../../workspace/classes.ts';
import type { EngineContext } from '../../workspace/operation.ts';
import { type Catalogue, catalogueOf } from '../wall/catalogue.ts';
import { type Guesses, UNTRUSTED } from './guess.ts';
import type { Homework, Lesson } from './student.ts';
import type { StudentTasks } from './worker.ts';

export interface Guess {
  classId: number;
  confidence: number;
  by: 'assistant' | 'sorter';
}

export type AssistantStatus = Omit<Homework, 'guesses'> & { learning: boolean };

/** How sure of another class the assistant must be to dispute a label. */
const DISPUTE_FROM = 0.7;
const PATIENCE_MS = 3000;
const ACCEPTED = LABEL_SOURCES.indexOf('suggestion') + 1;

/** Keeps one project's guesses in step with its labels. They are held in memory, and never written as labels. */
export class Assistant {
  guesses: Guesses = { classIds: new Int32Array(), confidences: new Float32Array(), telling: [] };
  readonly #context: EngineContext;
  readonly #projectId: number;
  #report: Omit<Homework, 'guesses'> = { waiting: 0, examples: 0, agreement: null, fault: null };
  #studied = '';
  #focus: number | undefined;
  #work: Promise<void> | undefined;

  constructor(context: EngineContext, projectId: number) {
    this.#context = context;
    this.#projectId = projectId;
  }

  guess(id: number): Guess | null {
    const classId = this.guesses.classIds[id];
    return classId ? { classId, confidence: this.guesses.confidences[id], by: 'assistant' } : null;
  }

  disputes(id: number, classId: number): boolean {
    const { classIds, confidences } = this.guesses;
    return id < classIds.length && confidences[id] >= DISPUTE_FROM && classIds[id] !== classId;
  }

  /** Starts learning in the background if anything has changed, and says how things stand. */
  async keepUp(focus?: number): Promise<AssistantStatus> {
    this.#focus = focus;
    if (this.#stateOf(await catalogueOf(this.#context)) !== this.#studied) this.#work ??= this.#learn();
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
    await this.keepUp(this.#focus);
    await this.#work;
  }

  async distancesFrom(id: number): Promise<Float32Array> {
    const lesson = this.#lessonFrom(await catalogueOf(this.#context));
    return this.#context.resident(openStudent).run('distances', { lesson, id });
  }

  async #learn(): Promise<void> {
    try {
      for (;;) {
        const catalogue = await catalogueOf(this.#context);
        const state = this.#stateOf(catalogue);
        if (state === this.#studied && this.#report.waiting === 0) break;
        this.#studied = state;
        const { guesses, ...report } = await this.#context
          .resident(openStudent)
          .run('study', this.#lessonFrom(catalogue));
        [this.guesses, this.#report] = [guesses, report];
        this.#context.emit('changed');
      }
    } catch (error) {
      this.#report = { ...this.#report, waiting: 0, fault: explain(error) };
    }
    this.#work = undefined;
    this.#context.emit('changed');
  }

  #activeClasses(): number[] {
    return listClasses(this.#context.workspace, this.#projectId).flatMap(({ id, archived }) => (archived ? [] : id));
  }

  #stateOf({ version }: Catalogue): string {
    return `${version} ${this.#activeClasses()}`;
  }

  /** Suggestions that were accepted unseen teach nothing: it would only learn its own mistakes. */
  #lessonFrom({ facts, end }: Catalogue): Lesson {
    const { project, capture, label, source, confirmed } = facts;
    const active = new Set(this.#activeClasses());
    const [captureIds, classIds] = [new Int32Array(end), new Int32Array(end)];
    for (let id = 1; id < end; id++) {
      if (project[id] !== this.#projectId) continue;
      captureIds[id] = capture[id];
      if (label[id] === 0) continue;
      classIds[id] = (source[id] !== ACCEPTED || confirmed[id] !== 0) && active.has(label[id]) ? label[id] : UNTRUSTED;
    }
    return { captureIds, classIds, focus: this.#focus };
  }
}

function openStudent({ workspace }: EngineContext): Thread<StudentTasks> {
  return new Thread(siblingModule(import.meta.url, 'worker'), workspace.folder);
}

function openAssistants(): { byProject: Map<number, Assistant>; close(): void } {
  return { byProject: new Map(), close() {} };
}

export function assistantOf(context: EngineContext, projectId: number): Assistant {
  const { byProject } = context.resident(openAssistants);
  const assistant = byProject.get(projectId) ?? new Assistant(context, projectId);
  byProject.set(projectId, assistant);
  return assistant;
}
