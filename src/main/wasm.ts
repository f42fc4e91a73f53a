import { readFileSync } from 'node:fs';
import { shippedFile } from './installation.ts';

const PAGE_BYTES = 65_536;

export interface Wasm<Exports> {
  exports: Exports;
  /** The first address past the module's own data, a multiple of 16. The rest of the memory is the caller's. */
  start: number;
  /** The memory, grown to hold `bytes` past `start`. Growing detaches every earlier view of it. */
  reserve(bytes: number): ArrayBuffer;
}

/** The compiled form of src/main/<name>/assembly/index.ts, which scripts/wasm.ts writes. One instance a call. */
export function loadWasm<Exports>(name: string): Wasm<Exports> {
  const module = new WebAssembly.Module(readFileSync(shippedFile(`resources/wasm/${name}.wasm`)));
  const { exports } = new WebAssembly.Instance(module);
  const memory = exports.memory as WebAssembly.Memory;
  const start: number = (exports.freeMemory as WebAssembly.Global).value;
  return {
    exports: exports as Exports,
    start,
    reserve(bytes) {
      const missing = start + bytes - memory.buffer.byteLength;
      if (missing > 0) memory.grow(Math.ceil(missing / PAGE_BYTES));
      return memory.buffer;
    },
  };
}
