import type { NamedFields } from '../../../shared/fields.ts';
import { type Called, called } from '../../../shared/unknown.ts';
import { namedFields } from '../../bundle/fields.ts';
import type { Manifest } from '../../bundle/manifest.ts';
import type { Action, Decision } from './planner.ts';

/** One piece, as the runtime's JSON lines give it. */
export interface ReportedPiece extends Called {
  x: number;
  y: number;
  value?: number;
  fields?: NamedFields;
  confidence: number;
  eject: boolean;
  bin: number;
  action: Action;
  valve: number | null;
  /** These three are null unless `action` is `fire`. */
  valves: [first: number, last: number] | null;
  fireAt: number | null;
  pulseMs: number | null;
}

export interface FrameReport {
  frame: number;
  file?: string;
  /** Of the exposure, in milliseconds since 1970. */
  time: number;
  version: number;
  latencyMs: number;
  feedDrive?: number;
  /** The pieces that no earlier frame showed. */
  objects: ReportedPiece[];
}

export const hundredths = (value: number): number => Math.round(100 * value) / 100;

export function reportOf({ classes, fields }: Manifest, { piece, shot, action }: Decision): ReportedPiece {
  const fired = action === 'fire' ? shot : undefined;
  return {
    x: hundredths(piece.x),
    y: hundredths(piece.y),
    ...called(classes[piece.classIndex]?.name, piece.unknown),
    value: piece.value,
    fields: namedFields({ fields }, piece.unknown ? [] : piece.fields),
    confidence: Math.round(1e4 * piece.confidence) / 1e4,
    eject: piece.eject,
    bin: piece.bin,
    action,
    valve: shot?.valve ?? null,
    valves: fired ? [fired.firstValve, fired.lastValve] : null,
    fireAt: fired ? hundredths(fired.fireAt) : null,
    pulseMs: fired ? hundredths(fired.pulseMs) : null,
  };
}
