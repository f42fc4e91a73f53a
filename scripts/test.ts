import { step } from './step.ts';

await import('./build.ts');
step('biome check --error-on-warnings');
step('tsc');
step('knip');
step('vitest run');
step('playwright test');
