import {
  BASIS_NAMES,
  FOREIGN_MATTER,
  type LimitNames,
  limitAllowed,
  limitName,
} from '../../shared/inspection/limits.ts';
import {
  type ClassResult,
  type Estimate,
  type FieldResult,
  furtherFields,
  type Inspection,
  type LotTrial,
  type PartResult,
  type ShareEstimate,
  VERDICT_NAMES,
} from '../../shared/inspection/result.ts';
import { BASES, type Specification } from '../../shared/inspection/specification.ts';
import { methodName } from '../../shared/modelRoles.ts';
import { PART_MEASURE_NAMES } from '../../shared/parts.ts';
import { percent } from '../../shared/percent.ts';
import { t } from './terminal.ts';

const shareText = ({ share, low, high }: ShareEstimate): string =>
  `${percent(share)} (${percent(low)} – ${percent(high)})`;
const figure = (value: number): number => Number(value.toPrecision(3));
const estimateText = ({ value, low, high }: Estimate): string => `${figure(value)} (${figure(low)} – ${figure(high)})`;

function classLine(result: Omit<ClassResult, 'id' | 'colour'>): string {
  const shares = BASES.flatMap((by) => (result[by] ? `${t(BASIS_NAMES[by])} ${shareText(result[by])}` : []));
  return [result.name, t(`counted ${result.count}`, `计数 ${result.count}`), ...shares].join('\t');
}

function fieldLines({ name, values, mean }: FieldResult): string[] {
  if (mean) return [`${name}\t${t('mean', '均值')} ${estimateText(mean)}`];
  return values.map((value) => name + t(': ', '：') + classLine({ ...value, byMass: null }));
}

function partLine({ name, share, count, length }: PartResult): string {
  return [
    name,
    `${t(PART_MEASURE_NAMES.share)} ${shareText({ ...share, share: share.value })}`,
    `${t(PART_MEASURE_NAMES.count)} ${estimateText(count)}`,
    ...(length ? [`${t(PART_MEASURE_NAMES.length)} ${estimateText(length)} ${length.unit}`] : []),
  ].join('\t');
}

function figureLines(inspection: Inspection): string[] {
  const { method, classes, foreign, grade, value, sizes, colour } = inspection;
  return [
    ...classes.map(classLine),
    foreign && classLine({ ...foreign, name: t(FOREIGN_MATTER), byMass: null }),
    ...furtherFields(inspection).flatMap(fieldLines),
    ...(inspection.parts ?? []).map(partLine),
    grade && `${t('Grade', '等级')}\t${grade.name} (${percent(grade.confidence, 0)})`,
    value && `${method.target}\t${estimateText(value)}`,
    sizes &&
      `D10, D50, D90\t${[sizes.d10, sizes.d50, sizes.d90].map(({ value }) => figure(value)).join(', ')} ${sizes.unit}`,
    colour && `L*, a*, b*\t${[colour.L, colour.a, colour.b].map(({ value }) => value.toFixed(1)).join(', ')}`,
  ].filter((line) => line !== null);
}

export function inspectionLines(inspection: Inspection): string[] {
  const { lot, method, portions, pieces, specification, limits, verdict, morePortions, reasons, notes } = inspection;
  return [
    t(
      `Lot ${lot}, by ${methodName(method).en}. Portions: ${portions.length}. Pieces: ${pieces}.`,
      `批次 ${lot}，检验方法：${methodName(method).zh}。样品 ${portions.length} 份，物料 ${pieces} 个。`,
    ),
    ...figureLines(inspection),
    ...limits.map(({ name, allowed, found, verdict }) =>
      [name, allowed, found, VERDICT_NAMES[verdict]].map((words) => t(words)).join('\t'),
    ),
    verdict
      ? [t(VERDICT_NAMES[verdict]), specification?.name].filter(Boolean).join(' · ')
      : t('No verdict without a specification (--spec).', '未指定质量标准（--spec），不作判定。'),
    ...reasons.map((reason) => t(reason)),
    ...(morePortions
      ? [t(`More portions that would settle it: about ${morePortions}.`, `约再检 ${morePortions} 份样品即可判定。`)]
      : []),
    ...notes.map((note) => t('Note: ', '注意：') + t(note)),
  ];
}

function inBrief({ verdict, grade, value, classes }: Inspection): string {
  const shares = classes.map(({ name, byCount }) => `${name} ${percent(byCount.share)}`).join(', ');
  return [verdict && t(VERDICT_NAMES[verdict]), grade?.name ?? (value ? estimateText(value) : shares)]
    .filter(Boolean)
    .join(' · ');
}

export function trialLine({ tried, released, learned, score }: LotTrial): string {
  return [
    tried.lot,
    [released, tried].flatMap((inspection) => (inspection ? inBrief(inspection) : [])).join(' → '),
    typeof score?.accuracy === 'number' && `${t('accuracy', '准确率')} ${percent(score.accuracy)}`,
    typeof score?.rmse === 'number' && `RMSE ${figure(score.rmse)}`,
    learned && t('(trained on)', '（参与了训练）'),
  ]
    .filter(Boolean)
    .join('\t');
}

export function specificationLine({ name, limits }: Specification, names: LimitNames): string {
  const terms = limits.map((limit) => `${t(limitName(limit, names))} ${t(limitAllowed(limit, names))}`);
  return `${name}\t${terms.join(t('; ', '；'))}`;
}
