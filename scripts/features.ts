import './build.ts';

await import('../bench/features/index.ts');
