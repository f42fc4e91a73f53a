import { existsSync, globSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import GithubSlugger from 'github-slugger';
import { expect, test } from 'vitest';
import { shippedFile } from '../src/main/installation.ts';
import { TOPICS, topicAt } from '../src/renderer/help/topics.ts';
import { SCREENS } from '../src/renderer/shell/screens.ts';

const PAGES = globSync(['*.md', 'docs/**/*.md'], { cwd: shippedFile('.') });
const read = (page: string) => readFileSync(shippedFile(page), 'utf8');
const prose = (page: string) => read(page).replace(/^```.*?^```/gms, '');

function isBroken(from: string, link: string) {
  const [file, heading] = decodeURI(link).split('#');
  const target = file ? join(dirname(from), file) : from;
  if (!existsSync(shippedFile(target))) return true;
  if (!heading) return false;
  const slugger = new GithubSlugger();
  return ![...prose(target).matchAll(/^#+ (.*)/gm)].some(([, title]) => slugger.slug(title) === heading);
}

test('every screen has its section of the guides, in both languages', () => {
  for (const { path } of SCREENS) expect(topicAt(`${path}/12`)).toBe(path);
  const links = Object.values(TOPICS).flatMap(({ en, zh }) => [en, zh]);
  expect(links.filter((link) => isBroken('docs/README.md', link))).toEqual([]);
});

test('every link and picture in the docs exists', () => {
  const links = PAGES.flatMap((page) =>
    [...prose(page).matchAll(/\]\((?!https?:)([^)\s]+)\)/g)].map(([, link]) => [page, link]),
  );
  expect(links.length).toBeGreaterThan(100);
  expect(links.filter(([page, link]) => isBroken(page, link))).toEqual([]);
});

test('both languages have the same guides, with the same sections and pictures', () => {
  const guidesIn = (folder: string) =>
    PAGES.filter((page) => basename(dirname(page)) === folder && basename(page) !== 'README.md')
      .toSorted()
      .map((page) => [basename(page), prose(page).match(/^#+ |[\w-]+\.webp/gm)]);
  expect(guidesIn('guides').length).toBeGreaterThan(0);
  expect(guidesIn('zh')).toEqual(guidesIn('guides'));
});

test('the English docs keep to 25,000 words', () => {
  const words = PAGES.filter((page) => !/zh|CHANGELOG/.test(page)).flatMap((page) => read(page).match(/\S+/g));
  expect(words.length).toBeLessThanOrEqual(25_000);
});
