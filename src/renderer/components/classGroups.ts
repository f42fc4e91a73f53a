import type { LabelClass } from '../../shared/fields.ts';
import { nameKey } from '../../shared/names.ts';
import { type Text, text } from '../../shared/text.ts';
import { areGrades, GRADES, gradeOf } from '../../shared/tobaccoGrades.ts';

/** More classes than this are searched, rather than read through. */
export const FEW_CLASSES = 12;

const OTHERS = text('Others', '其他');

type Named = Pick<LabelClass, 'name' | 'code'>;

/** Tobacco grades under the standard's headings and in its order; any other classes as one group without a heading. */
export function grouped<Entry extends Named>(classes: readonly Entry[]): [heading: Text | undefined, Entry[]][] {
  if (!areGrades(classes)) return [[undefined, [...classes]]];
  const rank = (entry: Entry): number => GRADES.indexOf(gradeOf(entry) as never) + 1 || GRADES.length + 1;
  return [
    ...Map.groupBy(
      classes.toSorted((a, b) => rank(a) - rank(b)),
      (entry) => gradeOf(entry)?.group ?? OTHERS,
    ),
  ];
}

/** By any part of its name or of its grade's code, in any case or width. */
export function matches(entry: Named, search: string): boolean {
  return [entry.name, gradeOf(entry)?.code ?? ''].some((name) => nameKey(name).includes(nameKey(search)));
}
