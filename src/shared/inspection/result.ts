import type { NamedFields } from '../fields.ts';
import type { Outline, Size } from '../geometry/outline.ts';
import type { ModelRole } from '../modelRoles.ts';
import type { DrawnParts, NamedPart } from '../parts.ts';
import { type Text, text } from '../text.ts';
import type { Limit, Specification } from './specification.ts';

export const VERDICTS = ['accept', 'reject', 'undecided', 'cannot-judge'] as const;
export type LotVerdict = (typeof VERDICTS)[number];

export const VERDICT_NAMES: Record<LotVerdict, Text> = {
  accept: text('Accept', '合格'),
  reject: text('Reject', '不合格'),
  undecided: text('Undecided', '待定'),
  'cannot-judge': text('Cannot judge', '无法判定'),
};

/** Why a picture gets no answer from a model. */
export interface PictureDoubt {
  cause: 'empty' | 'material' | 'light' | 'scale' | 'finding';
  words: Text;
}

/** The 95% interval. */
export interface Bounds {
  low: number;
  high: number;
}
export interface ShareEstimate extends Bounds {
  share: number;
}
export interface Estimate extends Bounds {
  value: number;
}

export interface NamedClass {
  id: number;
  name: string;
  colour: string;
}

/** A run that was released for inspection. */
export interface InspectionMethod {
  id: number;
  projectId: number;
  /** Counts the project's releases. */
  version: number;
  runId: number;
  /** The run's number. */
  run: number;
  /** Absent where the run has one model. */
  role?: ModelRole;
  recipe: string;
  simulated: boolean;
  /** None where it gives a number, which `target` names. */
  classes: NamedClass[];
  target: string | null;
  /** The field whose values or number those are, if they are a field's. */
  field?: number;
  /** Whether it gives a lot one class: the project's are grades, or each picture is one sample. */
  grades: boolean;
  /** Whether its classes' weights were calibrated, so that it gives shares by mass. */
  weighed: boolean;
  releasedBy: string | null;
  releasedAt: string;
}

export interface ClassResult extends NamedClass {
  /** The raw count: the model's calls, with people's overrules. */
  count: number;
  /** Corrected for the model's errors. */
  byCount: ShareEstimate;
  byArea: ShareEstimate;
  byMass: ShareEstimate | null;
}

/** The pieces that are unlike all that the model learned, and that nobody has given a class. */
export type ForeignResult = Pick<ClassResult, 'count' | 'byCount' | 'byArea'>;

/** A field's shares, corrected for the model's errors, or its mean over the pieces. */
export interface FieldResult {
  id: number;
  name: string;
  values: Omit<ClassResult, 'byMass'>[];
  mean: Estimate | null;
}

export interface PartResult extends NamedClass {
  /** Of the area of all pieces. */
  share: Estimate;
  /** The mean on a piece. */
  count: Estimate;
  /** The mean of each piece's longest. Null where no piece has one, or only some pictures have a scale. */
  length: (Estimate & { unit: Sizes['unit'] }) | null;
}

/** A piece's size is its width, which decides whether it passes a sieve. Pieces count by their area. */
export interface Sizes {
  unit: 'mm' | 'px';
  d10: Estimate;
  d50: Estimate;
  d90: Estimate;
  /** From the finest, whose `over` is null, to the coarsest, whose `under` is null. */
  fractions: (ShareEstimate & { over: number | null; under: number | null })[];
  /** The finest fraction. */
  dust: ShareEstimate;
}

export interface LimitResult {
  limit: Limit;
  /** What is limited, what is allowed and what was found, ready to print: "Stalk, by number", "≤ 3%", "2.1% (1.2–3.4%)". */
  name: Text;
  allowed: Text;
  found: Text;
  estimate: Estimate | null;
  verdict: LotVerdict;
}

export interface PortionSummary extends Size {
  captureId: number;
  name: string;
  kind: 'image' | 'cube';
  hash: string;
  mmPerPixel: number | null;
  grams: number | null;
  /** Null while it waits to be judged. */
  pieces: number | null;
  overruled: number;
  /** A portion with any is left out of the result. */
  doubts: PictureDoubt[];
}

/** What a method makes of a lot. */
export interface Inspection {
  projectId: number;
  lotId: number;
  lot: string;
  method: InspectionMethod;
  /** `id` is null for one that came from a file. */
  specification: (Specification & { id: number | null }) | null;
  /** Null without a specification, unless the lot cannot be judged. */
  verdict: LotVerdict | null;
  /** For `undecided`: how many more portions like these would settle it. Null if no number would. */
  morePortions: number | null;
  /** Why the verdict is `undecided` or `cannot-judge`. */
  reasons: Text[];
  /** What a reader should know, such as that the model learned from this lot. */
  notes: Text[];
  limits: LimitResult[];
  portions: PortionSummary[];
  /** How many portions wait for `inspection.run`. */
  waiting: number;
  pieces: number;
  overruled: number;
  /** The sample's mass, if every counted portion was weighed. */
  grams: number | null;
  /** By number and by area, these and `foreign` together make the whole. */
  classes: ClassResult[];
  /** Null where the method tells none: of trays, or trained by a release up to 0.3.0. */
  foreign: ForeignResult | null;
  /** Absent where the method has none. */
  fields?: FieldResult[];
  parts?: PartResult[];
  sizes: Sizes | null;
  colour: Record<'L' | 'a' | 'b', Estimate> | null;
  grade: (NamedClass & { confidence: number }) | null;
  value: Estimate | null;
  panel: number | null;
}

/** Without the field that already stands as the classes or the number. */
export function furtherFields({ fields = [], method }: Inspection): FieldResult[] {
  return fields.filter(({ id }) => id !== method.field);
}

export interface MarkedPiece {
  outline: Outline;
  /** The centroid. */
  x: number;
  y: number;
  /** The model's call; null where it gives a number, or calls the piece unknown. */
  classId: number | null;
  unknown: boolean;
  confidence: number;
  value: number | null;
  /** The model's answer in each field, by name. */
  fields?: NamedFields;
  parts?: NamedPart[];
  overrule: { classId: number; by: string | null; at: string } | null;
}

/** A portion's picture with its pieces. A tray or a cube is one piece. */
export interface MarkedPortion extends PortionSummary {
  marks: MarkedPiece[];
  parts: DrawnParts[];
}

/** How a run would judge a lot, beside how the released method does. */
export interface LotTrial {
  tried: Inspection;
  released: Inspection | null;
  /** The model learned from this lot, which flatters it. */
  learned: boolean;
  /** Against the lot's labels: the share of labelled samples that it gets right, or its root mean square error. */
  score: { samples: number; accuracy: number | null; rmse: number | null } | null;
}
