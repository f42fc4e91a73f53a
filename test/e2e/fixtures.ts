import { AxeBuilder } from '@axe-core/playwright';
import { test as base, expect, type Page } from '@playwright/test';
import { type Served, serve } from '../support/leaflab.ts';
import { lacksProgram } from '../support/needs.ts';
import { scratchFolder } from '../support/scratch.ts';

/** `engine` serves an empty workspace, and `page` is admitted to it: `page.goto('/#/label')` opens a screen. */
export const test = base.extend<{ engine: Served }>({
  browser: [
    async ({ playwright, launchOptions }, use) => {
      base.skip(lacksProgram('chromium'), 'needs chromium');
      const browser = await playwright.chromium.launch(launchOptions);
      await use(browser);
      await browser.close();
    },
    { scope: 'worker' },
  ],
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  async engine({}, use) {
    const engine = await serve(scratchFolder());
    await use(engine);
    await engine.stop();
  },
  baseURL: ({ engine }, use) => use(engine.origin),
  async page({ page, engine }, use) {
    const [name, value] = engine.cookie.split('=');
    await page.context().addCookies([{ name, value, url: engine.origin }]);
    const faults: string[] = [];
    page.on('pageerror', (error) => faults.push(error.message));
    page.on('console', (message) => message.text().includes('Content Security Policy') && faults.push(message.text()));
    await use(page);
    expect(faults).toEqual([]);
  },
});

export async function expectAccessible(page: Page) {
  // Contrast is misjudged in the middle of a fade.
  await page.addStyleTag({ content: '* { transition: none !important }' });
  const { violations } = await new AxeBuilder({ page })
    .options({ resultTypes: ['violations'] })
    .setLegacyMode()
    .analyze();
  const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
  expect(serious.map(({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html).join(' | ')}`)).toEqual([]);
}

export { expect };
