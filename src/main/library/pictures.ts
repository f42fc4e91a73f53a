import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { durableWrite } from '../workspace/durableWrite.ts';
import { media } from '../workspace/operation.ts';
import { readOriginal } from '../workspace/originals.ts';
import type { Workspace } from '../workspace/workspace.ts';

const hashSchema = z.string().regex(/^[0-9a-f]{64}$/);

/** Pictures up to this side are kept on disk. */
const LARGEST_THUMBNAIL = 640;

async function render(workspace: Workspace, hash: string, maxSide?: number): Promise<Buffer> {
  const { decodePicture } = await import('../vision/decode.ts');
  const { encodePicture } = await import('../vision/encode.ts');
  return encodePicture(await decodePicture(await readOriginal(workspace, hash), { maxSide }), 'jpeg');
}

function thumbnail(workspace: Workspace, hash: string, side: number): Promise<Buffer> {
  const path = join(workspace.folder, 'cache', 'thumbnails', hash.slice(0, 2), `${hash}-${side}.jpg`);
  return readFile(path).catch(async () => {
    const bytes = await render(workspace, hash, side);
    // Nobody waits for the cache, and a full disk must not hide the picture.
    durableWrite(path, bytes).catch(() => {});
    return bytes;
  });
}

export const pictureOperations = {
  /** Through our one decoder, so that the window shows the pixels that training sees, the same way up. */
  'pictures.get': media(
    z.object({ hash: hashSchema, maxSide: z.number().int().min(16).optional() }),
    async ({ workspace }, { hash, maxSide = Infinity }) => {
      const body = await (maxSide <= LARGEST_THUMBNAIL ? thumbnail : render)(workspace, hash, maxSide);
      return { type: 'image/jpeg', body, immutable: true };
    },
  ),
};
