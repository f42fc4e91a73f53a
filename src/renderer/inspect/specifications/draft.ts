import type { Field } from '../../../shared/fields.ts';
import { limitUnit } from '../../../shared/inspection/limits.ts';
import type { Limit, ShareBasis } from '../../../shared/inspection/specification.ts';
import type { PartMeasure } from '../../../shared/parts.ts';
import { type Text, text } from '../../../shared/text.ts';

/** A limit as it is typed: shares in per cent, and with the fields of every kind. */
export interface DraftLimit extends Record<'min' | 'max' | 'over' | 'under', number | null> {
  of: Limit['of'];
  field: number | null;
  /** Or the field's values. */
  classes: number[];
  by: ShareBasis;
  part: number | null;
  measure: PartMeasure;
}

export const blankLimit = (of: Limit['of']): DraftLimit => ({
  of,
  field: null,
  classes: [],
  by: 'byCount',
  part: null,
  measure: 'share',
  min: null,
  max: null,
  over: null,
  under: null,
});

/** Those that a kind of limit can be on, if it is on a field. */
export function fieldsFor(of: Limit['of'], { fields }: { fields: Field[] }): Field[] | undefined {
  if (of === 'field' || of === 'mean') return fields.filter(({ kind }) => (kind === 'number') === (of === 'mean'));
}

const isPercent = (limit: Pick<DraftLimit, 'of' | 'measure'>): boolean => limitUnit(limit) === '%';

/** Rounded, because 100 × 0.07 is 7.000000000000001. */
const times = (bound: number | null, factor: number): number | null =>
  bound && Number((bound * factor).toPrecision(12));

export function draftOf(limit: Limit): DraftLimit {
  const draft: DraftLimit = { ...blankLimit(limit.of), ...limit, ...('values' in limit && { classes: limit.values }) };
  const factor = isPercent(draft) ? 100 : 1;
  return { ...draft, min: times(draft.min, factor), max: times(draft.max, factor) };
}

export function limitOf({ of, field, classes, by, part, measure, min, max, over, under }: DraftLimit): Limit {
  const factor = isPercent({ of, measure }) ? 0.01 : 1;
  const bounds = { min: times(min, factor) ?? undefined, max: times(max, factor) ?? undefined };
  if (of === 'grade') return { of, classes };
  if (of === 'share') return { of, classes, by, ...bounds };
  if (of === 'foreign') return { of, by: by === 'byArea' ? by : 'byCount', ...bounds };
  if (of === 'field') return { of, field: field as number, values: classes, by, ...bounds };
  if (of === 'mean') return { of, field: field as number, ...bounds };
  if (of === 'part') return { of, part: part as number, measure, ...bounds };
  if (of === 'fraction') return { of, over: over ?? undefined, under: under ?? undefined, ...bounds };
  return of === 'dust' ? { of, ...bounds } : { of, ...bounds };
}

/** In the units of the form, which the engine's refusal would not be. */
export function faultOf({ of, field, classes, part, measure, min, max, over, under }: DraftLimit): Text | undefined {
  if (of === 'part' && part === null) return text('Choose a part.', '请选择局部区域。');
  if ((of === 'field' || of === 'mean') && field === null) return text('Choose a field.', '请选择标注项。');
  if (of === 'field' && classes.length === 0) return text('Choose at least one value.', '请至少选择一个取值。');
  if ((of === 'share' || of === 'grade') && classes.length === 0)
    return text('Choose at least one class.', '请至少选择一个类别。');
  if (of === 'grade') return undefined;
  if (of === 'fraction' && over === null && under === null)
    return text('Give at least one sieve.', '请至少填写一个筛孔尺寸。');
  if (over !== null && under !== null && over >= under)
    return text('The sieve that it stays on must be the finer.', '筛上孔径须小于筛下孔径。');
  if (min === null && max === null) return text('Give a least or a most, or both.', '请填写下限或上限。');
  if (min !== null && max !== null && min > max) return text('The least is above the most.', '下限不能大于上限。');
  if (isPercent({ of, measure }) && [min, max].some((bound) => bound !== null && (bound < 0 || bound > 100)))
    return text('A share lies between 0 and 100%.', '占比须在 0 到 100% 之间。');
}
