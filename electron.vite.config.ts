import react from '@vitejs/plugin-react';
import { defineConfig } from 'electron-vite';

export default defineConfig({
  // Everything but Electron is bundled, so the installer's archive needs no node_modules.
  main: { build: { externalizeDeps: false } },
  // A sandboxed preload must be one CommonJS file.
  preload: { build: { rolldownOptions: { output: { format: 'cjs', entryFileNames: '[name].cjs' } } } },
  renderer: {
    plugins: [react()],
    build: {
      minify: true,
      chunkSizeWarningLimit: 1000,
      license: { fileName: 'licenses.md' },
      // Tasters' phones get a page of their own, and only the files that the manifest lists for it.
      manifest: 'manifest.json',
      rolldownOptions: { input: ['src/renderer/index.html', 'src/renderer/scoring.html'] },
    },
  },
});
