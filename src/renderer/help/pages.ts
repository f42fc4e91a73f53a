import type { Language } from '../../shared/text.ts';

const base = '../../../docs/';
const PAGES = import.meta.glob<string>('../../../docs/**/*.md', { query: '?raw', import: 'default', eager: true });
const PICTURES = import.meta.glob<string>('../../../docs/**/*.webp', { query: '?url', import: 'default', eager: true });

/** A place in the manual. */
export interface ManualPlace {
  /** Within docs/. */
  file: string;
  heading?: string;
}

const GUIDES = ['technician', 'taster', 'engineer', 'installing'];

/** The guides, and then the contents of the whole manual. */
export function mainPages(language: Language): string[] {
  return language === 'zh'
    ? [...GUIDES, 'README'].map((name) => `zh/${name}.md`)
    : [...GUIDES.map((name) => `guides/${name}.md`), 'README.md'];
}

/** Where a link in the page `from` leads, unless that is outside docs/. */
export function follow(link: string, from = ''): ManualPlace | undefined {
  const root = 'file:///docs/';
  const { href } = new URL(link, root + from);
  const [file, heading] = decodeURI(href.slice(root.length)).split('#');
  return href.startsWith(root) ? { file, heading } : undefined;
}

export const markdownOf = (file: string): string => PAGES[base + file];
export const pictureOf = (file: string): string => PICTURES[base + file];
export const titleOf = (file: string): string => markdownOf(file).split('\n', 1)[0].replace('# ', '');
