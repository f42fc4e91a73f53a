// Compares our graphs of the stored backbones with transformers and timm, and writes the tests' reference for the tiny ones.
// It needs those two, with torch and safetensors, in the reference Python.
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { discrepancy } from '../src/main/bundle/checks.ts';
import { shippedFile } from '../src/main/installation.ts';
import { fileOf, storedBackbones } from '../src/main/models/backbones.ts';
import { stageMeans, tinyBackbone } from '../test/auto/tinyBackbones.ts';
import { scratchFolder } from '../test/support/scratch.ts';
import { PYTHON } from './python.ts';

const TOLERANCE = 1e-3;

const tiny = (['dinov2', 'mobilenet', 'resnet'] as const).map((architecture) => {
  const file = join(scratchFolder(), 'model.safetensors');
  writeFileSync(file, tinyBackbone(architecture));
  return { name: `tiny ${architecture}`, architecture, file };
});
const all = [...tiny, ...storedBackbones().map((backbone) => ({ ...backbone, file: fileOf(backbone) }))];
const pairs = all.map(({ architecture, file }) => `${architecture}=${file}`);
const theirs: number[][] = JSON.parse(
  execFileSync(PYTHON, [shippedFile('test/reference/backbones.py'), ...pairs]).toString(),
);
writeFileSync(
  shippedFile('test/reference/backbones.json'),
  `${JSON.stringify({ dinov2: theirs[0], mobilenet: theirs[1], resnet: theirs[2] })}\n`,
);

for (const [at, { name, architecture, file }] of all.entries()) {
  const difference = discrepancy(await stageMeans(architecture, readFileSync(file)), theirs[at]);
  console.log(`${name}: differs by at most ${difference.toExponential(1)}`);
  if (difference > TOLERANCE) process.exitCode = 1;
}
