// The one rule by which a picture gets no answer: in Inspect, on Capture and from `predict`.
import { type Doubt, doubtText } from '../../shared/finding.ts';
import type { Point } from '../../shared/geometry/outline.ts';
import type { PictureDoubt } from '../../shared/inspection/result.ts';
import { upperMedian } from '../../shared/percentiles.ts';
import { text } from '../../shared/text.ts';
import { mean, sum } from '../../shared/vector.ts';
import type { Cube } from '../vision/cube.ts';
import { doubtsOf } from '../vision/doubts.ts';
import { findLoose } from '../vision/findLoose.ts';
import type { Picture } from '../vision/picture.ts';
import { holdsPoint, type Region } from '../vision/region.ts';
import { isOtherColour, isOtherSize, mismatchAmong, OTHER_MATERIAL, OTHER_SIZE } from './likeness.ts';
import type { Manifest } from './manifest.ts';
import { asInTraining, type Bundle, type Verdict } from './open.ts';
import { suitsOtherScale } from './otherScale.ts';
import { FOREIGN } from './scale.ts';
import { backdropOf, traitsOf } from './traits.ts';

/** In levels of 255: what new lots differ by even where the training pictures were all alike. */
const BACKDROP_ROOM = 64;
/** A picture whose pixels are this many times the model's lacks the detail that the model reads. */
const COARSEST = 2.05;
/** Unless it reads windows, a piece this many pixels long still has that detail. */
const DETAILED = 64;
/** Fewer pieces than this that are all unknown may be foreign matter in a thin stream, and no other material. */
const FEWEST_FOR_MATERIAL = 5;
/** Where more than this share of the pieces are clumps or were missed, the rest are no fair sample. */
const MISFOUND = 0.25;

const WORDS = {
  empty: text('Nothing was found in the picture.', '图片中未找到物料。'),
  light: text(
    'The backdrop is unlike that of the training pictures. Use the same backdrop, light and exposure.',
    '背景与训练图片差异过大。请使用相同的背景、光源和曝光。',
  ),
  coarse: text(
    'The picture is far coarser than the training pictures. Photograph from nearer, or at a higher resolution.',
    '图片的分辨率远低于训练图片。请拉近拍摄，或提高分辨率。',
  ),
};

export interface Examination {
  verdicts: Verdict[];
  /** Where the outlines may be wrong. */
  finding: Doubt[];
  /** With any, the picture as a whole has no class and no number. */
  refusals: PictureDoubt[];
}

export interface ExamineOptions {
  mmPerPixel?: number | null;
  /** A point on a ruler or coin, which is no part of the sample. */
  ruler?: Point;
}

function isNovel(verdicts: Verdict[]): boolean {
  return upperMedian(verdicts.map(({ outputs }) => outputs.novelty?.[0] ?? 0)) > FOREIGN;
}

function isOtherBackdrop({ lighting: { background } }: Manifest, picture: Picture, verdicts: Verdict[]): boolean {
  const regions = verdicts.map(({ region }) => region);
  const backdrop = background && backdropOf(picture, regions);
  return backdrop?.some((level, at) => Math.abs(level - (background?.[at] ?? level)) > BACKDROP_ROOM) ?? false;
}

function isCoarse({ mmPerPixel, inputs }: Manifest, verdicts: Verdict[], own?: number | null): boolean {
  if (verdicts[0].scale <= COARSEST * (mmPerPixel ?? 1)) return false;
  const length = upperMedian(verdicts.map(({ measurements }) => measurements.length));
  return Boolean(own) || inputs.some(({ kind }) => kind === 'patches') || length < DETAILED;
}

/** The likeliest cause alone, since other light or another scale also makes the material look strange. */
async function mismatchOf(
  bundle: Bundle,
  picture: Picture,
  verdicts: Verdict[],
  own?: number | null,
): Promise<PictureDoubt[]> {
  const { manifest } = bundle;
  const traits = verdicts.map(({ region, scale }) => traitsOf(picture, region, scale));
  if (isCoarse(manifest, verdicts, own)) return [{ cause: 'scale', words: WORDS.coarse }];
  if (isOtherBackdrop(manifest, picture, verdicts)) return [{ cause: 'light', words: WORDS.light }];
  if (manifest.subject === 'whole' || manifest.unknownAbove === undefined) {
    if (isOtherColour(manifest, traits)) return [OTHER_MATERIAL];
    if (manifest.subject !== 'whole' && isOtherSize(manifest, traits)) return [OTHER_SIZE];
    return isNovel(verdicts) ? [OTHER_MATERIAL] : [];
  }
  // Foreign matter is an answer about a piece, and is not held against its picture.
  if (await suitsOtherScale(bundle, picture, verdicts)) return [OTHER_SIZE];
  if (verdicts.length < FEWEST_FOR_MATERIAL) return [];
  const mismatch = mismatchAmong(manifest, traits, mean(verdicts.map(({ unknown }) => Number(unknown))));
  return mismatch ? [mismatch] : [];
}

function misfound(finding: Doubt[], pieces: number): PictureDoubt[] {
  const isMany = sum(finding.map(({ boxes }) => boxes.length)) > Math.max(2, MISFOUND * pieces);
  return finding
    .filter(({ kind }) => isMany || kind === 'heap')
    .map((doubt) => ({ cause: 'finding', words: doubtText(doubt) }));
}

/** `classify`, and whether the picture is like those that the model was made on. */
export async function examine(
  bundle: Bundle,
  source: Picture | Cube,
  { mmPerPixel, ruler }: ExamineOptions = {},
): Promise<Examination> {
  const { manifest } = bundle;
  let material: Region[] | undefined;
  const findPlainly: typeof findLoose = (...question) => {
    material = findLoose(...question);
    return material;
  };
  const all = await bundle.classify(source, { mmPerPixel, findPlainly });
  if ('wavelengths' in source) {
    return { verdicts: all, finding: [], refusals: isNovel(all) ? [OTHER_MATERIAL] : [] };
  }
  const picture = asInTraining(source, manifest);
  const regions = all.map(({ region }) => region);
  const isLoose = manifest.subject === 'many';
  const verdicts = ruler && isLoose ? all.filter(({ region }) => !holdsPoint(region, ruler)) : all;
  const known = manifest.unknownAbove === undefined ? [] : regions.filter((_, at) => !all[at].unknown);
  const finding = isLoose ? doubtsOf(picture, regions, manifest.segmentation, material, known) : [];
  const refusals = [
    ...(verdicts.length > 0 ? await mismatchOf(bundle, picture, verdicts, mmPerPixel) : []),
    ...misfound(finding, verdicts.length),
  ];
  if (verdicts.length === 0 && refusals.length === 0) refusals.push({ cause: 'empty', words: WORDS.empty });
  return { verdicts, finding, refusals };
}
