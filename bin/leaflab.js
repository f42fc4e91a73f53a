#!/usr/bin/env node
import { fileURLToPath } from 'node:url';
import { findNode, handOver } from './runtime.js';

const entry = new URL('../dist/main/cli/index.js', import.meta.url);
const node = findNode();

if (node === process.execPath) await import(entry.href);
else handOver(node, [fileURLToPath(entry), ...process.argv.slice(2)]);
