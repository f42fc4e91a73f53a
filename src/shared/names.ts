import { FieldError, LabError } from './errors.ts';
import type { Text } from './text.ts';

/** The same for two spellings of one name, which differ in letter case, spacing or an input method's wide letters. */
export const nameKey = (name: string): string => name.normalize('NFKC').trim().replace(/\s+/g, ' ').toLowerCase();

/** Whoever bears this name: exactly, if someone does. */
export function findByName<Named extends { name: string }>(all: readonly Named[], name: string): Named | undefined {
  return all.find((one) => one.name === name) ?? all.find((one) => nameKey(one.name) === nameKey(name));
}

/** The refusal of a name that nothing bears, with the names that would do. */
export function unknownName(noun: Text, name: string, known: Iterable<string>, advice?: Text): LabError {
  const names = [...known];
  const [en, zh] =
    names.length > 0
      ? [`Choose from: ${names.join(', ')}.`, `可选：${names.join('、')}。`]
      : ['There is none yet.', '目前还没有。'];
  return new LabError(
    `No ${noun.en} is called "${name}". ${en}${advice ? ` ${advice.en}` : ''}`,
    `没有名为“${name}”的${noun.zh}。${zh}${advice?.zh ?? ''}`,
  );
}

export function nameTaken({ en, zh }: Text, name: string, field = 'name'): FieldError {
  return new FieldError(
    field,
    `A ${en} is already called "${name}". Choose another name.`,
    `已有${zh}名为“${name}”。请换一个名称。`,
  );
}

/** The names in a list that a person typed. */
export const namesIn = (list: string): string[] => list.split(/[,，、;；]/).filter((name) => name.trim());
