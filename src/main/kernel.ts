import { readFileSync } from 'node:fs';

/** The exports of kernel.wasm beside the module at `url`. scripts/kernels.ts compiles it from assembly/index.ts. */
export function loadKernel<Exports>(url: string): Exports {
  const module = new WebAssembly.Module(readFileSync(new URL('kernel.wasm', url)));
  return new WebAssembly.Instance(module).exports as Exports;
}

/** A kernel whose caller lays arrays out from the address `FREE_MEMORY` on. */
export interface GrowingKernel {
  memory: WebAssembly.Memory;
  FREE_MEMORY: WebAssembly.Global;
}

const PAGE_BYTES = 65_536;

/** The kernel's memory, grown to reach the address `end`. Growing it empties all earlier views. */
export function memoryFor({ memory }: GrowingKernel, end: number): ArrayBuffer {
  const missing = end - memory.buffer.byteLength;
  if (missing > 0) memory.grow(Math.ceil(missing / PAGE_BYTES));
  return memory.buffer;
}
