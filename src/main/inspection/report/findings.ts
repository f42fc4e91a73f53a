import { BASIS_NAMES, FIGURE_NAMES, FOREIGN_MATTER, meanName } from '../../../shared/inspection/limits.ts';
import {
  figuresOf,
  type ReportFact,
  type ReportFindings,
  type ReportNumber,
  type ReportTable,
} from '../../../shared/inspection/report.ts';
import {
  type Estimate,
  furtherFields,
  type Inspection,
  type ShareEstimate,
  VERDICT_NAMES,
} from '../../../shared/inspection/result.ts';
import { BASES, type ShareBasis } from '../../../shared/inspection/specification.ts';
import { methodName } from '../../../shared/modelRoles.ts';
import { fixed, rounded } from '../../../shared/panel/figures.ts';
import { type PanelResult, panelSource } from '../../../shared/panel/findings.ts';
import { attributeTitle } from '../../../shared/panel/lotAttributes.ts';
import { partFigureName } from '../../../shared/parts.ts';
import { percent } from '../../../shared/percent.ts';
import { type Text, text } from '../../../shared/text.ts';
import { UNKNOWN } from '../../../shared/unknown.ts';

const HEADLINE_PARTS = 2;

const ITEM = text('Item', '检验项目');
const RESULT = text('Result', '结果');

const share = ({ share, low, high }: ShareEstimate): ReportNumber => ({
  value: share,
  format: '0.0%',
  interval: [low, high],
});
const estimate = ({ value, low, high }: Estimate): ReportNumber => ({ value, format: '0.00', interval: [low, high] });
const shareHead = (basis: ShareBasis): Text =>
  text(`Share ${BASIS_NAMES[basis].en}`, `占比（${BASIS_NAMES[basis].zh}）`);
const inBoth = (write: (language: keyof Text) => string): Text => text(write('en'), write('zh'));

/** Words and tables for a lot's result, by a method, by the panel or by both. The pictures are drawn later. */
export function findingsOf(
  inspection: Inspection | null,
  panel: PanelResult | undefined,
): Omit<ReportFindings, 'pictures' | 'simulated'> {
  const measured = inspection && inspection.pieces > 0 ? inspection : undefined;
  const tables = [
    inspection && limitsTable(inspection),
    measured && sharesTable(measured),
    measured && fieldsTable(measured),
    measured && figuresTable(measured),
    measured && sievesTable(measured),
    panel && panelTable(panel),
  ];
  return {
    verdict: inspection?.verdict ?? null,
    conclusion: conclusionOf(inspection),
    headline: inspection ? headlineOf(inspection) : panelHeadline(panel),
    grams: inspection?.grams ?? null,
    standard: inspection?.specification?.standard ?? '',
    facts: inspection ? methodFacts(inspection) : [],
    tables: tables.flatMap((table) => (table && table.rows.length > 0 ? table : [])),
    notes: inspection ? notesOf(inspection) : [],
    legend: [
      ...(inspection?.method.classes.map(({ name, colour }) => ({ name, colour })) ?? []),
      ...(inspection?.foreign?.count ? [{ name: FOREIGN_MATTER, colour: UNKNOWN.colour }] : []),
    ],
    figures: { ...(measured && figuresOf(measured)), ...(panel?.total != null && { panel: panel.total }) },
  };
}

function conclusionOf(inspection: Inspection | null): Text {
  const name = inspection?.specification?.name;
  switch (inspection?.verdict) {
    case 'accept':
      return text(`The sample meets "${name}".`, `所检项目符合“${name}”的要求。`);
    case 'reject':
      return text(`The sample does not meet "${name}".`, `样品不符合“${name}”的要求。`);
    case 'undecided':
      return text(
        `The sample does not settle whether the lot meets "${name}".`,
        `现有样品不足以判定是否符合“${name}”的要求。`,
      );
    case 'cannot-judge':
      return text('The method cannot judge this sample.', '本方法无法判定该样品。');
    default:
      return text('The results were not judged against a specification.', '仅提供检验结果，未按质量标准判定。');
  }
}

function notesOf({ reasons, morePortions: more, notes }: Inspection): Text[] {
  const settling = more
    ? [text(`More portions that would settle it: about ${more}.`, `再检验约 ${more} 份样品即可判定。`)]
    : [];
  return [...reasons, ...settling, ...notes];
}

/** What is limited comes first, failures foremost; without limits, the grade or the largest shares. */
export function headlineOf({ limits, grade, value, classes, sizes, pieces }: Inspection): Text {
  if (pieces === 0) return text('', '');
  const limited = limits.toSorted((a, b) => Number(a.verdict === 'accept') - Number(b.verdict === 'accept'));
  const shares = classes
    .toSorted((a, b) => b.byCount.share - a.byCount.share)
    .map(({ name, byCount }) => `${name} ${percent(byCount.share)}`);
  const size = sizes ? [`D50 ${fixed(sizes.d50.value)} ${sizes.unit}`] : [];
  const plain = grade ? [grade.name] : value ? [fixed(value.value)] : [...shares, ...size];
  return inBoth((language) =>
    (limited.length > 0 ? limited.map(({ name, found }) => `${name[language]} ${found[language]}`) : plain)
      .slice(0, HEADLINE_PARTS)
      .join(' · '),
  );
}

