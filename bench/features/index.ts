// Times each feature on a small and a ten times larger simulated input, and prints a Markdown table.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { commandFeatures } from './commands.ts';
import type { Cost, Feature } from './feature.ts';
import { Inputs } from './inputs.ts';
import { requestFeatures } from './requests.ts';
import { windowFeatures } from './window.ts';

const GROWTH = 10;
const FEATURES = [...windowFeatures, ...commandFeatures, ...requestFeatures];

const { values: options } = parseArgs({
  options: { only: { type: 'string', multiple: true, default: [] }, scale: { type: 'string', default: '1' } },
});
const scale = Number(options.scale);
const wanted = options.only.flatMap((names) => names.split(','));
/** `export` stands for every `export-…` too. */
const goesBy = ({ name }: Feature, word: string): boolean => `${name}-`.startsWith(`${word}-`);
if (!(scale > 0 && scale <= 1) || wanted.some((word) => !FEATURES.some((feature) => goesBy(feature, word)))) {
  console.error(`--scale is above 0 and at most 1. --only takes: ${FEATURES.map(({ name }) => name).join(', ')}.`);
  process.exit(2);
}

const printRow = (cells: string[]): void => console.log(`| ${cells.join(' | ')} |`);
const time = ({ seconds }: Cost): string =>
  seconds < 1 ? `${Math.round(1000 * seconds)} ms` : `${seconds.toFixed(1)} s`;

async function rowOf({ name, through, size, unit, isFlat, measure }: Feature, inputs: Inputs): Promise<string[]> {
  const sizes = [1, GROWTH].map((times) => times * Math.ceil(scale * size));
  const [small, large] = [await measure(inputs, sizes[0]), await measure(inputs, sizes[1])];
  return [
    ...[
      name,
      through,
      `${sizes.map((count) => count.toLocaleString('en')).join(' → ')} ${unit}`,
      time(small),
      time(large),
    ],
    `${(large.seconds / small.seconds).toFixed(1)}×`,
    `${isFlat ? 1 : GROWTH}×`,
    `${small.cpuSeconds.toFixed(1)} → ${large.cpuSeconds.toFixed(1)}`,
    `${Math.round(small.megabytes)} → ${Math.round(large.megabytes)}`,
  ];
}

const HEADER = ['Feature', 'Through', 'Input (simulated)', 'Small', 'Large', 'Growth', "Its job's", 'CPU s', 'Peak MB'];
printRow(HEADER);
printRow(HEADER.map(() => '---'));
const scratch = mkdtempSync(join(tmpdir(), 'leaflab-features-'));
const inputs = new Inputs(scratch);
for (const feature of FEATURES.filter((one) => wanted.length === 0 || wanted.some((word) => goesBy(one, word)))) {
  await rowOf(feature, inputs).then(printRow, (error) => {
    console.error(`${feature.name} failed:`, error);
    process.exitCode = 1;
  });
}
rmSync(scratch, { recursive: true, force: true });
