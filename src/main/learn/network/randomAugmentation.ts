import type { Size } from '../../../shared/geometry/outline.ts';
import type { Tensor } from '../../graph/tensor.ts';
import type { Random } from '../random.ts';
import {
  type Augmentation,
  drawAugmented,
  IDENTITY,
  type Linear,
  moved,
  type Pictures,
  type RgbImage,
  refitted,
  stretch,
  turn,
} from './augmentation.ts';

/** The share of augmentations that move whole pixels only, so that the network also meets texture that nothing has blurred. */
const SHARP_SHARE = 0.3;

/** The share of showings that are of the coarse picture, where there is one. */
const COARSE_SHARE = 0.25;

/** A factor within about `reach` of 1, as likely to shrink as to grow. */
const near1 = (random: Random, reach: number): number => Math.exp(random.between(-reach, reach));

/** Under a lamp that has aged or been replaced. Hue is moved no further than that: it is often the class. */
function lit(random: Random): Augmentation {
  const light = near1(random, 0.2);
  const gain = (): number => light * near1(random, 0.06);
  return { ...IDENTITY, gains: [gain(), gain(), gain()] };
}

const mirror = (random: Random): Linear => stretch(random.below(2) ? 1 : -1, 1);

/** One of a square's eight symmetries. */
const flippedAndLit = (random: Random): Augmentation =>
  moved(lit(random), mirror(random), turn((random.below(4) * Math.PI) / 2));

/** By whole pixels, up to `reach` of each side. */
function shifted(augmentation: Augmentation, { width, height }: RgbImage, random: Random, reach = 0.03): Augmentation {
  const [x, y] = [width, height].map(
    (side, axis) => augmentation.shift[axis] + Math.round(random.between(-reach, reach) * side),
  );
  return { ...augmentation, shift: [x, y] };
}

/** For a round piece on black: lying at any angle, and kept whole, as one spot anywhere on it may decide its class. */
function augmentRound(picture: RgbImage, random: Random): Augmentation {
  const augmentation = flippedAndLit(random);
  if (random.next() < SHARP_SHARE) return shifted(augmentation, picture, random);
  const turned = moved(augmentation, stretch(near1(random, 0.1), 1), turn(random.between(0, Math.PI / 2)));
  return shifted(moved(refitted(turned, picture), stretch(near1(random, 0.1))), picture, random);
}

/** For a long piece on black, which its crop has turned level: either end first, either side up, and a little askew. */
function augmentLong(picture: RgbImage, random: Random): Augmentation {
  const augmentation = moved(lit(random), mirror(random), turn(random.below(2) * Math.PI));
  if (random.next() < SHARP_SHARE) return shifted(augmentation, picture, random);
  const askew = moved(augmentation, stretch(near1(random, 0.1), 1), turn(random.between(-0.15, 0.15)));
  return shifted(moved(askew, stretch(near1(random, 0.1))), picture, random);
}

/** For a picture that fills its frame: some part of it, a little askew. */
function augmentScene(picture: RgbImage, random: Random): Augmentation {
  const augmentation = flippedAndLit(random);
  if (random.next() < SHARP_SHARE) return shifted(augmentation, picture, random);
  const zoom = random.between(1, 1.5);
  const enlarged = stretch(zoom * near1(random, 0.1), zoom * near1(random, 0.1));
  return shifted(moved(augmentation, enlarged, turn(random.between(-0.2, 0.2))), picture, random, (zoom - 1) / 2);
}

/** Draws a sample as it might come another time, at any size. `masked` pictures are of pieces on black. */
export function randomViews(
  { pictureOf, coarseOf }: Omit<Pictures, 'targets'>,
  masked: boolean,
): (sample: number, size: Size, random: Random) => Tensor<Uint8Array> {
  const { width, height } = pictureOf(0);
  const augment = !masked ? augmentScene : width === height ? augmentRound : augmentLong;
  return (sample, size, random) => {
    const picture = coarseOf && random.next() < COARSE_SHARE ? coarseOf(sample) : pictureOf(sample);
    return drawAugmented(picture, augment(picture, random), size);
  };
}
