import type { Task } from '../../../shared/task.ts';
import type { Text } from '../../../shared/text.ts';
import type { TargetKind } from '../../learn/learner.ts';
import type { CrossFit, Samples } from '../recipe.ts';
import type { Budget } from './budget.ts';

/** The time that a line has for each piece, on one thread. */
export interface Allowance {
  readonly milliseconds: number;
  /** A sorter's frame must also pay for cutting the piece out. */
  readonly withCropping: boolean;
  /** No slower model is wanted for the lab. */
  readonly binding: boolean;
}

/** What a run's candidates share. */
export interface AutoContext {
  readonly samples: Samples;
  readonly budget: Budget;
  readonly allowance: Allowance;
  readonly task: Task;
}

export interface Candidate {
  /** Its name in a run's `chosen`. */
  readonly name: string;
  readonly title: Text;
  readonly learns: readonly TargetKind[];
  /** Heads that rest on one backbone share its time. */
  readonly backbone?: string;
  /** Reads the samples. Gives nothing if the run's time, or the line's, does not allow this candidate. */
  prepare(): Promise<CrossFit | undefined>;
}

export function once<Result>(work: () => Promise<Result>): () => Promise<Result> {
  let result: Promise<Result> | undefined;
  return () => (result ??= work());
}
