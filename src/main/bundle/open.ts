import type { Measurements } from '../../shared/measurements.ts';
import type { PartFigures } from '../../shared/parts.ts';
import { argMax } from '../../shared/vector.ts';
import { openSession, type Session, type SessionOptions } from '../graph/session.ts';
import { sizeOf } from '../graph/tensor.ts';
import { findLearned, type OpenFinder, runnerOf } from '../recipes/finder/run.ts';
import { batchesOf } from '../recipes/inputs.ts';
import { findParts } from '../recipes/parts/run.ts';
import { type LoadedSample, readInput, wantsPictures } from '../recipes/readInput.ts';
import type { Cube } from '../vision/cube.ts';
import { findFormat1 } from '../vision/findFormat1.ts';
import { findLoose } from '../vision/findLoose.ts';
import { findPieces } from '../vision/findPieces.ts';
import { measure } from '../vision/measure.ts';
import { measureParts, type PartRegion } from '../vision/parts.ts';
import type { Picture } from '../vision/picture.ts';
import { boxRegion, type Region } from '../vision/region.ts';
import { runChecks } from './checks.ts';
import { ejects } from './ejection.ts';
import { FINDER_FILE, type Manifest, MODEL_FILE, PARTS_FILE, readsCubes } from './manifest.ts';
import { type BundleFiles, readBundle } from './read.ts';
import { atBestScale } from './scale.ts';

/** Of an input, for each piece. */
const FEW_VALUES = 1000;

/** What a model makes of one piece. */
export interface Verdict {
  region: Region;
  /** In the picture's pixels; `x` and `y` are the centroid. */
  measurements: Measurements;
  /** A place in the manifest's classes, and its probability. For a numeric target, -1 and 1. */
  classIndex: number;
  confidence: number;
  /** It is unlike all that the model learned, so its class is only the least unlikely one. */
  unknown: boolean;
  eject: boolean;
  /** What a pixel was taken to measure: in mm, or in the training pictures' pixels where the model has no scale. */
  scale: number;
  /** This piece's row of each output: `probabilities` or `value`, and any others. */
  outputs: Record<string, Float32Array>;
  /** From `withParts`: one for each of the manifest's classes of part. */
  parts?: PartFigures[];
  partRegions?: PartRegion[];
}

export interface ClassifyOptions {
  /** The picture's scale. By default it is worked out from the picture's size. */
  mmPerPixel?: number | null;
  /** In place of any other, as `Verdict` has it. */
  scale?: number;
  /** By default the pieces are found as the manifest says. These are read as in training, with no guess at the scale. */
  regions?: readonly Region[];
  /** Stands in for the plain finder of loose pieces, for a caller that needs all that it finds. */
  findPlainly?: typeof findLoose;
}

export interface Bundle {
  manifest: Manifest;
  identity: string;
  /** The one way from pixels to judged pieces, on a sorter and in the lab. A cube is one piece. */
  classify(picture: Picture | Cube, options?: ClassifyOptions): Promise<Verdict[]>;
  /** Measures the pieces' parts, if the model has any. It stands apart since a sorter has neither time nor use for them. */
  withParts(picture: Picture | Cube, verdicts: Verdict[]): Promise<Verdict[]>;
  close(): Promise<void>;
}

/** Opens a bundle whose files match their hashes and whose model gives its checks on this machine. */
export async function openBundle(folder: string, options?: SessionOptions): Promise<Bundle> {
  return loadBundle(await readBundle(folder), options);
}

/** Loads a bundle for the time of `work`. */
export async function withBundle<Result>(
  files: BundleFiles,
  work: (bundle: Bundle) => Promise<Result>,
  options?: SessionOptions,
): Promise<Result> {
  const bundle = await loadBundle(files, options);
  return work(bundle).finally(bundle.close);
}

