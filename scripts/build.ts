import { cpSync, globSync, rmSync } from 'node:fs';
import { step } from './step.ts';
import './kernels.ts';

/** What the engine reads beside its modules, and the compiler does not copy. */
const ASSETS = ['main/workspace/migrations', 'main/*/kernel.wasm'];

rmSync('dist', { recursive: true, force: true });
step('tsc --project tsconfig.engine.json', 'stderr');
for (const asset of globSync(ASSETS, { cwd: 'src' })) cpSync(`src/${asset}`, `dist/${asset}`, { recursive: true });
step('electron-vite build --logLevel warn', 'stderr');
