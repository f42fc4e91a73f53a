import type { Random } from '../random.ts';
import { AS_TAKEN, moved, type Pose, refitted, type Square, stretch, turn } from './poses.ts';

/** The share of poses that move whole pixels only, so that the network also meets texture that nothing has blurred. */
const SHARP_SHARE = 0.3;

/** A factor within about `reach` of 1, as likely to shrink as to grow. */
const near1 = (random: Random, reach: number): number => Math.exp(random.between(-reach, reach));

/** One of a square's eight symmetries, under a slightly different lamp. Hue is barely touched: it is often the class. */
function flippedAndLit(random: Random): Pose {
  const light = near1(random, 0.15);
  const gain = (): number => light * near1(random, 0.03);
  const lit: Pose = { ...AS_TAKEN, gains: [gain(), gain(), gain()] };
  return moved(lit, stretch(random.below(2) ? 1 : -1, 1), turn((random.below(4) * Math.PI) / 2));
}

/** By whole pixels, up to `reach` of the side each way. */
function shifted(pose: Pose, { side }: Square, random: Random, reach = 0.03): Pose {
  const [x, y] = pose.shift.map((shift) => shift + Math.round(random.between(-reach, reach) * side) / side);
  return { ...pose, shift: [x, y] };
}

/** For a piece on black: lying at any angle, and kept whole, as one spot anywhere on it may decide its class. */
export function piecePose(picture: Square, random: Random): Pose {
  const pose = flippedAndLit(random);
  if (random.next() < SHARP_SHARE) return shifted(pose, picture, random);
  const turned = moved(pose, stretch(near1(random, 0.1), 1), turn(random.between(0, Math.PI / 2)));
  return shifted(moved(refitted(turned, picture), stretch(near1(random, 0.1))), picture, random);
}

/** For a picture that fills its frame: some part of it, a little askew. */
export function scenePose(picture: Square, random: Random): Pose {
  const pose = flippedAndLit(random);
  if (random.next() < SHARP_SHARE) return shifted(pose, picture, random);
  const zoom = random.between(1, 1.5);
  const enlarged = stretch(zoom * near1(random, 0.1), zoom * near1(random, 0.1));
  return shifted(moved(pose, enlarged, turn(random.between(-0.2, 0.2))), picture, random, (zoom - 1) / 2);
}
