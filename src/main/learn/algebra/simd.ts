import { loadWasm } from '../../wasm.ts';

/** The functions of learn/assembly, which documents their arguments. An array is passed as its `byteOffset`. */
type Loops = Record<'addProducts' | 'factorise' | 'decay' | 'climb', (...args: number[]) => void>;

const { exports, start, reserve } = loadWasm<Loops>('learn');

export const simd = exports;

/** Arrays in the loops' memory, holding leftovers. They last until the next call. Each can be read in whole pairs. */
export function scratch(...lengths: number[]): Float64Array[] {
  const sizes = lengths.map((length) => 16 * Math.ceil(length / 2));
  const memory = reserve(sizes.reduce((total, size) => total + size));
  let address = start;
  return lengths.map((length, index) => {
    address += sizes[index];
    return new Float64Array(memory, address - sizes[index], length);
  });
}
