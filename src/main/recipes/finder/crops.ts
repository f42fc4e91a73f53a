import type { Batch } from '../../learn/network/batches.ts';
import type { Random } from '../../learn/random.ts';
import { BACKGROUND, CORE, DETAIL, EDGE, type TrainingScene, UNKNOWN } from './scenes.ts';

const [BATCH, SIDE] = [8, 64];
const HALF = SIDE / 2;
/** The elements of one of the network's maps, for a batch. */
const MAP = SIDE * SIDE * BATCH;
/** Parting pieces is the harder task, and lies with the cores. */
const CORE_WEIGHT = 3;

/** Draws a part of a scene, turned, zoomed and lit anew, into one slot of a batch. */
function drawCrop(scene: TrainingScene, slot: number, { pixels, targets }: Batch, random: Random): void {
  const { data, width, height } = scene;
  const piece = random.next() < 0.6 ? scene.pieces[random.below(scene.pieces.length)] : undefined;
  const near = (start: number, length: number): number =>
    start + length / 2 + DETAIL * HALF * random.between(-0.6, 0.6);
  const centreX = piece ? near(piece.box.x, piece.box.width) : width * random.next();
  const centreY = piece ? near(piece.box.y, piece.box.height) : height * random.next();
  const [angle, step] = [random.between(0, 2 * Math.PI), DETAIL * 2 ** random.between(-0.4, 0.4)];
  const [cos, sin] = [step * Math.cos(angle), step * Math.sin(angle)];
  const flip = (random.below(2) ? 1 : -1) * 2 ** random.between(-0.12, 0.12);
  const brightness = 2 ** random.between(-0.4, 0.3);
  const gains = [0, 1, 2].map(() => brightness * random.between(0.93, 1.07));
  const lift = random.between(-10, 10);
  // Some crops lie across the edge of a shadow.
  const shade = random.next() < 0.2 ? random.between(0.2, 0.6) : 0;
  const [edge, softness, slant] = [random.between(0, SIDE), 2 ** random.between(0, 5), random.between(-0.5, 0.5)];
  const [colours, wanted] = [new Uint8ClampedArray(pixels.data.buffer), targets.data];
  const weights = wanted.length / 2;
  const cores = weights - MAP;
  for (let row = 0; row < SIDE; row++) {
    for (let column = 0; column < SIDE; column++) {
      const [u, v] = [flip * (column - HALF), row - HALF];
      const wantedX = centreX + u * cos - v * sin;
      const wantedY = centreY + u * sin + v * cos;
      const x = Math.max(0, Math.min(width - 1.01, wantedX));
      const y = Math.max(0, Math.min(height - 1.01, wantedY));
      const left = x | 0;
      const top = y | 0;
      const light = 1 - shade * Math.max(0, Math.min(1, (column + slant * v - edge) / softness));
      for (let channel = 0, from = 3 * (top * width + left); channel < 3; channel++, from++) {
        const upper = data[from] + (x - left) * (data[from + 3] - data[from]);
        const lower = data[from + 3 * width] + (x - left) * (data[from + 3 * width + 3] - data[from + 3 * width]);
        const level = upper + (y - top) * (lower - upper);
        colours[((slot * 3 + channel) * SIDE + row) * SIDE + column] = level * light * gains[channel] + lift;
      }
      const nearest = ((y + 0.5) | 0) * width + ((x + 0.5) | 0);
      const target = scene.targets[nearest];
      if (target === UNKNOWN || x !== wantedX || y !== wantedY) continue;
      const at = (((2 * (row & 1) + (column & 1)) * HALF + (row >> 1)) * HALF + (column >> 1)) * BATCH + slot;
      wanted[at + MAP * (scene.kinds?.[nearest] ?? 0)] = Number(target !== BACKGROUND);
      wanted[at + cores] = Math.max(0, target - EDGE) / (CORE - EDGE);
      for (let map = 0; map < cores; map += MAP) wanted[at + weights + map] = 1;
      wanted[at + weights + cores] = scene.kinds && target === BACKGROUND ? 0 : CORE_WEIGHT;
    }
  }
}

/** As many crops from each set of scenes, in the layout that `pixelLoss` reads. */
export function cropBatch(sets: TrainingScene[][], random: Random, kinds = 1): Batch {
  const batch = {
    pixels: { data: new Uint8Array(3 * MAP), dims: [BATCH, 3, SIDE, SIDE] },
    targets: { data: new Float32Array(2 * (kinds + 1) * MAP), dims: [2, 4 * (kinds + 1), HALF, HALF, BATCH] },
  };
  for (let slot = 0; slot < BATCH; slot++) {
    const from = sets[Math.floor((slot * sets.length) / BATCH)];
    drawCrop(from[random.below(from.length)], slot, batch, random);
  }
  return batch;
}
