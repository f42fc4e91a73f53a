import { defineConfig } from '@playwright/test';
import base from '../../playwright.config.ts';

// One PC, on which each test goes on from the last.
export default defineConfig({
  ...base,
  testDir: '.',
  globalSetup: '../support/scratch.ts',
  outputDir: '../../test-results/windows',
  workers: 1,
  retries: 0,
  timeout: 600_000,
});
