// Digits and dates read the same in both languages, and sort as they read.

export function count(value: number): string {
  return value.toLocaleString('en');
}

export function significant(value: number): string {
  return value.toLocaleString('en', {
    maximumSignificantDigits: 3,
    roundingPriority: 'morePrecision',
    maximumFractionDigits: 0,
  });
}

/** Local time as 2027-01-31 14:05, which is how Swedish writes it. */
export function dateTime(iso: string): string {
  return new Date(iso).toLocaleString('sv', { dateStyle: 'short', timeStyle: 'short' });
}

/** A file's name may have 255 bytes, and a Chinese character takes three. */
const LONGEST_WORDS = 50;

/** A path in a typed folder, named by the words and the time: to a tenth of a second, so that no two exports want one. */
export function timedPath(folder: string, words: string): string {
  const now = new Date().toISOString();
  return `${folder.trim().replace(/^"(.+)"$/, '$1')}/${fileStem(`${words.slice(0, LONGEST_WORDS)} ${dateTime(now)} ${now.slice(17, 21)}`)}`;
}

/** Words as a file's name that every file system takes. */
export function fileStem(words: string): string {
  return words.replace(/[^\p{L}\p{N}]+/gu, '-');
}
