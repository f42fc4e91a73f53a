/** Kept back for checking, writing and storing the model. */
const RESERVE = 0.15;

/**
 * The time for one run. Work is planned from `seconds` at the pace of two ordinary cores, so the same run plans the
 * same work anywhere. The clock only steps in when a machine falls behind that plan.
 */
export class Budget {
  readonly seconds: number;
  /** Whether the clock cut any work short. */
  hurried = false;
  readonly #start = performance.now();

  constructor(minutes: number) {
    this.seconds = 60 * minutes;
  }

  /** In seconds. */
  get left(): number {
    return Math.max(0, this.seconds * (1 - RESERVE) - (performance.now() - this.#start) / 1000);
  }
}
