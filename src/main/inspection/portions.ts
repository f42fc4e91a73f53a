// A lot's portions are its captures. This is what a run has made of them, and what people have overruled.

import { sql } from 'kysely';
import type { Outline, Point } from '../../shared/geometry/outline.ts';
import type { MarkedPiece, MarkedPortion, PictureDoubt, PortionSummary } from '../../shared/inspection/result.ts';
import { drawnParts, namedParts, type PartFigures } from '../../shared/parts.ts';
import { argMax } from '../../shared/vector.ts';
import { namedFields } from '../bundle/fields.ts';
import { readsCubes } from '../bundle/manifest.ts';
import type { FieldRow } from '../models/report.ts';
import type { Run } from '../models/runs.ts';
import { type Capture, getCapture } from '../store/captures.ts';
import { capturesInLot } from '../store/live.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { requireRelease } from './methods.ts';

/** As a station records it, and as a label table may give it. */
export const GRAMS = sql<number | null>`CAST(attributes ->> 'weight_g' AS REAL)`;

/** Lengths are in pixels. Without a scale, its area is in those of the training pictures. */
export interface JudgedPiece extends Point {
  area: number;
  width: number;
  /** CIELAB of its mean colour. A cube has none. */
  colour: number[] | null;
  /** Each class's probability, or the one number. */
  outputs: number[];
  /** Present if it is unlike all that the model learned. */
  unknown?: true;
  fields?: FieldRow;
  parts?: PartFigures[];
}

export interface Judgement {
  doubts: PictureDoubt[];
  pieces: JudgedPiece[];
}

export interface Portion {
  capture: Capture;
  /** Undefined while it waits to be judged. */
  judgement?: Judgement;
  /** By the piece's place. */
  overrules: Map<number, NonNullable<MarkedPiece['overrule']>>;
}

export const kindOf = ({ manifest }: Run): Capture['kind'] => (readsCubes(manifest) ? 'cube' : 'image');

/** In mm² where the picture or the model has a scale. */
export const areaScale = (own: number | null, { manifest }: Run): number => (own ?? manifest.mmPerPixel ?? 1) ** 2;

/** The middle of the line by which the picture was given its scale. */
export const rulerOf = ({ settings }: Capture): Point | undefined => settings.ruler as Point | undefined;

const seenOf = (capture: Capture): string => JSON.stringify([capture.hash, capture.mmPerPixel, rulerOf(capture)]);

/**
 * A picture counts once, however it came again. What a sorter handed back is a choice of doubtful pieces, and no sample
 * of the lot.
 */
export function capturesFor(workspace: Workspace, run: Run, lotId: number): Capture[] {
  const own = capturesInLot(lotId).where('projectId', '=', run.projectId).where('kind', '=', kindOf(run));
  const captures = workspace.all(own.where('source', '!=', 'sorter').selectAll().orderBy('id'));
  return [...Map.groupBy(captures, ({ hash }) => hash).values()].map(([first]) => first);
}

export function storedJudgement(workspace: Workspace, run: Run, capture: Capture): Judgement | undefined {
  const row = workspace.get<Record<keyof Judgement, string>>(
    'SELECT doubts, pieces FROM judged_portions WHERE capture_id = ? AND run_id = ? AND seen = ?',
    capture.id,
    run.id,
    seenOf(capture),
  );
  return row && { doubts: JSON.parse(row.doubts), pieces: JSON.parse(row.pieces) };
}

export function keepJudgement(
  workspace: Workspace,
  run: Run,
  capture: Capture,
  { doubts, pieces, outlines }: Judgement & { outlines: Outline[] },
): void {
  const parts = [doubts, pieces, outlines].map((part) => JSON.stringify(part));
  const sql = 'INSERT OR REPLACE INTO judged_portions VALUES (?, ?, ?, ?, ?, ?)';
  workspace.run(sql, capture.id, run.id, seenOf(capture), ...parts);
}

/** The place of the piece whose centroid is nearest to a point, if within half its width. Otherwise -1. */
export function pieceNear(pieces: readonly JudgedPiece[], { x, y }: Point): number {
  const distances = pieces.map((piece) => Math.hypot(piece.x - x, piece.y - y));
  const nearest = argMax(distances.map((distance) => -distance));
  return pieces.length > 0 && distances[nearest] <= pieces[nearest].width / 2 ? nearest : -1;
}

/** An overrule to a class that the run does not know is left out. */
export function portionOf(workspace: Workspace, run: Run, capture: Capture, judgement?: Judgement): Portion {
  const rows = workspace.all<Point & { classId: number; by: string | null; at: string }>(
    `SELECT x, y, class_id AS classId, name AS by, made_at AS at
     FROM overrules LEFT JOIN operators ON operators.id = operator_id WHERE capture_id = ? ORDER BY overrules.id`,
    capture.id,
  );
  const overrules: Portion['overrules'] = new Map();
  for (const { x, y, ...overrule } of rows) {
    const place = pieceNear(judgement?.pieces ?? [], { x, y });
    if (place >= 0 && run.basis.classes.some(({ id }) => id === overrule.classId)) overrules.set(place, overrule);
    else overrules.delete(place);
  }
  return { capture, judgement, overrules };
}

export function storedPortions(workspace: Workspace, run: Run, lotId: number): Portion[] {
  return capturesFor(workspace, run, lotId).map((capture) =>
    portionOf(workspace, run, capture, storedJudgement(workspace, run, capture)),
  );
}

export function summaryOf({ capture, judgement, overrules }: Portion): PortionSummary {
  const { id: captureId, name, kind, hash, width, height, mmPerPixel, attributes } = capture;
  return {
    ...{ captureId, name, kind, hash, width, height, mmPerPixel },
    grams: Number(attributes.weight_g) || null,
    pieces: judgement?.pieces.length ?? null,
    overruled: overrules.size,
    doubts: judgement?.doubts ?? [],
  };
}

/** A portion as the method in force has judged it. One that is in doubt shows its pieces without classes. */
export function markedPortion(workspace: Workspace, captureId: number): MarkedPortion {
  const capture = getCapture(workspace, captureId);
  const { run } = requireRelease(workspace, capture.projectId);
  const portion = portionOf(workspace, run, capture, storedJudgement(workspace, run, capture));
  const { pieces = [], doubts = [] } = portion.judgement ?? {};
  const row = workspace.get<{ outlines: string }>(
    'SELECT outlines FROM judged_portions WHERE capture_id = ?',
    captureId,
  );
  const outlines: Outline[] = JSON.parse(row?.outlines ?? '[]');
  const named = {
    fields: run.basis.fields?.map((field) => ({ ...field, values: field.values.map(({ name }) => name) })),
  };
  const marks = pieces.map(({ x, y, outputs, fields, parts, unknown = false }, place) => {
    const isAnswered = doubts.length === 0 && !unknown;
    const called = isAnswered ? run.basis.classes[argMax(outputs)] : undefined;
    return {
      outline: outlines[place],
      x,
      y,
      classId: called?.id ?? null,
      unknown,
      confidence: called ? Math.max(...outputs) : 0,
      value: isAnswered && run.basis.target !== null ? outputs[0] : null,
      fields: isAnswered ? namedFields(named, fields) : undefined,
      parts: doubts.length === 0 ? namedParts(run.basis.partClasses, parts, portion.capture.mmPerPixel) : undefined,
      overrule: portion.overrules.get(place) ?? null,
    };
  });
  const isCounted = pieces.length > 0 && doubts.length === 0;
  const parts = drawnParts(run.basis.partClasses, isCounted ? outlines.slice(pieces.length) : []);
  return { ...summaryOf(portion), marks, parts };
}
