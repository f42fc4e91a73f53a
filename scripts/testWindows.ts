import { step } from './step.ts';

await import('./build.ts');
step(['playwright test --config test/windows', ...process.argv.slice(2)].join(' '));
