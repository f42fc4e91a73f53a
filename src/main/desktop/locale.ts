import { app } from 'electron';
import { type Language, languageOf } from '../../shared/text.ts';

/** Menus and native dialogs follow the system's language. Valid once the app is ready. */
export function systemLanguage(): Language {
  return languageOf(app.getLocale());
}

export function t(en: string, zh: string): string {
  return { en, zh }[systemLanguage()];
}
