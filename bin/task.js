// Runs scripts/<name>.ts from a checkout, after whatever set-up it still lacks.
import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { findNode, handOver } from './runtime.js';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));
const node = findNode();
if (!existsSync('node_modules/.package-lock.json')) {
  // Under `npm install --global <git URL>` this process inherits the global flag, which `npm ci` refuses.
  execSync('npm ci --global=false --include=dev --loglevel=error', { stdio: ['ignore', 2, 2] });
}

// Node 22 runs TypeScript only when asked, and tests start it in processes of their own.
process.env.NODE_OPTIONS = `${process.env.NODE_OPTIONS ?? ''} --experimental-strip-types`;
const [name, ...args] = process.argv.slice(2);
handOver(node, [`scripts/${name}.ts`, ...args]);
