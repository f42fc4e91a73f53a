import { cpSync, rmSync } from 'node:fs';
import { step } from './step.ts';

const MIGRATIONS = 'main/workspace/migrations';

rmSync('dist', { recursive: true, force: true });
step('tsc --project tsconfig.engine.json', 'stderr');
cpSync(`src/${MIGRATIONS}`, `dist/${MIGRATIONS}`, { recursive: true });
step('electron-vite build --logLevel warn', 'stderr');
