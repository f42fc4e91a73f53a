// A piece that is unlike all that a model learned.
import { text } from './text.ts';

export const UNKNOWN = { name: text('unknown', '未知异物'), colour: '#ff00c8' };

/** The fields of JSON that give a piece's class. The word is the same in every language. */
export interface Called {
  class: string | null;
  /** Tells it from a class of that name. Both are absent for a known piece. */
  unknown?: true;
  likeliest?: string;
}

export function called(name: string | undefined, unknown: boolean): Called {
  return unknown ? { class: UNKNOWN.name.en, unknown, likeliest: name } : { class: name ?? null };
}
