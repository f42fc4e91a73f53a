import { IdSet, revived, revivedEach, setUnder } from '../../store/catalogue/byId.ts';
import { type Keys, keysFrom } from '../../store/catalogue/keys.ts';

/** How sure of another class the assistant, or a run, must be to dispute a label. */
export const DISPUTE_FROM = 0.7;

/** Indexed by object id. No object's own label has had any part in its guess. */
export interface Guesses {
  /** Zero for no guess. */
  classIds: Int32Array;
  /** Only in a number field. */
  numbers?: Float64Array;
  confidences: Keys;
  /** The unlabelled objects that are most worth a person's look, the best first. */
  telling: number[];
  guessed: IdSet;
  byClass: Map<number, IdSet>;
  /** Sure enough to dispute a label that differs. In a number field, those whose label is far from the guess. */
  sure: IdSet;
}

/** In the form that the wall filters and sorts by. */
export function indexGuesses(
  classIds: Int32Array = new Int32Array(),
  confidences: Float32Array = new Float32Array(),
  telling: number[] = [],
): Guesses {
  const [guessed, sure, byClass] = [new IdSet(), new IdSet(), new Map<number, IdSet>()];
  for (let id = 1; id < classIds.length; id++) {
    if (classIds[id] === 0) continue;
    guessed.add(id);
    setUnder(byClass, classIds[id]).add(id);
    if (confidences[id] >= DISPUTE_FROM) sure.add(id);
  }
  return { classIds, confidences: keysFrom(confidences), telling, guessed, byClass, sure };
}

export function revivedGuesses({ guessed, sure, byClass, ...rest }: Guesses): Guesses {
  return { ...rest, guessed: revived(guessed), sure: revived(sure), byClass: revivedEach(byClass) };
}
