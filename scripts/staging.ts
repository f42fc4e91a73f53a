import { cpSync, existsSync, readFileSync, rmSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { checkImports, missingImports } from './libraryImports.ts';

interface Target {
  platform: string;
  arch: string;
  /** The folder in which npm installed the packages for that system. */
  installed: string;
}

/** Binaries for other machines, unused fonts, and sources that only a compiler wants. They are most of the packages' weight. */
const notShipped = ({ platform, arch }: Target): RegExp[] => [
  new RegExp(`onnxruntime-node/bin/[^/]+/(?!${platform}(/${arch}|$))`),
  /NotoSansHans-(?!Regular|Bold)/,
  /pdfmake\/(build|src)$/,
  /better-sqlite3\/(deps|src)$/,
  new RegExp(`/prebuilds/(?!${platform}-[^/]*${arch})`),
];

const HERE: Target = { platform: process.platform, arch: process.arch, installed: '.' };

/** Lays the built engine out in `folder` as an installer ships it: plain files, because stock Node reads no asar. */
export function stageEngine(folder: string, target = HERE): void {
  rmSync(folder, { recursive: true, force: true });
  const { files } = JSON.parse(readFileSync('package.json', 'utf8'));
  for (const path of ['package.json', 'LICENSE', ...files]) cpSync(path, join(folder, path), { recursive: true });

  const packages: Record<string, { dev?: boolean }> = JSON.parse(readFileSync('package-lock.json', 'utf8')).packages;
  const patterns = notShipped(target);
  const filter = (path: string): boolean =>
    !patterns.some((pattern) => pattern.test(relative(target.installed, path).replaceAll(sep, '/')));
  for (const [path, { dev }] of Object.entries(packages)) {
    const source = join(target.installed, path);
    if (path && !dev && existsSync(source)) cpSync(source, join(folder, path), { recursive: true, filter });
  }
}

/**
 * Puts the Visual C++ runtime, which a fresh Windows lacks, beside each staged binary that needs it. Fails if any
 * would still not load.
 * @param visualCpp A folder that holds the runtime's libraries.
 */
export function stageWindowsLibraries(folder: string, visualCpp: string): void {
  const wanted = missingImports(folder).filter(({ library }) => /^(msvcp|vcruntime)140/.test(library));
  for (const { binary, library } of wanted) cpSync(join(visualCpp, library), join(dirname(binary), library));
  // They import each other.
  if (wanted.length > 0) stageWindowsLibraries(folder, visualCpp);
  else checkImports(folder);
}
