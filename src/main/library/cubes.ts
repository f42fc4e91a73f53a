import { z } from 'zod';
import { idSchema } from '../../shared/schemas.ts';
import { getCapture } from '../store/captures.ts';
import { storedCubeFiles } from '../store/cubes.ts';
import { loadCube } from '../store/load.ts';
import { type Cube, spreadBands } from '../vision/cube.ts';
import { media, query } from '../workspace/operation.ts';
import type { Workspace } from '../workspace/workspace.ts';

const place = z.int().nonnegative();
const ofCapture = z.object({ id: idSchema });

const cubeOf = (workspace: Workspace, id: number): Promise<Cube> => loadCube(workspace, getCapture(workspace, id).hash);

export const cubeOperations = {
  'cubes.describe': query('staff', ofCapture, async ({ workspace }, { id }) => {
    const { read, ...facts } = await cubeOf(workspace, id);
    return { ...facts, falseBands: spreadBands(facts) };
  }),

  /** The value of each band at a pixel; at the nearest, if that lies outside. */
  'cubes.spectrum': query('staff', ofCapture.extend({ x: place, y: place }), async ({ workspace }, { id, x, y }) => {
    const { read, wavelengths, width, height } = await cubeOf(workspace, id);
    const pixel = { x: Math.min(x, width - 1), y: Math.min(y, height - 1), width: 1, height: 1, step: 1 };
    return { x: pixel.x, y: pixel.y, values: [...read([...wavelengths.keys()], pixel)] };
  }),

  'cubes.view': media(
    'staff',
    ofCapture.extend({ view: z.union([z.enum(['natural', 'components']), z.array(place).length(3)]) }),
    async ({ workspace }, { id, view }) => {
      const [{ viewOf }, { encodePicture }] = await Promise.all([
        import('./cubeViews.ts'),
        import('../vision/encode.ts'),
      ]);
      const files = storedCubeFiles(workspace, getCapture(workspace, id).hash);
      return { type: 'image/png', body: await encodePicture(await viewOf(files, view), 'png') };
    },
  ),
};
