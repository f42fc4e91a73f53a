import { loadKernel } from '../kernel.ts';
import { sum } from './vector.ts';

type Loop = 'addMixtures' | 'addProducts' | 'factorise' | 'decay' | 'multiply' | 'squash';

/** The loops of assembly/, which documents their arguments. An array is passed as its `byteOffset`. */
interface Loops extends Record<Loop, (...args: number[]) => void> {
  climb(...args: number[]): 0 | 1;
  memory: WebAssembly.Memory;
  FREE_MEMORY: WebAssembly.Global;
}

const PAGE_BYTES = 65_536;

export const simd = loadKernel<Loops>(import.meta.url);

const start: number = simd.FREE_MEMORY.value;
let { buffer } = simd.memory;

/** Arrays in the loops' memory, holding leftovers. They last until the next call. Each can be read in whole pairs. */
export function scratch(...lengths: number[]): Float64Array[] {
  const sizes = lengths.map((length) => 16 * Math.ceil(length / 2));
  const missing = start + sum(sizes) - buffer.byteLength;
  if (missing > 0) {
    simd.memory.grow(Math.ceil(missing / PAGE_BYTES));
    buffer = simd.memory.buffer;
  }
  return lengths.map((length, index) => new Float64Array(buffer, start + sum(sizes.slice(0, index)), length));
}
