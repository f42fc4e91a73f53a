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

/** Asked once, when the assistant's thread starts. */
export async function chooseDescriber(): Promise<Describer> {
  const { embedding } = await import('./embedding.ts');
  return (await embedding()) ?? appearance;
}