function panelHeadline(panel: PanelResult | undefined): Text {
  const result = [fixed(panel?.total), panel?.grade].filter(Boolean).join(' · ');
  return text(`Panel ${result}`, `审评 ${result}`);
}

function methodFacts({ method, specification, portions, pieces, overruled }: Inspection): ReportFact[] {
  const counted = portions.filter(({ doubts }) => doubts.length === 0).length;
  return [
    [text('Specification', '质量标准'), specification?.name ?? ''],
    [text('Method', '检验方法'), methodName(method)],
    [
      text('Portions counted', '计入的样品'),
      text(`${counted} of ${portions.length}`, `${counted} 份（共 ${portions.length} 份）`),
    ],
    [
      text('Pieces', '物料数'),
      text(`${pieces} (overruled by hand: ${overruled})`, `${pieces}（人工改判 ${overruled}）`),
    ],
  ];
}

function limitsTable({ limits }: Inspection): ReportTable {
  return {
    title: text('Results against limits', '检验结果与指标'),
    head: [ITEM, text('Limit', '指标要求'), RESULT, text('Verdict', '单项判定')],
    rows: limits.map(({ name, allowed, found, verdict }) => [name, allowed, found, VERDICT_NAMES[verdict]]),
  };
}

function sharesTable({ classes, foreign }: Inspection): ReportTable {
  const bases = BASES.filter((basis) => classes.every((one) => one[basis]));
  return {
    title: text('Composition', '组成'),
    head: [text('Class', '类别'), text('Raw count', '原始计数'), ...bases.map(shareHead)],
    rows: [...classes, ...(foreign ? [{ ...foreign, name: FOREIGN_MATTER, byMass: null }] : [])].map((one) => [
      one.name,
      { value: one.count, format: '0' },
      ...bases.map((basis) => (one[basis] ? share(one[basis]) : '')),
    ]),
    note: text(
      'Shares are corrected for the model’s known errors, so they can differ from the raw counts. Brackets hold 95% intervals.',
      '占比已按模型的已知误差校正，可能与原始计数不同。括号内为 95% 置信区间。',
    ),
  };
}

function fieldsTable(inspection: Inspection): ReportTable {
  return {
    title: text('Further fields', '其他标注项'),
    head: [ITEM, text('Raw count', '原始计数'), shareHead('byCount'), shareHead('byArea')],
    rows: furtherFields(inspection).flatMap(({ name, values }) =>
      values.map((one) => [
        text(`${name}: ${one.name}`, `${name}：${one.name}`),
        { value: one.count, format: '0' },
        share(one.byCount),
        share(one.byArea),
      ]),
    ),
  };
}

function figuresTable(inspection: Inspection): ReportTable {
  const { grade, value, method, sizes, colour } = inspection;
  const rows: ReportFact[] = [];
  if (grade) rows.push([text('Grade', '等级'), grade.name]);
  if (value) rows.push([attributeTitle(method.target ?? ''), estimate(value)]);
  for (const field of furtherFields(inspection)) {
    if (field.mean) rows.push([meanName(field.name), estimate(field.mean)]);
  }
  for (const { name, share: area, count, length } of inspection.parts ?? []) {
    rows.push([partFigureName(name, 'share'), share({ ...area, share: area.value })]);
    rows.push([partFigureName(name, 'count'), estimate(count)]);
    if (length)
      rows.push([text(`${name}, length (${length.unit})`, `${name}（长度，${length.unit}）`), estimate(length)]);
  }
  for (const size of ['d10', 'd50', 'd90'] as const) {
    if (sizes) rows.push([`${size.toUpperCase()} (${sizes.unit})`, estimate(sizes[size])]);
  }
  for (const axis of ['L', 'a', 'b'] as const) if (colour) rows.push([FIGURE_NAMES[axis], estimate(colour[axis])]);
  return { title: text('Measurements', '测定值'), head: [ITEM, RESULT], rows };
}

function sievesTable({ sizes }: Inspection): ReportTable {
  const span = (over: number | null, under: number | null): string =>
    `${over === null ? `< ${under}` : under === null ? `≥ ${over}` : `${over}–${under}`} ${sizes?.unit}`;
  return {
    title: text('Size fractions', '粒度分布'),
    head: [text('Width', '宽度'), shareHead('byArea')],
    rows: sizes?.fractions.map((fraction) => [span(fraction.over, fraction.under), share(fraction)]) ?? [],
  };
}

function panelTable(panel: PanelResult): ReportTable {
  const score = (value: number | null): ReportNumber | string =>
    value === null ? '' : { value: rounded(value), format: '0.00' };
  return {
    title: text('Panel result', '审评结果'),
    head: [ITEM, text('Score', '得分'), text('Terms and grade', '评语与等级')],
    rows: [
      ...panel.attributes.map(({ name, mean, terms }) => [name, score(mean), text(terms.join(', '), terms.join('、'))]),
      [text('Total', '总分'), score(panel.total), panel.grade ?? ''],
    ],
    note: panelSource(panel),
  };
}
