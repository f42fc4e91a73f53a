// A lot's figures against a specification. A limit is met or broken only when the whole interval says so.

import { type LimitNames, limitAllowed, limitFound, limitName } from '../../shared/inspection/limits.ts';
import type {
  Estimate,
  InspectionMethod,
  LimitResult,
  LotVerdict,
  ShareEstimate,
} from '../../shared/inspection/result.ts';
import type { Limit, Specification } from '../../shared/inspection/specification.ts';
import { isText, type Text, text } from '../../shared/text.ts';
import type { LearnedField } from '../models/report.ts';
import type { LotFigures } from './figures.ts';

export interface Evidence {
  method: InspectionMethod;
  specification: Specification;
  /** The method's. */
  fields?: readonly LearnedField[];
  /** The project's, with any that the method does not know. */
  names: LimitNames;
  /** Null where the pictures cannot be judged. */
  figures: LotFigures | null;
  panel: number | null;
}

/** Nobody would photograph more than this many times the portions at hand. */
const MOST_TIMES = 30;
const PERCENTILES = { d10: 0.1, d50: 0.5, d90: 0.9 };

const LACKS = {
  pictures: text('The pictures cannot be judged', '图片无法判定'),
  classes: text('The method does not know this class', '检验方法不含此类别'),
  field: text('The method has not learned and tested this field', '检验方法未学习并评估此标注项'),
  values: text('The method does not know one of these values', '检验方法不含其中某个取值'),
  foreign: text('The method does not tell foreign matter', '检验方法不识别未知异物'),
  part: text('The method has not learned and tested this part', '检验方法未学习并评估此局部区域'),
  length: text(
    'A length needs pieces with this part, and a scale in every picture',
    '测量长度需要带此局部区域的物料，且每张图片都有比例尺',
  ),
  weights: text('The method’s class weights are not calibrated', '检验方法未标定各类别的重量系数'),
  grade: text('The method gives no grade', '检验方法不判等级'),
  value: text('The method gives no number', '检验方法不给出数值'),
  colour: text('Cubes give no colour', '高光谱数据不给出色度'),
  scale: text('Sizes need pieces, and a scale in every picture', '测量粒度需要散料，且每张图片都有比例尺'),
  panel: text('Not tasted yet', '尚未审评'),
};

const asEstimate = ({ share, low, high }: ShareEstimate): Estimate => ({ value: share, low, high });

/** The figure that a limit is on, or why there is none. */
function estimateOf(limit: Limit, { method, fields = [], specification, figures, panel }: Evidence): Estimate | Text {
  if (limit.of === 'panel') return panel === null ? LACKS.panel : { value: panel, low: panel, high: panel };
  if (!figures) return LACKS.pictures;
  switch (limit.of) {
    case 'share':
    case 'grade': {
      const places = method.classes.flatMap(({ id }, place) => (limit.classes.includes(id) ? place : []));
      if (limit.of === 'grade') return method.grades ? figures.probability(places) : LACKS.grade;
      if (places.length < new Set(limit.classes).size) return LACKS.classes;
      const share = figures.share(places, limit.by);
      return share ? asEstimate(share) : LACKS.weights;
    }
    case 'foreign': {
      const share = figures.foreign()?.[limit.by];
      return share ? asEstimate(share) : LACKS.foreign;
    }
    case 'field':
    case 'mean': {
      const field = fields.findIndex(({ id }) => id === limit.field);
      if (field < 0) return LACKS.field;
      if (limit.of === 'mean') return figures.fieldMean(field) ?? LACKS.field;
      const places = fields[field].values.flatMap(({ id }, place) => (limit.values.includes(id) ? place : []));
      if (places.length < new Set(limit.values).size) return LACKS.values;
      const share = figures.fieldShare(field, places, limit.by);
      return share ? asEstimate(share) : LACKS[limit.by === 'byMass' ? 'weights' : 'field'];
    }
    case 'part': {
      const part = figures.parts()?.find(({ id }) => id === limit.part);
      if (!part) return LACKS.part;
      if (limit.measure !== 'length') return part[limit.measure];
      return part.length?.unit === 'mm' ? part.length : LACKS.length;
    }
    case 'value':
      return figures.value() ?? LACKS.value;
    case 'L':
    case 'a':
    case 'b':
      return figures.colour()?.[limit.of] ?? LACKS.colour;
  }
  if (figures.unit !== 'mm') return LACKS.scale;
  if (limit.of === 'fraction') return asEstimate(figures.fraction(limit.over, limit.under));
  if (limit.of === 'dust') return asEstimate(figures.fraction(0, specification.sieves[0]));
  return figures.percentile(PERCENTILES[limit.of]);
}

/** A grade is allowed if it is likelier than not to be one of those named. */
function verdictOn(limit: Limit, found: Estimate | Text): LotVerdict {
  if (isText(found)) return found === LACKS.panel ? 'undecided' : 'cannot-judge';
  const { min = -Infinity, max = Infinity } = limit.of === 'grade' ? { min: 0.5 } : limit;
  if (found.high < min || found.low > max) return 'reject';
  return found.low >= min && found.high <= max ? 'accept' : 'undecided';
}

/** One broken limit rejects a lot whatever the others say. */
function overall(verdicts: readonly LotVerdict[]): LotVerdict {
  return (['reject', 'cannot-judge', 'undecided'] as const).find((worst) => verdicts.includes(worst)) ?? 'accept';
}

export function judgeLimits(evidence: Evidence): { verdict: LotVerdict; limits: LimitResult[] } {
  const { specification, names, figures } = evidence;
  const limits = specification.limits.map((limit) => {
    const found = estimateOf(limit, evidence);
    const grade = limit.of === 'grade' && figures?.grade();
    return {
      limit,
      name: limitName(limit, names),
      allowed: limitAllowed(limit, names),
      found: isText(found) ? found : grade ? text(grade.name, grade.name) : limitFound(limit, found),
      estimate: isText(found) ? null : found,
      verdict: verdictOn(limit, found),
    };
  });
  return { verdict: overall(limits.map(({ verdict }) => verdict)), limits };
}

/**
 * How many more portions like these would settle the open limits, or null if no number within reason would.
 * @param figuresWith The figures as they would be with so many times the portions.
 */
export function portionsToSettle(
  evidence: Evidence,
  open: readonly Limit[],
  portions: number,
  figuresWith: (times: number) => LotFigures,
): number | null {
  const settles = (more: number): boolean => {
    const then = { ...evidence, figures: figuresWith(1 + more / portions) };
    return overall(open.map((limit) => verdictOn(limit, estimateOf(limit, then)))) !== 'undecided';
  };
  let [few, enough] = [0, MOST_TIMES * portions];
  if (open.length === 0 || !settles(enough)) return null;
  while (enough - few > Math.max(1, enough / 20)) {
    const middle = Math.round(Math.sqrt((few + 0.5) * enough));
    if (settles(middle)) enough = middle;
    else few = middle;
  }
  return enough;
}
