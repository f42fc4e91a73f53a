import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { Random } from '../src/main/learn/random.ts';
import type { Size } from '../src/shared/geometry/outline.ts';
import { range } from '../src/shared/vector.ts';

/** In nanometres: where a simulated tea absorbs unevenly, in a pattern that is coarser for each lower grade. */
export const PLANTED = [700, 820, 940];
const ABSORPTION_WIDTH = 14;
const NOISE_VALUES = 65_521;

export interface Sensor extends Size {
  bands: number;
}

const wavelengthsOf = ({ bands }: Sensor): number[] => range(bands).map((band) => 400 + (600 * band) / (bands - 1));

/** Writes a simulated 12-bit line camera's view, as BIL. `lineAt` fills a line's reflectance, [bands, width]. */
async function scan(
  path: string,
  sensor: Sensor,
  seed: number,
  lineAt: (y: number, line: Float32Array) => void,
): Promise<void> {
  const { width, height, bands } = sensor;
  const random = new Random(seed);
  const noise = Float32Array.from({ length: NOISE_VALUES }, () => 8 * (random.next() - 0.5));
  const line = new Float32Array(bands * width);
  const dark = line.map((_, at) => 100 + (at % 7));
  // The lamp is weak at both ends of the spectrum and at the edges of the line.
  const arch = (share: number): number => 0.6 + 0.4 * Math.sin(Math.PI * share);
  const lamp = line.map((_, at) => 3600 * arch(at / line.length) * arch((at % width) / width));
  function* lines(): Generator<Uint8Array> {
    for (let y = 0; y < height; y++) {
      lineAt(y, line);
      const [counts, shift] = [new Uint16Array(line.length), random.below(NOISE_VALUES)];
      for (let at = 0; at < line.length; at++)
        counts[at] = dark[at] + lamp[at] * line[at] + noise[(at + shift) % NOISE_VALUES];
      yield new Uint8Array(counts.buffer);
    }
  }
  const fields = { samples: width, lines: height, bands, 'data type': 12, interleave: 'bil', 'byte order': 0 };
  const wavelengths = wavelengthsOf(sensor).map((wavelength) => wavelength.toFixed(2));
  const header = Object.entries({ description: '{Simulated}', ...fields, wavelength: `{${wavelengths}}` });
  await mkdir(dirname(path), { recursive: true });
  await writeFile(`${path}.hdr`, ['ENVI', ...header.map((field) => field.join(' = ')), ''].join('\n'));
  await writeFile(`${path}.raw`, lines());
}

export async function simulateReferences(folder: string, sensor: Sensor): Promise<void> {
  await scan(join(folder, 'WHITEREF'), { ...sensor, height: 12 }, 1, (_, line) => line.fill(1));
  await scan(join(folder, 'DARKREF'), { ...sensor, height: 5 }, 2, (_, line) => line.fill(0));
}

/** A dish of tea whose grade, from 0, shows only at the planted wavelengths. `path` has no extension. */
export function simulateCube(path: string, sensor: Sensor, grade: number, seed: number): Promise<void> {
  const random = new Random(seed);
  const wavelengths = wavelengthsOf(sensor);
  const brightness = random.between(0.95, 1.05);
  const patterns = PLANTED.map((centre) => {
    const [turn, phase, pace] = [random.between(0.4, 0.6), random.next() * 7, random.between(1.5, 1.6) * 0.75 ** grade];
    const depths = wavelengths.map(
      (wavelength) => 0.06 * Math.exp(-(((wavelength - centre) / ABSORPTION_WIDTH) ** 2) / 2),
    );
    return {
      depths,
      at: (x: number, y: number) => 1 + Math.sin(phase + pace * (x * Math.cos(turn) + y * Math.sin(turn))),
    };
  });
  const columns = range(sensor.width);
  return scan(path, sensor, seed, (y, line) => {
    const shades = columns.map(() => brightness * random.between(0.95, 1.05));
    const [first, second, third] = patterns.map(({ at }) => columns.map((x) => at(x, y)));
    wavelengths.forEach((wavelength, band) => {
      const base = 0.05 + (0.45 * (wavelength - 400)) / 600;
      const [a, b, c] = patterns.map(({ depths }) => depths[band]);
      for (const x of columns)
        line[band * sensor.width + x] = base * shades[x] - a * first[x] - b * second[x] - c * third[x];
    });
  });
}

/** A folder for each grade, one pair of references, and labels.csv with two cubes in each lot. */
export async function simulateGrades(folder: string, sensor: Sensor, grades: number, count: number): Promise<void> {
  await simulateReferences(folder, sensor);
  const rows = ['file,class,lot'];
  for (const cube of range(count)) {
    const lot = cube >> 1;
    const name = `grade-${(lot % grades) + 1}`;
    await simulateCube(join(folder, name, `dish-${cube}`), sensor, (3 * (lot % grades)) / grades, 10 + cube);
    rows.push(`${name}/dish-${cube}.hdr,${name},L${lot}`);
  }
  await writeFile(join(folder, 'labels.csv'), rows.join('\n'));
}
