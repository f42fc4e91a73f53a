import type { Box, Size } from '../../shared/geometry/outline.ts';

/** What a cube's numbers mean. */
export interface Spectrometry {
  /** Of each band, in nanometres. */
  wavelengths: readonly number[];
  /** The header gave no wavelengths, and the bands' numbers from 1 stand in. */
  numbered: boolean;
  /** Without a white reference, whole numbers are `counts`, given as a share of full scale. */
  quantity: 'reflectance' | 'counts';
}

/** Every `step`-th pixel of a box, across and down, from its top left corner. */
export interface Lattice extends Box {
  step: number;
}

/** A hyperspectral picture, of which only what is asked for is ever in memory. */
export interface Cube extends Size, Spectrometry {
  /** [bands, rows, columns], all finite. Fills the front of `into` if that is given. */
  read(bands: readonly number[], lattice: Lattice, into?: Float32Array): Float32Array;
}

/** Red, green and blue, in nanometres. */
const PRIMARIES = [640, 550, 460];
/** A band further than this from a primary shows another colour. */
const PRIMARY_REACH = 50;
/** About a megabyte, so that a strip stays in the processor's cache. */
const STRIP_VALUES = 2 ** 18;

export function sizeOfLattice({ width, height, step }: Lattice): Size {
  return { width: Math.ceil(width / step), height: Math.ceil(height / step) };
}

/** The whole picture, thinned to no more than `maxSide` pixels each way. */
export function latticeOver({ width, height }: Size, maxSide = Infinity): Lattice {
  return { x: 0, y: 0, width, height, step: Math.max(1, Math.ceil(Math.max(width, height) / maxSide)) };
}

export function nearestBand(wavelengths: readonly number[], wanted: number): number {
  const gap = (band: number): number => Math.abs(wavelengths[band] - wanted);
  return wavelengths.reduce((best, _, band) => (gap(band) < gap(best) ? band : best), 0);
}

/** Three bands spread over the range, the longest first. */
export function spreadBands({ wavelengths }: Spectrometry): number[] {
  const [low, high] = [Math.min(...wavelengths), Math.max(...wavelengths)];
  return [0.8, 0.5, 0.2].map((share) => nearestBand(wavelengths, low + share * (high - low)));
}

/** The bands to show as red, green and blue: those colours, if the cube has them. */
export function colourBands(spectrometry: Spectrometry): number[] {
  const { wavelengths, numbered } = spectrometry;
  const bands = PRIMARIES.map((primary) => nearestBand(wavelengths, primary));
  const visible = !numbered && bands.every((band, at) => Math.abs(wavelengths[band] - PRIMARIES[at]) <= PRIMARY_REACH);
  return visible ? bands : spreadBands(spectrometry);
}

/**
 * A lattice from top to bottom, as [bands, pixels]. Each strip is overwritten by the next, and other work runs between.
 * Threads that share the strips pass `take`, which gives the number of the next that is free.
 */
export async function* stripsOf(
  cube: Pick<Cube, 'read'>,
  bands: readonly number[],
  lattice: Lattice,
  take?: () => number,
): AsyncGenerator<Float32Array> {
  const rowValues = bands.length * sizeOfLattice(lattice).width;
  // A few bands of a pixel-interleaved file cost as much to read as all of them.
  const rows = Math.min(16, Math.ceil(STRIP_VALUES / rowValues));
  const strip = new Float32Array(rows * rowValues);
  for (let turn = 0; ; turn++) {
    const done = (take?.() ?? turn) * rows * lattice.step;
    if (done >= lattice.height) return;
    const height = Math.min(rows * lattice.step, lattice.height - done);
    yield cube.read(bands, { ...lattice, y: lattice.y + done, height }, strip);
    await new Promise(setImmediate);
  }
}
