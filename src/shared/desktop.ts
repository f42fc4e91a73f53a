export type PathKind = 'folder' | 'file';

/** What the preload adds to the page as `window.desktop`. Every screen also works without it. */
export interface Desktop {
  choosePath(kind: PathKind, startAt: string): Promise<string | undefined>;
  pathOf(file: File): string;
}

export const CHOOSE_PATH_CHANNEL = 'choose-path';
