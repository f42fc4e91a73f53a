import { format } from 'numfmt';
import {
  type FrozenReport,
  NO_VERDICT,
  type ReportCell,
  type ReportFact,
  type ReportNumber,
} from '../../../shared/inspection/report.ts';
import { VERDICT_NAMES } from '../../../shared/inspection/result.ts';
import { type Language, text } from '../../../shared/text.ts';

export type PrintedCell = string | ReportNumber;

export interface PrintedTable {
  title: string;
  head: string[];
  rows: PrintedCell[][];
  note?: string;
}

/** A report in one language, in the order of its parts. The page, the PDF and the workbook each draw all of it. */
export interface ReportLayout {
  language: Language;
  lab: string;
  title: string;
  /** Its number and revision, for every page. */
  reference: string;
  /** A file's own date, so that saving it again gives the same bytes. */
  date: Date;
  /** That it is simulated. */
  warning: string;
  facts: PrintedCell[][];
  conclusion: { title: string; verdict: string; lines: string[] };
  tables: PrintedTable[];
  signatures: string[][];
  pictures: {
    title: string;
    legend: { name: string; colour: string }[];
    note: string;
    shown: { hash: string; width: number; height: number; caption: string }[];
  };
}

export function layoutOf(report: FrozenReport, language: Language): ReportLayout {
  const { entries, findings, number, revision } = report;
  const t = (en: string, zh: string): string => text(en, zh)[language];
  const printed = (cell: ReportCell): PrintedCell =>
    typeof cell === 'string' || 'value' in cell ? cell : cell[language];
  const grams = entries.grams ?? findings.grams;
  const facts: ReportFact[] = [
    [t('Lot', '批号'), report.lot],
    [t('Supplier', '供应商'), report.supplier],
    ...report.particulars,
    [t('Sample mass (g)', '样品质量（g）'), grams === null ? '' : { value: grams, format: '0.0#' }],
    [t('Standard', '检验依据'), entries.standard || findings.standard],
    ...findings.facts,
  ];
  const revisions = {
    title: t('Revisions', '更正记录'),
    head: [t('Revision', '版次'), t('Issued', '签发时间'), t('Reason', '更正原因')],
    rows: [...report.earlier, report].map((one) => [String(one.revision), one.issuedAt, one.reason]),
    note: t('This revision replaces the earlier ones.', '本版取代此前各版。'),
  };
  return {
    language,
    lab: entries.lab,
    date: new Date(report.issuedAt.slice(0, 10)),
    title: t('Inspection report', '检验报告'),
    reference: t(`No. ${number}, revision ${revision}`, `编号 ${number}，第 ${revision} 版`),
    warning: findings.simulated ? t('SIMULATED DATA: not a real lot', '模拟数据，非真实批次') : '',
    facts: facts.map(([name, value]) => [printed(name), printed(value) || '–']),
    conclusion: {
      title: t('Conclusion', '检验结论'),
      verdict: (findings.verdict ? VERDICT_NAMES[findings.verdict] : NO_VERDICT)[language],
      lines: [...[findings.conclusion, ...findings.notes].map((line) => line[language]), entries.remarks].filter(
        Boolean,
      ),
    },
    tables: [
      ...findings.tables.map(({ title, head, rows, note }) => ({
        title: title[language],
        head: head.map((name) => name[language]),
        rows: rows.map((row) => row.map(printed)),
        note: note?.[language],
      })),
      ...(revision > 1 ? [revisions] : []),
    ],
    signatures: [
      [t('Inspector', '检验员'), entries.inspector],
      [t('Reviewer', '审核人'), entries.reviewer],
      [t('Issued', '签发时间'), report.issuedAt],
    ],
    pictures: {
      title: t('Marked pictures', '标记图片'),
      legend: findings.legend.map(({ name, colour }) => ({
        name: typeof name === 'string' ? name : name[language],
        colour,
      })),
      note: t('Dashed: overruled by hand', '虚线：人工改判'),
      shown: findings.pictures.map((picture) => ({ ...picture, caption: picture.caption[language] })),
    },
  };
}

export function written(cell: PrintedCell): string {
  if (typeof cell === 'string') return cell;
  const [value, low, high] = [cell.value, ...(cell.interval ?? [])].map((number) => format(cell.format, number));
  return cell.interval ? `${value} ${`(${low} – ${high})`.replaceAll('%', '')}` : value;
}

/** Two to a row; the last row may hold one. */
export const inPairs = <Item>(items: Item[]): Item[][] =>
  items.flatMap((_, place) => (place % 2 ? [] : [items.slice(place, place + 2)]));
