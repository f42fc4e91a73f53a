// Takes the guides' pictures in both languages, from the app as it was last built. All that they show is simulated.
import { mkdirSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { parseArgs } from 'node:util';
import { chromium } from '@playwright/test';
import sharp from 'sharp';
import { LANGUAGES, type Language } from '../src/shared/text.ts';
import { serve } from '../test/support/leaflab.ts';
import { findProgram } from '../test/support/needs.ts';
import prepareScratch, { scratchFolder } from '../test/support/scratch.ts';
import { tour } from './screenshots/tour.ts';

/** Help keeps room for a picture of these proportions. */
const VIEWPORT = { width: 1280, height: 800 };
/** For fades, and for the canvas, which no locator can wait for. */
const SETTLE_MS = 2000;

const { values } = parseArgs({ options: { out: { type: 'string', default: 'docs/images' } } });
const removeScratch = prepareScratch();
const browser = await chromium.launch({ executablePath: findProgram('chromium'), args: ['--disable-gpu'] });

async function photograph(language: Language): Promise<void> {
  const folder = `${values.out}/${language}`;
  mkdirSync(folder, { recursive: true });
  const engine = await serve(scratchFolder());
  try {
    const page = await browser.newPage({ viewport: VIEWPORT, locale: language === 'zh' ? 'zh-CN' : 'en-GB' });
    const [cookie, value] = engine.cookie.split('=');
    await page.context().addCookies([{ name: cookie, value, url: engine.origin }]);
    await page.goto(engine.origin);
    for await (const name of tour(page, engine, language)) {
      await page.mouse.move(0, 0);
      await page.waitForTimeout(SETTLE_MS);
      // A temporary folder's name would tell the reader nothing.
      await page
        .getByText(tmpdir())
        .evaluateAll((paths) => paths.map(({ style }) => style.setProperty('opacity', '0')));
      await sharp(await page.screenshot())
        .webp({ quality: 75, smartSubsample: true })
        .toFile(`${folder}/${name}.webp`);
      console.log(`${folder}/${name}.webp`);
    }
  } finally {
    await engine.stop();
  }
}

const results = await Promise.allSettled(LANGUAGES.map(photograph));
await browser.close();
removeScratch();
for (const result of results) if (result.status === 'rejected') throw result.reason;
