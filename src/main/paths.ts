// Windows names one file by D:\Lab and d:\lab, so paths are compared here and never with ===.
import { isAbsolute, relative, sep } from 'node:path';

/** Equal for every spelling of one path. */
export const pathKey = (path: string): string => (process.platform === 'win32' ? path.toLowerCase() : path);

export const samePath = (one: string, other: string): boolean => pathKey(one) === pathKey(other);

/** Whether a path is the folder or lies under it. `relative` ignores case on Windows. */
export function isWithin(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
}
