// Compiles each assembly/ folder to a kernel.wasm beside it. These are committed, so that src/ runs without a build.
import { globSync } from 'node:fs';
import { join } from 'node:path';
import { step } from './step.ts';

const FLAGS = '-O3 --noAssert --enable simd --runtime stub --use abort=';

for (const folder of globSync('src/main/*/assembly')) {
  step(`asc ${join(folder, 'index.ts')} --outFile ${join(folder, '../kernel.wasm')} ${FLAGS}`, 'stderr');
}
