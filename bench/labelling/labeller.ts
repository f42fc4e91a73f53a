import type { Labeling } from '../../test/support/labeling.ts';

/** What the wall shows at 1366×768 without scrolling. */
const [ROW, SCREENFUL] = [9, 36];

/**
 * Works the wall as the manual advises, within a budget of gestures. It knows the class of each piece that it looks at
 * and nothing of the rest. Every key press and every click is a gesture.
 */
export class Labeller {
  gestures = 0;
  lookedAt = 0;
  readonly #labeling: Labeling;
  readonly #projectId: number;
  readonly #see: (id: number) => number;

  constructor(labeling: Labeling, projectId: number, see: (id: number) => number) {
    [this.#labeling, this.#projectId, this.#see] = [labeling, projectId, see];
  }

  async labelAll(budget: number): Promise<void> {
    // A round needs N and a key, and the end needs the confidence slider and Shift+Enter.
    for (let round = 0; budget - this.gestures > 3; round++) {
      await this.#review(Math.min(SCREENFUL, ROW * (round + 1)), budget - this.gestures - 3);
    }
    await this.#labeling.run('assistant.status', { projectId: this.#projectId, settled: true });
    await this.#labeling.run('assistant.acceptConfident', { projectId: this.#projectId, least: 0 });
    this.gestures += 2;
  }

  /** Presses N, and settles as many of the first tiles as `allowance` gestures can. */
  async #review(most: number, allowance: number): Promise<void> {
    const { run, arrange } = this.#labeling;
    const projectId = this.#projectId;
    await run('assistant.status', { projectId, settled: true });
    const queue = await arrange({ projectId, filter: { state: 'unlabelled' }, order: { by: 'doubt' } });
    const ids = [...queue.subarray(0, most)];
    const guesses = new Map((await run('wall.tiles', { projectId, ids })).map(({ id, guess }) => [id, guess]));
    const mistakes = (): number[] => ids.filter((id) => guesses.get(id)?.classId !== this.#see(id));
    // Shift+click and Enter accept them all; then a Ctrl+click for each mistake, and a digit for each class among those.
    const byMending = (): number => 2 + mistakes().length + new Set(mistakes().map(this.#see)).size;
    // Or else Enter or a digit for each tile in turn.
    const cost = (): number => Math.min(byMending(), ids.length);
    this.lookedAt += ids.length;
    while (cost() > allowance) ids.pop();
    this.gestures += 1 + cost();

    const suggestions = ids.flatMap((id) => {
      const guess = guesses.get(id);
      return guess ? { id, ...guess } : [];
    });
    await run('assistant.accept', { projectId, suggestions });
    for (const [classId, wrong] of Map.groupBy(mistakes(), this.#see))
      await run('objects.label', { projectId, ids: wrong, classId });
  }
}
