import { existsSync, mkdirSync, readdirSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { FieldError } from '../../shared/errors.ts';

/** Where Linux and macOS mount sticks and shares. On Windows a missing drive has no folders at all. */
const MOUNTS = /^(\/mnt|\/media|\/run\/media|\/Volumes)(?=\/|$)/;

/**
 * The folder that a backup or a delivery goes to may be new, but never the folders above it: if they are missing, a
 * stick is not plugged in or a share not mounted, and the files would land on the local disk.
 */
export function assertDestination(folder: string, field = 'destination'): void {
  const path = resolve(folder);
  const nearest = existsSync(path) ? path : dirname(path);
  if (!existsSync(nearest) || awaitsMount(nearest)) {
    throw new FieldError(
      field,
      `The folder ${path} is not there. Plug in the stick or mount the share, or check the path.`,
      `找不到文件夹 ${path}。请插入 U 盘或挂载共享文件夹，或检查路径。`,
    );
  }
}

export function makeDestination(folder: string, field?: string): void {
  assertDestination(folder, field);
  if (!existsSync(folder)) mkdirSync(folder, { recursive: true });
}

/** Whether a folder is the local disk's place for mounts, and holds nothing but other mounts and places for them. */
function awaitsMount(folder: string): boolean {
  const [root] = folder.match(MOUNTS) ?? [];
  if (!root) return false;
  // A disk is sometimes mounted on /mnt itself.
  const local = statSync(root === '/mnt' ? '/' : root).dev;
  const isLocal = (path: string): boolean => statSync(path, { throwIfNoEntry: false })?.dev === local;
  const holdsFiles = (path: string): boolean =>
    readdirSync(path, { withFileTypes: true }).some((entry) => {
      const inner = resolve(path, entry.name);
      return isLocal(inner) && (!entry.isDirectory() || holdsFiles(inner));
    });
  return isLocal(folder) && (folder === root || !holdsFiles(folder));
}
