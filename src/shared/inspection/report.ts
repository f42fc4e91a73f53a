import { z } from 'zod';
import type { Size } from '../geometry/outline.ts';
import { nameSchema } from '../schemas.ts';
import { type Text, text } from '../text.ts';
import type { Inspection, LotVerdict } from './result.ts';
import { BASES } from './specification.ts';

/** What the person who issues a report types. */
export const reportEntriesSchema = z.object({
  lab: nameSchema,
  inspector: nameSchema,
  /** Left empty, it is written in by hand. */
  reviewer: z.string().trim().max(200).default(''),
  /** By default, the mass of the weighed portions. */
  grams: z.number().positive().max(1e6).nullable().default(null),
  /** By default, the specification's. */
  standard: z.string().trim().max(200).default(''),
  remarks: z.string().trim().max(2000).default(''),
});
export type ReportEntries = z.infer<typeof reportEntriesSchema>;

export const REPORT_FILES = ['pdf', 'xlsx'] as const;
export type ReportFileKind = (typeof REPORT_FILES)[number];

export const NO_VERDICT = text('Not judged', '未判定');

/** A number with its spreadsheet format, such as `0.0%`, and perhaps its 95% interval. */
export interface ReportNumber {
  value: number;
  format: string;
  interval?: [low: number, high: number];
}

/** A string is a user's own, and the same in both languages. */
export type ReportWords = Text | string;
export type ReportCell = ReportWords | ReportNumber;
export type ReportFact = [name: ReportWords, value: ReportCell];

export interface ReportTable {
  title: Text;
  head: Text[];
  rows: ReportCell[][];
  note?: Text;
}

export interface ReportPicture extends Size {
  /** Of a JPEG among the originals. */
  hash: string;
  caption: Text;
}

/** What was found of a lot. A revision that corrects only the particulars takes these over. */
export interface ReportFindings {
  simulated: boolean;
  verdict: LotVerdict | null;
  conclusion: Text;
  /** The result in one line, for lists. */
  headline: Text;
  grams: number | null;
  standard: string;
  facts: ReportFact[];
  tables: ReportTable[];
  notes: Text[];
  pictures: ReportPicture[];
  legend: { name: string | Text; colour: string }[];
  /** For trends, by `figureKey`. */
  figures: Record<string, number>;
}

/** All that a revision prints. It refers to nothing that can change. */
export interface ReportContent {
  entries: ReportEntries;
  lot: string;
  supplier: string;
  particulars: ReportFact[];
  findings: ReportFindings;
}

export interface ReportRevision {
  revision: number;
  /** The lab's date and time. */
  issuedAt: string;
  reason: string;
}

export interface FrozenReport extends ReportContent, ReportRevision {
  id: number;
  number: string;
  lotId: number;
  projectId: number | null;
  /** Those before this one. */
  earlier: ReportRevision[];
}

/** A report's latest revision, with its lot's code and supplier as they are now. */
export interface ReportListing {
  id: number;
  number: string;
  revision: number;
  day: string;
  lotId: number;
  lot: string;
  supplier: string | null;
  projectId: number | null;
  verdict: LotVerdict | null;
  simulated: boolean;
  headline: Text;
}

/** A class's share goes by the class's id, so that its trend outlasts a new name. */
export const figureKey = (figure: string, classId?: number): string => (classId ? `${figure}:${classId}` : figure);

export function figuresOf({ classes, foreign, sizes, colour, value, parts = [] }: Inspection): Record<string, number> {
  // Pixels of one camera are not those of another, and make no trend.
  const inMm = sizes?.unit === 'mm' ? sizes : undefined;
  const estimates = { d10: inMm?.d10, d50: inMm?.d50, d90: inMm?.d90, ...colour, value };
  const figures = [
    ...classes.flatMap((one) => BASES.map((basis) => [figureKey(basis, one.id), one[basis]?.share])),
    ...Object.entries(estimates).map(([figure, found]) => [figure, found?.value]),
    ['foreign', foreign?.byCount.share],
    ...parts.map(({ id, share }) => [figureKey('part', id), share.value]),
    ['dust', inMm?.dust.share],
  ];
  return Object.fromEntries(figures.filter(([, found]) => Number.isFinite(found)));
}

/** Whether the lot's verdict or figures are no longer those that were reported. */
export function isOutdated({ verdict, figures }: ReportFindings, present: Inspection): boolean {
  return verdict !== present.verdict || JSON.stringify(figures) !== JSON.stringify(figuresOf(present));
}
