import { z } from 'zod';
import { Cache } from '../labeling/cache.ts';
import { type EngineContext, media } from '../workspace/operation.ts';
import { readOriginal } from '../workspace/originals.ts';
import type { Workspace } from '../workspace/workspace.ts';

const hashSchema = z.string().regex(/^[0-9a-f]{64}$/);

/** Pictures up to this side are kept on disk. */
const LARGEST_THUMBNAIL = 640;

async function render(workspace: Workspace, hash: string, maxSide?: number): Promise<Buffer> {
  const { jpegOf } = await import('../vision/decode.ts');
  return jpegOf(await readOriginal(workspace, hash), maxSide);
}

const openThumbnails = ({ workspace }: EngineContext): Cache => new Cache(workspace.folder, 'thumbnails');

async function thumbnail(context: EngineContext, hash: string, side: number): Promise<Buffer> {
  const key = `${hash}-${side}`;
  const kept = attempt(() => context.resident(openThumbnails).get(key));
  if (kept) return kept;
  const bytes = await render(context.workspace, hash, side);
  attempt(() => context.resident(openThumbnails).set(key, bytes));
  return bytes;
}

/** A full disk must not hide the picture. */
function attempt<Result>(useCache: () => Result): Result | undefined {
  try {
    return useCache();
  } catch {
    return undefined;
  }
}

export const pictureOperations = {
  /** Through our one decoder, so that the window shows the pixels that training sees, the same way up. */
  'pictures.get': media(
    z.object({ hash: hashSchema, maxSide: z.number().int().min(16).optional() }),
    async (context, { hash, maxSide = Infinity }) => {
      const body = await (maxSide <= LARGEST_THUMBNAIL
        ? thumbnail(context, hash, maxSide)
        : render(context.workspace, hash, maxSide));
      return { type: 'image/jpeg', body, immutable: true };
    },
  ),
};
