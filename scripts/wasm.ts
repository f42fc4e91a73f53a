// The results are committed, so that the sources run without a build. Every build makes them again.
import { globSync } from 'node:fs';
import { sep } from 'node:path';
import { step } from './step.ts';

for (const source of globSync('src/main/*/assembly/index.ts')) {
  const output = `resources/wasm/${source.split(sep)[2]}.wasm`;
  step(`asc ${source} --outFile ${output} -O3 --enable simd --runtime stub --noAssert --use abort=`, 'stderr');
}
