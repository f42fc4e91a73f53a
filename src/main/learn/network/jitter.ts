import type { Random } from '../random.ts';
import { AS_TAKEN, type Linear, moved, type Pose, type Raster, refitted, stretch, turn } from './poses.ts';

/** The share of poses that move whole pixels only, so that the network also meets texture that nothing has blurred. */
const SHARP_SHARE = 0.3;

/** A factor within about `reach` of 1, as likely to shrink as to grow. */
const near1 = (random: Random, reach: number): number => Math.exp(random.between(-reach, reach));

/** Under a slightly different lamp. Hue is barely touched: it is often the class. */
function lit(random: Random): Pose {
  const light = near1(random, 0.15);
  const gain = (): number => light * near1(random, 0.03);
  return { ...AS_TAKEN, gains: [gain(), gain(), gain()] };
}

const mirror = (random: Random): Linear => stretch(random.below(2) ? 1 : -1, 1);

/** One of a square's eight symmetries. */
const flippedAndLit = (random: Random): Pose =>
  moved(lit(random), mirror(random), turn((random.below(4) * Math.PI) / 2));

/** By whole pixels, up to `reach` of each side. */
function shifted(pose: Pose, { width, height }: Raster, random: Random, reach = 0.03): Pose {
  const [x, y] = [width, height].map(
    (side, axis) => pose.shift[axis] + Math.round(random.between(-reach, reach) * side),
  );
  return { ...pose, shift: [x, y] };
}

/** For a round piece on black: lying at any angle, and kept whole, as one spot anywhere on it may decide its class. */
export function roundPose(picture: Raster, random: Random): Pose {
  const pose = flippedAndLit(random);
  if (random.next() < SHARP_SHARE) return shifted(pose, picture, random);
  const turned = moved(pose, stretch(near1(random, 0.1), 1), turn(random.between(0, Math.PI / 2)));
  return shifted(moved(refitted(turned, picture), stretch(near1(random, 0.1))), picture, random);
}

/** For a long piece on black, which its crop has turned level: either end first, either side up, and a little askew. */
export function levelPose(picture: Raster, random: Random): Pose {
  const pose = moved(lit(random), mirror(random), turn(random.below(2) * Math.PI));
  if (random.next() < SHARP_SHARE) return shifted(pose, picture, random);
  const askew = moved(pose, stretch(near1(random, 0.1), 1), turn(random.between(-0.15, 0.15)));
  return shifted(moved(askew, stretch(near1(random, 0.1))), picture, random);
}

/** For a picture that fills its frame: some part of it, a little askew. */
export function scenePose(picture: Raster, random: Random): Pose {
  const pose = flippedAndLit(random);
  if (random.next() < SHARP_SHARE) return shifted(pose, picture, random);
  const zoom = random.between(1, 1.5);
  const enlarged = stretch(zoom * near1(random, 0.1), zoom * near1(random, 0.1));
  return shifted(moved(pose, enlarged, turn(random.between(-0.2, 0.2))), picture, random, (zoom - 1) / 2);
}
