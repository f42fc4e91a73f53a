import './build.ts';

await import('../bench/index.ts');
