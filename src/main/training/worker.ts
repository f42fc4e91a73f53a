import { LabError } from '../../shared/errors.ts';
import type { Outcome } from '../../shared/outcome.ts';
import { type FoldJob, runFold } from '../learn/evaluation/fold.ts';
import type { ReadJob } from './samples/source.ts';

export type Work = { fold: FoldJob } | { read: ReadJob };

/** A fault that a user can mend travels as its words; any other keeps its stack. */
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
