import { defineConfig } from '@playwright/test';
import { findProgram } from './test/support/needs.ts';

export default defineConfig({
  testDir: 'test/e2e',
  globalSetup: './test/support/scratch.ts',
  workers: 2,
  // A test that passes only on a second try is listed as flaky.
  retries: process.env.CI ? 2 : 0,
  reporter: 'list',
  // Generous, because speed is judged in bench/ and never by a test.
  timeout: 240_000,
  expect: { timeout: 60_000 },
  use: {
    locale: 'en-GB',
    viewport: { width: 1366, height: 768 },
    actionTimeout: 60_000,
    screenshot: 'only-on-failure',
    launchOptions: { executablePath: findProgram('chromium'), args: ['--disable-gpu', '--disable-quic'] },
  },
});
