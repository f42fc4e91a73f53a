import { chromium, type Page } from '@playwright/test';
import type { Served } from '../../test/support/leaflab.ts';
import { findProgram } from '../../test/support/needs.ts';
import { type Cost, type Feature, inEngine, secondsOf } from './feature.ts';

const PATIENCE_MS = 120_000;

/** The browser is running before anything is timed, as Electron's is when it starts the engine. */
async function inWindow(work: (page: Page) => Promise<Cost>): Promise<Cost> {
  const browser = await chromium.launch({ executablePath: findProgram('chromium'), args: ['--disable-gpu'] });
  try {
    const page = await browser.newPage({ viewport: { width: 1366, height: 768 }, locale: 'en-GB' });
    page.setDefaultTimeout(PATIENCE_MS);
    return await work(page);
  } finally {
    await browser.close();
  }
}

/** Until a list shows a screenful of tiles, all with their pictures. */
async function tilesShown(page: Page, list: string): Promise<void> {
  await page.waitForFunction((name) => {
    const pictures = [...document.querySelectorAll<HTMLImageElement>(`[role=listbox][aria-label=${name}] img`)];
    return pictures.length >= 12 && pictures.every(({ naturalWidth }) => naturalWidth > 0);
  }, list);
}

async function openLibrary(page: Page, { cookie, origin }: Served): Promise<void> {
  const [name, value] = cookie.split('=');
  await page.context().addCookies([{ name, value, url: origin }]);
  await page.goto(`${origin}/#/library`);
  await tilesShown(page, 'Pictures');
}

const ofFactory = { through: 'window', size: 10_000, unit: 'captures', isFlat: true } as const;

/** Times `step` in a window that has just opened the Library. */
function fromLibrary(name: string, step: (page: Page) => Promise<unknown>): Feature {
  return {
    ...ofFactory,
    name,
    async measure(inputs, size) {
      const workspace = await inputs.factory(size);
      return inWindow((page) =>
        inEngine(workspace, (engine) => openLibrary(page, engine).then(() => secondsOf(() => step(page)))),
      );
    },
  };
}

export const windowFeatures: Feature[] = [
  {
    ...ofFactory,
    name: 'start-up',
    async measure(inputs, size) {
      const workspace = await inputs.factory(size);
      return inWindow((page) => {
        const start = performance.now();
        return inEngine(workspace, (engine) =>
          openLibrary(page, engine).then(() => (performance.now() - start) / 1000),
        );
      });
    },
  },
  fromLibrary('open-capture', async (page) => {
    const answers = ['label.outlines', 'pictures.get'].map((name) => page.waitForResponse(`**/api/${name}*`));
    await page.getByRole('option').nth(2).dblclick();
    for (const answer of await Promise.all(answers)) await answer.finished();
    await page.getByRole('application').waitFor();
  }),
  fromLibrary('wall', async (page) => {
    await page.evaluate(() => location.assign('#/label/wall'));
    await tilesShown(page, 'Pieces');
  }),
];
