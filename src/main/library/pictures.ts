import { z } from 'zod';
import { Cache } from '../store/cache.ts';
import { loadPicture } from '../store/load.ts';
import { type EngineContext, media } from '../workspace/operation.ts';
import type { Workspace } from '../workspace/workspace.ts';

const hashSchema = z.string().regex(/^[0-9a-f]{64}$/);

/** Pictures up to this side are kept on disk. */
const LARGEST_THUMBNAIL = 640;

async function render(workspace: Workspace, hash: string, maxSide?: number): Promise<Buffer> {
  const { encodePicture } = await import('../vision/encode.ts');
  return encodePicture(await loadPicture(workspace, hash, maxSide), 'jpeg');
}

const openThumbnails = ({ workspace }: EngineContext): Cache => new Cache(workspace, 'thumbnails');

export const pictureOperations = {
  /** Through our one decoder, so that the window shows the pixels that training sees, the same way up. */
  'pictures.get': media(
    'staff',
    z.object({ hash: hashSchema, maxSide: z.number().int().min(16).optional() }),
    async (context, { hash, maxSide = Infinity }) => {
      const make = (): Promise<Buffer> => render(context.workspace, hash, maxSide);
      const body = await (maxSide > LARGEST_THUMBNAIL
        ? make()
        : context.service(openThumbnails).getOrMake(`${hash}-${maxSide}`, make));
      return { type: 'image/jpeg', body, immutable: true };
    },
  ),
};
