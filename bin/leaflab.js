#!/usr/bin/env node
import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { findNode, handOver } from './runtime.js';

const entry = new URL('../dist/main/cli/index.js', import.meta.url);
if (!existsSync(entry)) {
  console.error('LeafLab is not built yet. Run "npm run build" in its checkout.');
  process.exit(1);
}
const node = findNode();

if (node === process.execPath) await import(entry.href);
else handOver(node, [fileURLToPath(entry), ...process.argv.slice(2)]);
