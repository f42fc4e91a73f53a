import { LabError } from '../../shared/errors.ts';
import type { Text } from '../../shared/text.ts';
import { type FoldJob, runFold } from '../learn/evaluation/fold.ts';
import type { ReadJob } from './samples/source.ts';

export type Work = { fold: FoldJob } | { read: ReadJob };

/** An error loses its class between threads, so a fault that a user can mend travels as its words. */
export type Outcome<Result> = { result: Result } | { fault: Text };

export default async function work(job: Work): Promise<Outcome<unknown>> {
  try {
    if ('fold' in job) return { result: runFold(job.fold) };
    const { readSights } = await import('./samples/readSights.ts');
    return { result: await readSights(job.read) };
  } catch (error) {
    if (error instanceof LabError) return { fault: error.text };
    throw error;
  }
}
