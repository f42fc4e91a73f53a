import type { Progress } from '../../shared/task.ts';
import type { Text } from '../../shared/text.ts';

export interface JobOrder {
  name: string;
  input: unknown;
  folder: string;
  operatorId: number | null;
}

export type JobUpdate<Result = unknown> =
  | { state: 'running'; progress?: Progress }
  | { state: 'done'; result: Result }
  | { state: 'failed'; error: Text }
  | { state: 'cancelled' };

export type JobStatus<Input = unknown, Result = unknown> = JobUpdate<Result> & {
  id: number;
  name: string;
  input: Input;
  /** Counts this job's updates, so that a late one can be told from a new one. */
  revision: number;
};
