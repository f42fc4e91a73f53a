// Limits and their findings in words.
import { type PartMeasure, partFigureName } from '../parts.ts';
import { type Text, text } from '../text.ts';
import type { Estimate, NamedClass } from './result.ts';
import type { Limit, LotFigure, ShareBasis } from './specification.ts';

export const BASIS_NAMES: Record<ShareBasis, Text> = {
  byCount: text('by number', '按粒数'),
  byArea: text('by area', '按面积'),
  byMass: text('by mass', '按重量'),
};

export const FOREIGN_MATTER = text('Foreign matter', '未知异物');

export const FIGURE_NAMES: Record<LotFigure, Text> = {
  d10: text('D10', 'D10'),
  d50: text('D50', 'D50'),
  d90: text('D90', 'D90'),
  L: text('Lightness L*', '明度 L*'),
  a: text('Colour a*', '色度 a*'),
  b: text('Colour b*', '色度 b*'),
  value: text('The model’s number', '模型预测值'),
  panel: text('Panel score', '审评总分'),
};

type Named = Pick<NamedClass, 'id' | 'name'>;

/** What a project calls the things that limits name. */
export interface LimitNames {
  classes: readonly Named[];
  fields?: readonly (Named & { classes: readonly Named[] })[];
  partClasses?: readonly Named[];
}

const same = (words: string): Text => text(words, words);

function namesOf(ids: readonly number[], classes: readonly Named[], between: Text): Text {
  const names = ids.map((id) => classes.find((other) => other.id === id)?.name ?? '?');
  return text(names.join(between.en), names.join(between.zh));
}

function fractionName({ over, under }: Limit & { of: 'fraction' }): Text {
  if (over === undefined) return text(`Under ${under} mm`, `${under} mm 筛下`);
  if (under === undefined) return text(`Over ${over} mm`, `${over} mm 筛上`);
  return same(`${over}–${under} mm`);
}

export const meanName = (field: string): Text => text(`${field}, mean`, `${field}（均值）`);

/** What is limited, such as "stalk + fibre, by number". */
export function limitName(limit: Limit, { classes, fields = [], partClasses = [] }: LimitNames): Text {
  switch (limit.of) {
    case 'share': {
      const [names, by] = [namesOf(limit.classes, classes, same(' + ')), BASIS_NAMES[limit.by]];
      return text(`${names.en}, ${by.en}`, `${names.zh}（${by.zh}）`);
    }
    case 'foreign': {
      const by = BASIS_NAMES[limit.by];
      return text(`${FOREIGN_MATTER.en}, ${by.en}`, `${FOREIGN_MATTER.zh}（${by.zh}）`);
    }
    case 'field': {
      const { name = '?', classes: values = [] } = fields.find(({ id }) => id === limit.field) ?? {};
      const { en, zh } = limitName({ of: 'share', classes: limit.values, by: limit.by }, { classes: values });
      return text(`${name}: ${en}`, `${name}：${zh}`);
    }
    case 'mean':
      return meanName(fields.find(({ id }) => id === limit.field)?.name ?? '?');
    case 'part':
      return partFigureName(partClasses.find(({ id }) => id === limit.part)?.name ?? '?', limit.measure);
    case 'fraction':
      return fractionName(limit);
    case 'dust':
      return text('Dust', '碎末');
    case 'grade':
      return text('Grade', '等级');
    default:
      return FIGURE_NAMES[limit.of];
  }
}

/** Shares are typed and shown in per cent. */
export function limitUnit({ of, measure }: { of: Limit['of']; measure?: PartMeasure }): '%' | 'mm' | undefined {
  const quantity = of === 'part' ? (measure ?? 'share') : of;
  if (['share', 'foreign', 'field', 'fraction', 'dust', 'grade'].includes(quantity)) return '%';
  return ['d10', 'd50', 'd90', 'length'].includes(quantity) ? 'mm' : undefined;
}

/** By what a limit's numbers are multiplied to be shown, and in which unit. */
function unitOf(limit: Limit): { factor: number; unit: string; digits: number } {
  const unit = limitUnit(limit);
  return unit === '%' ? { factor: 100, unit, digits: 1 } : { factor: 1, unit: unit ? ` ${unit}` : '', digits: 2 };
}

/** What is allowed, such as "≤ 3%". */
export function limitAllowed(limit: Limit, { classes }: LimitNames): Text {
  if (limit.of === 'grade') return namesOf(limit.classes, classes, text(', ', '、'));
  const { factor, unit } = unitOf(limit);
  const [min, max] = [limit.min, limit.max].map((bound) =>
    bound === undefined ? undefined : Number((factor * bound).toPrecision(10)),
  );
  return same(`${min === undefined ? `≤ ${max}` : max === undefined ? `≥ ${min}` : `${min} – ${max}`}${unit}`);
}

/** What was found, such as "2.1% (1.2 – 3.4)". */
export function limitFound(limit: Limit, { value, low, high }: Estimate): Text {
  const { factor, unit, digits } = unitOf(limit);
  const [middle, from, to] = [value, low, high].map((figure) => (factor * figure).toFixed(digits));
  return same(`${middle}${unit}${from === to ? '' : ` (${from} – ${to})`}`);
}
