// Whether some pieces, taken together, are like those that a model was trained on.
import type { PictureDoubt } from '../../shared/inspection/result.ts';
import { upperMedian } from '../../shared/percentiles.ts';
import { text } from '../../shared/text.ts';
import { mean } from '../../shared/vector.ts';
import type { Manifest, Traits } from './manifest.ts';

/** What new lots differ by even where the training pieces were all alike: in levels of 255, and as a factor of area. */
const [COLOUR_ROOM, AREA_ROOM] = [12, 1.3];

export const OTHER_SIZE: PictureDoubt = {
  cause: 'scale',
  words: text(
    'The pieces are far larger or smaller than in the training pictures. Photograph from the same distance, or give the picture its scale.',
    '物料的大小与训练图片差异过大。请保持相同的拍摄距离，或为图片设定比例尺。',
  ),
};

export const OTHER_MATERIAL: PictureDoubt = {
  cause: 'material',
  words: text(
    'The picture does not show the material that the model was trained on. Check the sample, the light and the project.',
    '图片中不是模型训练时的物料。请检查样品、光源和所选项目。',
  ),
};

/** The pieces may all be of one class, so their mean is allowed `far` deviations; a lone piece, `lone`. */
const deviations = (far: number, lone: number, pieces: number): number => far + (lone - far) / Math.sqrt(pieces);

/** A model of outlines sees no colour, and an old one has no novelty. */
export function isOtherColour({ data: { profile } }: Manifest, traits: Traits[]): boolean {
  return (['red', 'green', 'blue'] as const).some((name) => {
    const gap = Math.abs(mean(traits.map((piece) => piece[name])) - profile[name].mean);
    return gap > COLOUR_ROOM + deviations(3, 4, traits.length) * profile[name].deviation;
  });
}

/** Areas are taken to be log-normal. */
export function isOtherSize({ data: { profile } }: Pick<Manifest, 'data'>, traits: Pick<Traits, 'area'>[]): boolean {
  const deviation = Math.sqrt(Math.log1p((profile.area.deviation / profile.area.mean) ** 2));
  const gap = Math.abs(Math.log(mean(traits.map(({ area }) => area)) / profile.area.mean));
  return gap > Math.log(AREA_ROOM) + deviations(2, 5, traits.length) * deviation;
}

/** Where more than this share of the pieces is unknown, they are no foreign matter but another material or scale. */
export const MOST_UNKNOWN = 0.75;

/** For a model that calls pieces unknown, from some of many pieces and the share of those that it does. */
export function mismatchAmong(manifest: Manifest, traits: Traits[], unknown: number): PictureDoubt | undefined {
  // The median piece, so that one large stone does not speak for the rest.
  const area = upperMedian(traits.map((piece) => piece.area));
  const isOtherScale = [traits, traits.map(() => ({ area }))].every((areas) => isOtherSize(manifest, areas));
  if (unknown <= MOST_UNKNOWN) return isOtherScale ? OTHER_SIZE : undefined;
  return isOtherScale && !isOtherColour(manifest, traits) ? OTHER_SIZE : OTHER_MATERIAL;
}
