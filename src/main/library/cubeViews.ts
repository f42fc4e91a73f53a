import { evenlySpaced } from '../../shared/chunks.ts';
import { range } from '../../shared/vector.ts';
import { cubeComponents } from '../cubes/components.ts';
import { type CubeFiles, openCube } from '../cubes/open.ts';
import type { Matrix } from '../learn/matrix.ts';
import { type Cube, type Lattice, latticeOver } from '../vision/cube.ts';
import type { Picture } from '../vision/picture.ts';
import { channelsOf, renderCube, stretched } from '../vision/renderCube.ts';

const VIEW_SIDE = 1024;
/** Enough for three components. */
const PCA_BANDS = 96;

/** `natural` colour, the first three principal `components`, or a band each for red, green and blue. */
export type CubeView = 'natural' | 'components' | number[];

/** Three components' scores of a strip of the bands. A cube of one colour has fewer, and the others stay 0. */
function scoresOf(strip: Float32Array, loadings: Matrix): Float32Array {
  const pixels = strip.length / loadings.columns;
  const scores = new Float32Array(3 * pixels);
  for (let band = 0; band < loadings.columns; band++) {
    const [first, second, third] = [0, 1, 2].map((axis) => loadings.values[axis * loadings.columns + band] ?? 0);
    for (let pixel = 0; pixel < pixels; pixel++) {
      const value = strip[band * pixels + pixel];
      scores[pixel] += first * value;
      scores[pixels + pixel] += second * value;
      scores[2 * pixels + pixel] += third * value;
    }
  }
  return scores;
}

/** From every pixel that is shown, so that a speck of foreign matter has its say. */
async function componentsOf(files: CubeFiles, cube: Cube, lattice: Lattice): Promise<Float32Array[]> {
  const bands = evenlySpaced(range(cube.wavelengths.length), PCA_BANDS);
  const { loadings } = await cubeComponents(files, bands, lattice, 3);
  return channelsOf(cube, bands, lattice, (strip) => scoresOf(strip, loadings));
}

export async function viewOf(files: CubeFiles, view: CubeView): Promise<Picture> {
  const cube = await openCube(files);
  const lattice = latticeOver(cube, VIEW_SIDE);
  if (view === 'natural') return renderCube(cube, lattice);
  if (view === 'components') return stretched(await componentsOf(files, cube, lattice), lattice);
  const bands = view.map((band) => Math.min(band, cube.wavelengths.length - 1));
  return stretched(await channelsOf(cube, bands, lattice), lattice);
}
