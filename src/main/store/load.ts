import { isHeader } from '../cubes/names.ts';
import { PICTURE_MEGABYTES, readLimited } from '../readLimited.ts';
import type { Cube } from '../vision/cube.ts';
import type { Picture } from '../vision/picture.ts';
import { type Folder, readOriginal } from '../workspace/originals.ts';
import { storedCubeFiles } from './cubes.ts';

// The decoders load at first use, so a process that meets no pixels starts without libvips.

let decoder: Promise<typeof import('../vision/decode.ts')> | undefined;

/** Kept, because asking for a module again looks for its file again. */
function decoding(): NonNullable<typeof decoder> {
  decoder ??= import('../vision/decode.ts');
  return decoder;
}

/** A stored picture; of a cube, its rendering. `maxSide` shrinks a larger one as it is read. */
export async function loadPicture(workspace: Folder, hash: string, maxSide?: number): Promise<Picture> {
  const { decodePicture } = await decoding();
  return decodePicture(await readOriginal(workspace, hash), { maxSide });
}

/** The cube of the capture with this hash. */
export async function loadCube(workspace: Folder, hash: string): Promise<Cube> {
  const { openCube } = await import('../cubes/open.ts');
  return openCube(storedCubeFiles(workspace, hash));
}

/** What a model reads of a capture: its cube if `asCube`, and otherwise its picture. */
export function loadCapture(workspace: Folder, hash: string, asCube: boolean): Promise<Picture | Cube> {
  return asCube ? loadCube(workspace, hash) : loadPicture(workspace, hash);
}

/** A picture's file, or an ENVI header with the data and references beside it. */
export async function loadFile(path: string): Promise<Picture | Cube> {
  if (!isHeader(path)) return (await decoding()).decodePicture(await readLimited(path, PICTURE_MEGABYTES));
  const [{ openCube }, { findCubeFiles }] = await Promise.all([import('../cubes/open.ts'), import('../cubes/find.ts')]);
  return openCube(await findCubeFiles(path));
}
