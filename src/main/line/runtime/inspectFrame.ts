import { boxWithin, type Outline } from '../../../shared/geometry/outline.ts';
import type { Manifest, Traits } from '../../bundle/manifest.ts';
import type { Verdict } from '../../bundle/open.ts';
import { backdropOf, traitsOf } from '../../bundle/traits.ts';
import { outlineOf } from '../../vision/outlines.ts';
import { cutBox, type Picture } from '../../vision/picture.ts';
import { grownBox, regionOfRuns } from '../../vision/region.ts';

/** A piece that the model was unsure of, cut out with a little of what lay around it. */
export interface DoubtfulPiece {
  picture: Picture;
  outline: Outline;
  class: string;
  confidence: number;
}

/** A closer look at one frame, taken now and then, after its shots have gone out. */
export interface FrameInspection {
  traits: Traits[];
  backdrop: number[] | null;
  doubt?: DoubtfulPiece;
}

const SURVEYED_PIECES = 32;
const MARGIN_SHARE = 0.25;

function cutOut(picture: Picture, { region }: Verdict): Pick<DoubtfulPiece, 'picture' | 'outline'> {
  const grown = grownBox(region.box, Math.ceil(MARGIN_SHARE * Math.max(region.box.width, region.box.height)));
  const box = boxWithin(grown, { x: 0, y: 0, width: picture.width, height: picture.height });
  const moved = regionOfRuns(region.runs.map((value, index) => value - (index % 3 === 0 ? box.y : box.x)));
  return { picture: cutBox(picture, box), outline: outlineOf(moved) };
}

export function inspectFrame(
  manifest: Manifest,
  picture: Picture,
  verdicts: Verdict[],
  { doubtBelow }: { doubtBelow: number },
): FrameInspection {
  const regions = verdicts.map(({ region }) => region);
  const step = Math.ceil(regions.length / SURVEYED_PIECES);
  const [least] = verdicts
    .filter(({ confidence }) => confidence < doubtBelow)
    .sort((a, b) => a.confidence - b.confidence);
  return {
    traits: verdicts
      .filter((_, index) => index % step === 0)
      .map(({ region, scale }) => traitsOf(picture, region, scale)),
    backdrop: backdropOf(picture, regions),
    doubt: least && {
      ...cutOut(picture, least),
      class: manifest.classes[least.classIndex].name,
      confidence: least.confidence,
    },
  };
}