export async function loadBundle(bundle: BundleFiles, options?: SessionOptions): Promise<Bundle> {
  const { manifest, identity, files } = bundle;
  const light = manifest.inputs.every(({ shape }) => sizeOf(shape) <= FEW_VALUES);
  // Waking other threads takes longer than a model of outlines runs.
  const session = await openSession(files.get(MODEL_FILE) as Uint8Array, { threads: light ? 1 : 0, ...options });
  let finderSession: Session | undefined;
  const close = async (): Promise<void> => void (await Promise.all([session.close(), finderSession?.close()]));
  try {
    await runChecks(session, bundle);
    if (manifest.finder) finderSession = await openSession(files.get(FINDER_FILE) as Uint8Array, options);
  } catch (error) {
    await close();
    throw error;
  }
  const finder = manifest.finder && finderSession && { ...manifest.finder, run: finderSession.run };
  const parts = manifest.parts && { ...manifest.parts, run: runnerOf(files.get(PARTS_FILE) as Uint8Array) };
  return {
    manifest,
    identity,
    close,
    async withParts(picture, verdicts) {
      if (!parts || 'wavelengths' in picture) return verdicts;
      const measured: Verdict[] = [];
      for (const verdict of verdicts) {
        const found = await findParts(picture, verdict.region, parts.size, parts.run);
        measured.push({
          ...verdict,
          partRegions: found,
          parts: measureParts(verdict.region, found, parts.classes.length),
        });
      }
      return measured;
    },
    async classify(picture, options = {}) {
      if ('wavelengths' in picture && !readsCubes(manifest)) throw wantsPictures();
      const judgeAt = async (scale: number): Promise<Verdict[]> => {
        const verdicts: Verdict[] = [];
        for (const batch of batchesOf(await samplesIn(picture, manifest, finder, scale, options), manifest.inputs)) {
          verdicts.push(...(await judge(session, manifest, batch)));
        }
        return verdicts;
      };
      const { mmPerPixel, regions, scale } = options;
      if (!scale && !regions) return atBestScale(manifest, picture, mmPerPixel, judgeAt);
      return judgeAt(scale ?? (manifest.mmPerPixel ? (mmPerPixel ?? manifest.mmPerPixel) : 1));
    },
  };
}

/** A picture or frame with its levels as this model's training pictures had them. */
export function asInTraining<Image extends Picture>(image: Image, { fixedDepth }: Manifest): Image {
  return fixedDepth || !image.formerData ? image : { ...image, data: image.formerData };
}

async function samplesIn(
  source: Picture | Cube,
  manifest: Manifest,
  finder: OpenFinder | undefined,
  pixel: number,
  { regions, findPlainly = findLoose }: ClassifyOptions,
): Promise<LoadedSample[]> {
  if ('wavelengths' in source) {
    const region = boxRegion({ width: source.width, height: source.height });
    return [{ cube: source, region, measurements: measure(region), scale: null }];
  }
  const picture = asInTraining(source, manifest);
  const { subject, segmentation } = manifest;
  const scale = { picture: pixel, model: manifest.mmPerPixel ?? 1 };
  const zoom = scale.model / scale.picture;
  const minArea = segmentation.minArea && Math.ceil(segmentation.minArea * zoom ** 2);
  const smallPiece = manifest.smallPiece && manifest.smallPiece * zoom ** 2;
  const findMany: typeof findLoose =
    manifest.formatVersion === 1
      ? findFormat1
      : (image, settings, least) => findPlainly(image, settings, least, smallPiece);
  const scaled = { ...segmentation, minArea };
  const found =
    regions ??
    (finder ? await findLearned(picture, scaled, finder, zoom) : findPieces(picture, subject, scaled, findMany));
  return found.map((region) => ({ picture, region, measurements: measure(region), scale }));
}

async function judge(session: Session, manifest: Manifest, samples: LoadedSample[]): Promise<Verdict[]> {
  const feeds = manifest.inputs.map((input) => [input.name, readInput(input, samples)]);
  const results = Object.entries(await session.run(Object.fromEntries(feeds)));
  return samples.map(({ region, measurements, scale }, row) => {
    const outputs: Verdict['outputs'] = {};
    for (const [name, { data }] of results) {
      const width = data.length / samples.length;
      outputs[name] = data.subarray(row * width, (row + 1) * width);
    }
    const { probabilities, novelty } = outputs;
    const classIndex = probabilities ? argMax(probabilities) : -1;
    return {
      region,
      measurements,
      outputs,
      classIndex,
      confidence: probabilities?.[classIndex] ?? 1,
      unknown: novelty?.[0] > (manifest.unknownAbove ?? Infinity),
      eject: probabilities !== undefined && ejects(manifest, probabilities, novelty?.[0]),
      scale: scale?.picture ?? 1,
    };
  });
}
