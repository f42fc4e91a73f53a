import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    globalSetup: 'test/support/scratch.ts',
    // Generous, because speed is judged in bench/ and never by a test.
    testTimeout: 180_000,
    hookTimeout: 180_000,
    maxWorkers: '100%',
    // Node runs the sources itself, as it does in the product, so numeric loops keep their speed.
    server: { deps: { external: [/\/src\/(main\/(?!desktop\/)|shared\/)/] } },
    // The shell alone is left to Vite, to be given a stand-in.
    alias: { electron: fileURLToPath(new URL('test/desktop/electron.ts', import.meta.url)) },
  },
});
