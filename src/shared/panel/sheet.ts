import type { Language } from '../text.ts';
import type { Factor } from './factor.ts';

/** What a taster gave one factor of one cup. */
export interface Mark {
  value: number | null;
  terms: string[];
}

/** All that a taster is ever sent: no lot, no name of the tasting, and nobody else's marks. */
export interface Sheet {
  taster: string;
  language?: Language;
  factors: Omit<Factor, 'weight'>[];
  /** In serving order, with a mark for each factor. */
  cups: { code: string; marks: Mark[] }[];
}

export interface Entry extends Mark {
  code: string;
  factor: number;
  /** Names the page that made it; `sequence` counts that page's entries. */
  page: string;
  sequence: number;
}
