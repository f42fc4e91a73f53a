import type { Page } from '@playwright/test';

/** A page's controls, by the names that a user reads. */
export function controlsOf(page: Page) {
  return {
    button: (name: string | RegExp) => page.getByRole('button', { name, exact: true }),
    card: (name: string) => page.getByRole('region', { name, exact: true }),
    title: (name: string | RegExp) => page.getByRole('heading', { level: 2, name }),
    async choose(field: string, option: string | RegExp) {
      await page.getByRole('combobox', { name: field }).click();
      await page.getByRole('option', { name: option }).click();
    },
  };
}
