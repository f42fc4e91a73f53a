import { text } from '../../../shared/text.ts';
import { decodePicture } from '../../vision/decode.ts';
import { resizePicture } from '../../vision/encode.ts';
import type { JobContext } from '../../workspace/operation.ts';
import { readOriginal } from '../../workspace/originals.ts';
import { Cache } from '../cache.ts';
import { groupAlike, SKETCH_SIDE } from './sketches.ts';

async function sketchOf(bytes: Uint8Array): Promise<Uint8Array> {
  const picture = await decodePicture(bytes, { maxSide: 4 * SKETCH_SIDE });
  const { data } = await resizePicture(picture, { width: SKETCH_SIDE, height: SKETCH_SIDE });
  return Uint8Array.from(
    { length: data.length / 3 },
    (_, at) => (data[3 * at] + data[3 * at + 1] + data[3 * at + 2]) / 3,
  );
}

export async function findDuplicates(
  { workspace, signal, report }: JobContext,
  projectId: number,
): Promise<number[][]> {
  const captures = workspace.all<{ id: number; hash: string }>(
    'SELECT id, hash FROM captures WHERE project_id = ? AND deleted_at IS NULL ORDER BY id',
    projectId,
  );
  const cache = new Cache(workspace.folder, 'sketches');
  try {
    const sketches: Uint8Array[] = [];
    for (const { hash } of captures) {
      signal.throwIfAborted();
      report({ stage: text('Comparing pictures', '正在比对图片'), done: sketches.length, total: captures.length });
      const kept = cache.get(hash);
      const sketch = kept ?? (await sketchOf(await readOriginal(workspace, hash)));
      if (!kept) cache.set(hash, sketch);
      sketches.push(sketch);
    }
    return groupAlike(sketches).map((group) => group.map((at) => captures[at].id));
  } finally {
    cache.close();
  }
}
