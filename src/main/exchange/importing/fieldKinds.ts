// What kind of field some written values make, and in which order.
import { nameKey } from '../../../shared/names.ts';
import { FACTORS, PART_FIELDS } from '../../../shared/tobaccoGrades.ts';
import { isMissing, isNumber, numberIn } from '../../tables/numbers.ts';
import type { NewField } from '../../workspace/fields.ts';

/** Whole numbers up to this one, if they recur, are the steps of a scale. */
const HIGHEST_STEP = 10;
const UNIT = /(?<=\d)\s*(%|mm|cm|m|mg|g|kg|毫米|厘米|克)$/i;

/** Words that have an order. Words of one list make an ordered choice. */
const SCALES = [
  'none, trace, very low, very slight, low, slight, light, mild, medium, moderate, high, heavy, severe, very high, very severe',
  'very small, small, medium, large, very large',
  'short, medium, long',
  'excellent, very good, good, fair, average, poor, bad, very poor',
  'a, b, c, d, e',
  'i, ii, iii, iv, v, vi',
  '无, 微, 轻微, 轻, 轻度, 较轻, 中, 中等, 中度, 较重, 重, 重度, 严重',
  '低, 较低, 中, 较高, 高',
  '小, 中, 大',
  '优, 良, 中, 差',
  '上, 中, 下',
  ...['级', '等'].map((word) => [...'特一二三四五六七八九'].map((rank) => rank + word).join(', ')),
]
  .map((scale) => scale.split(', '))
  .concat(
    [Object.values(PART_FIELDS.position.values), ...FACTORS.map(({ levels }) => levels)].flatMap((levels) => [
      levels.map(({ en }) => en),
      levels.map(({ zh }) => zh),
    ]),
  );

/** "None" is not among these, since it can be a value. */
export const isBlank = (written: string): boolean =>
  /^(n\/?a|nan|null|__undefined__|缺|[-–—/.?？]*)$/i.test(written.trim());

/** `35 cm` is 35 and cm. */
export function splitUnit(written: string): [bare: string, unit?: string] {
  const plain = written.normalize('NFKC').trim();
  return [plain.replace(UNIT, ''), UNIT.exec(plain)?.[1].toLowerCase()];
}

/** A value's usual spelling: `1.0` and `１` are 1. */
export const valueName = (written: string): string =>
  String(
    numberIn(written) ??
      written
        .replace(/[\s\p{Cc}]+/gu, ' ')
        .trim()
        .normalize('NFC'),
  );

const byNumber = new Intl.Collator('en', { numeric: true }).compare;

/** The names in their own order, if they have one: a known scale, or numbers among the same words, as in `grade 2`. */
export function inOwnOrder(names: string[]): string[] | undefined {
  const scale = names.length > 1 && SCALES.find((words) => names.every((name) => words.includes(nameKey(name))));
  if (scale) return names.toSorted((a, b) => scale.indexOf(nameKey(a)) - scale.indexOf(nameKey(b)));
  const { none = [], numbered = [] } = Object.groupBy(names, (name) => (isMissing(name) ? 'none' : 'numbered'));
  const forms = new Set(
    numbered.map((name) =>
      nameKey(name)
        .replace(/\d+\+?/, '#')
        .replaceAll(' ', ''),
    ),
  );
  return forms.size === 1 && [...forms][0].includes('#')
    ? [...none, ...numbered.sort((a, b) => byNumber(nameKey(a), nameKey(b)))]
    : undefined;
}

/** Values that are mostly numbers make a number field, so that a slip among them is found rather than made a choice. */
export function inferField(name: string, written: string[]): NewField {
  const filled = written.filter((one) => !isBlank(one));
  const stated = filled.filter((one) => !isMissing(one));
  const numeric = stated.filter((one) => isNumber(splitUnit(one)[0]));
  const steps = new Set(numeric.map(numberIn));
  const isScale =
    numeric.length > steps.size &&
    steps.values().every((step) => step !== undefined && Number.isInteger(step) && step >= 0 && step <= HIGHEST_STEP);
  if (!isScale && numeric.length > stated.length / 2) return { name, kind: 'number', values: [] };

  const names = namesOf(filled);
  return listedField(name, inOwnOrder(names) ?? names);
}

/** Each once, as it was first spelled. */
function namesOf(written: string[]): string[] {
  const spellings = Map.groupBy(written.filter((one) => !isBlank(one)).map(valueName), nameKey);
  return Array.from(spellings.values(), ([first]) => first);
}

/** A choice among some values, in the order given. It is ordered if that is their own order, or its reverse. */
export function listedField(name: string, written: string[]): NewField {
  const names = namesOf(written);
  const own = inOwnOrder(names);
  const isOrdered = [own, own?.toReversed()].some((order) => order?.every((value, at) => value === names[at]));
  return { name, kind: isOrdered ? 'ordered' : 'choice', values: names.map((value) => ({ name: value })) };
}
