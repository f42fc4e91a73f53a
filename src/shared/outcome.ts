import { explain, LabError } from './errors.ts';
import type { Text } from './text.ts';

/** An error loses its class and code between threads, so it travels as its words. */
export type Outcome<Result> = { result: Result } | { fault: Text };

export function outcomeOf<Result>(work: Promise<Result>): Promise<Outcome<Result>> {
  return work.then(
    (result) => ({ result }),
    (error) => ({ fault: explain(error) }),
  );
}

export function resultOf<Result>(outcome: Outcome<Result>): Result {
  if ('fault' in outcome) throw new LabError(outcome.fault.en, outcome.fault.zh);
  return outcome.result;
}
