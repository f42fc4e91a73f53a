import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** One root for a whole run, which its workers inherit and its first process removes. */
export default function prepareScratch() {
  const root = mkdtempSync(join(tmpdir(), 'leaflab-test-'));
  process.env.LEAFLAB_SCRATCH = root;
  // Keeps preferences, secrets and logs out of the real user's folders.
  for (const kind of ['CONFIG', 'DATA', 'STATE']) process.env[`XDG_${kind}_HOME`] = join(root, kind);
  process.env.APPDATA = join(root, 'CONFIG');
  process.env.LEAFLAB_KEY_STORE = 'off';
  process.env.LEAFLAB_BACKBONES = join(root, 'backbones');
  return () => rmSync(root, { recursive: true, force: true });
}

export function scratchFolder() {
  return mkdtempSync(join(process.env.LEAFLAB_SCRATCH ?? tmpdir(), 'scratch-'));
}
