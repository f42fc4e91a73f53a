import { readFileSync } from 'node:fs';

/** The exports of kernel.wasm beside the module at `url`. scripts/kernels.ts compiles it from assembly/index.ts. */
export function loadKernel<Exports>(url: string): Exports {
  const module = new WebAssembly.Module(readFileSync(new URL('kernel.wasm', url)));
  return new WebAssembly.Instance(module).exports as Exports;
}
