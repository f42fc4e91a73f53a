// Makes a simulated workspace of a factory's size, to open with `leaflab serve -w FOLDER`.
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { buildFactory } from '../bench/factory/workspace.ts';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { captures: { type: 'string', default: '100000' } },
});
// npm runs scripts in the checkout, wherever it was called from.
const folder = resolve(process.env.INIT_CWD ?? '', positionals[0] ?? '');
const captures = Number(values.captures);
if (existsSync(folder) || !Number.isInteger(captures) || captures < 100) {
  console.error('Usage: npm run factory -- NEW_FOLDER [--captures N], with N at least 100');
  process.exit(2);
}
await buildFactory(folder, captures);
console.log(`${folder} holds ${captures} simulated captures.`);
