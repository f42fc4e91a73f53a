import { atom } from 'nanostores';

/** Which is open. It belongs to no screen, since an import takes the place of the first screen while it runs. */
export const packageDialog = atom<{ kind: 'export' | 'import' | 'bundle'; path?: string } | undefined>();

/** Opens a dropped project package's own dialog, and passes anything else on. */
export const unlessPackage =
  (onPaths: (paths: string[]) => void) =>
  (paths: string[]): void =>
    paths.length === 1 && /\.leaflab$/i.test(paths[0])
      ? packageDialog.set({ kind: 'import', path: paths[0] })
      : onPaths(paths);
