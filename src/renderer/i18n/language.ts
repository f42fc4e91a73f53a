import { createContext, use } from 'react';
import type { Language, Text } from '../../shared/text.ts';

export const LanguageContext = createContext<Language>('en');

/** Picks the reader's language. Both stand side by side at the place of use, so neither can be left out. */
export interface Translate {
  (words: Text): string;
  (en: string, zh: string): string;
}

const TRANSLATORS: Record<Language, Translate> = {
  en: (words: Text | string) => (typeof words === 'string' ? words : words.en),
  zh: (words: Text | string, zh: string = '') => (typeof words === 'string' ? zh : words.zh),
};

export function useLanguage(): Language {
  return use(LanguageContext);
}

export function useText(): Translate {
  return TRANSLATORS[useLanguage()];
}
