export const LANGUAGES = ['en', 'zh'] as const;
export type Language = (typeof LANGUAGES)[number];

/** Words for a person. Both languages are required, so a missing translation is a type error. */
export type Text = Readonly<Record<Language, string>>;

export function text(en: string, zh: string): Text {
  return { en, zh };
}

export function isText(value: unknown): value is Text {
  const { en, zh, ...rest } = Object(value);
  return typeof en === 'string' && typeof zh === 'string' && Object.keys(rest).length === 0;
}

/** The language for a locale name such as `zh-CN` or `zh_CN.UTF-8`. */
export function languageOf(locale: string): Language {
  return locale.toLowerCase().startsWith('zh') ? 'zh' : 'en';
}
