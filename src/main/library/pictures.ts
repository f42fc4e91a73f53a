import { z } from 'zod';
import { media } from '../workspace/operation.ts';
import { readOriginal } from '../workspace/originals.ts';

export const hashSchema = z.string().regex(/^[0-9a-f]{64}$/);

export const pictureOperations = {
  /** Through our one decoder, so that the window shows the pixels that training sees, the same way up. */
  'pictures.get': media(
    z.object({ hash: hashSchema, maxSide: z.number().int().min(16).optional() }),
    async ({ workspace }, { hash, maxSide }) => {
      const { decodePicture } = await import('../vision/decode.ts');
      const { encodePicture } = await import('../vision/encode.ts');
      const picture = await decodePicture(await readOriginal(workspace, hash), { maxSide });
      return { type: 'image/jpeg', body: await encodePicture(picture, 'jpeg'), immutable: true };
    },
  ),
};
