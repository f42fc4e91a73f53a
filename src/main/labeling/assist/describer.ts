import type { Measurements } from '../../../shared/measurements.ts';
import type { CloseUp } from '../pixels/shelf.ts';
import { appearance } from './appearance.ts';

export interface Pieces extends CloseUp {
  /** Of each region, in the pixels of the full-size picture. */
  measurements: Measurements[];
  mmPerPixel: number | null;
}

/** Turns pieces into rows of numbers, on which both likeness and suggestions rest. */
export interface Describer {
  /** Names the file that caches its rows, so it must change whenever they would. */
  name: string;
  /** A row of the same length for each region. */
  describe(pieces: Pieces): Promise<Float32Array[]>;
}

/** Every row is held in memory, and an embedding is seventeen times as long. */
const MOST_EMBEDDED = 50_000;

/** Asked once, when the assistant's thread starts, for a workspace with so many objects. */
export async function chooseDescriber(objects: number): Promise<Describer> {
  if (objects > MOST_EMBEDDED) return appearance;
  const { embedding } = await import('./embedding.ts');
  return (await embedding()) ?? appearance;
}
