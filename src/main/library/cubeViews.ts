import { evenlySpaced } from '../../shared/chunks.ts';
import { range } from '../../shared/vector.ts';
import { bandComponents } from '../learn/bandComponents.ts';
import { type Cube, type Lattice, latticeOver, stripsOf } from '../vision/cube.ts';
import type { Picture } from '../vision/picture.ts';
import { channelsOf, renderCube, stretched } from '../vision/renderCube.ts';

const VIEW_SIDE = 1024;
/** Few enough to decompose at once, and enough for three components. */
const PCA = { bands: 96, side: 128 };

/** `natural` colour, the first three principal `components`, or a band each for red, green and blue. */
export type CubeView = 'natural' | 'components' | number[];

async function componentsOf(cube: Cube, lattice: Lattice): Promise<Float32Array[]> {
  const bands = evenlySpaced(range(cube.wavelengths.length), PCA.bands);
  const { loadings } = await bandComponents(stripsOf(cube, bands, latticeOver(cube, PCA.side)), bands.length, 3);
  return channelsOf(cube, bands, lattice, (strip) => {
    const pixels = strip.length / bands.length;
    const scores = new Float32Array(3 * pixels);
    loadings.values.forEach((loading, at) => {
      const [to, from] = [Math.floor(at / bands.length) * pixels, (at % bands.length) * pixels];
      for (let pixel = 0; pixel < pixels; pixel++) scores[to + pixel] += loading * strip[from + pixel];
    });
    return scores;
  });
}

export async function viewOf(cube: Cube, view: CubeView): Promise<Picture> {
  const lattice = latticeOver(cube, VIEW_SIDE);
  if (view === 'natural') return renderCube(cube, lattice);
  if (view === 'components') return stretched(await componentsOf(cube, lattice), lattice);
  const bands = view.map((band) => Math.min(band, cube.wavelengths.length - 1));
  return stretched(await channelsOf(cube, bands, lattice), lattice);
}
