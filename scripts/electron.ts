import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/** The Electron binary, if it has been downloaded. Importing `electron` to ask would start the download. */
export function electronBinary(): string | undefined {
  const record = 'node_modules/electron/path.txt';
  const binary = existsSync(record) && join('node_modules/electron/dist', readFileSync(record, 'utf8'));
  return binary && existsSync(binary) ? binary : undefined;
}

export function hasDisplay(): boolean {
  return process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);
}
