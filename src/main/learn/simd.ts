import { sum } from '../../shared/vector.ts';
import { type GrowingKernel, loadKernel, memoryFor } from '../kernel.ts';

type Loop = 'addProducts' | 'factorise' | 'decay' | 'toDistances' | 'correlate' | 'mix' | 'squash' | 'drawPlanes';

/** The loops of assembly/, which documents their arguments. An array is passed as its `byteOffset`. */
interface Loops extends GrowingKernel, Record<Loop, (...args: number[]) => void> {
  compare(...args: number[]): number;
  climb(...args: number[]): 0 | 1;
}

export const simd = loadKernel<Loops>(import.meta.url);

const start: number = simd.FREE_MEMORY.value;

/** Arrays in the loops' memory, holding leftovers. They last until the next call. Each can be read in whole pairs. */
export function scratch(...lengths: number[]): Float64Array[] {
  const sizes = lengths.map((length) => 16 * Math.ceil(length / 2));
  const buffer = memoryFor(simd, start + sum(sizes));
  return lengths.map((length, index) => new Float64Array(buffer, start + sum(sizes.slice(0, index)), length));
}
