import { cpSync, globSync, rmSync } from 'node:fs';
import { step } from './step.ts';
import './kernels.ts';

/** What the engine reads beside its modules, such as migrations and kernels, and the compiler does not copy. */
const assets = globSync('{main,shared}/**/*.*', { cwd: 'src' }).filter((file) => !file.endsWith('.ts'));

rmSync('dist', { recursive: true, force: true });
step('tsc --project tsconfig.engine.json', 'stderr');
for (const asset of assets) cpSync(`src/${asset}`, `dist/${asset}`);
step('electron-vite build --logLevel warn', 'stderr');
