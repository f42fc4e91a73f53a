import { glob, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { explain, LabError } from '../../shared/errors.ts';
import type { NamedFields } from '../../shared/fields.ts';
import { type Doubt, doubtText } from '../../shared/finding.ts';
import { isPicture } from '../../shared/formats.ts';
import type { Ring } from '../../shared/geometry/outline.ts';
import type { PictureDoubt } from '../../shared/inspection/result.ts';
import { type NamedPart, namedParts } from '../../shared/parts.ts';
import type { Task } from '../../shared/task.ts';
import { type Text, text } from '../../shared/text.ts';
import { type Called, called } from '../../shared/unknown.ts';
import { argMax, mean } from '../../shared/vector.ts';
import { type Examination, examine } from '../bundle/examine.ts';
import { fieldAnswers, namedFields } from '../bundle/fields.ts';
import { type Manifest, readsCubes } from '../bundle/manifest.ts';
import { type Bundle, openBundle } from '../bundle/open.ts';
import { isHeader, referencePaths } from '../cubes/names.ts';
import { loadFile } from '../store/load.ts';
import { doubtsOf } from '../vision/doubts.ts';
import { outlineOf } from '../vision/outlines.ts';
import type { Picture } from '../vision/picture.ts';
import type { Region } from '../vision/region.ts';
import type { Finding } from '../workspace/finders.ts';

/** Pictures that are decoded on other threads while this one classifies. */
const AHEAD = 3;

export interface PredictedObject extends Called {
  /** The centroid, in pixels. */
  x: number;
  y: number;
  /** Of the likeliest class. A numeric target has no class, and is in `value`. */
  confidence: number;
  eject: boolean;
  value?: number;
  /** Where the model has fields. They are all null for a piece that has no class or value. */
  fields?: NamedFields;
  /** One for each class of part that the model knows, also where the piece has none of it. */
  parts?: NamedPart[];
  novelty?: number;
  /** If asked for. A point is inside if it is inside an odd number of the rings. */
  outline?: Ring[];
}

/** Both are absent where finding is not in doubt. */
export interface Doubted {
  doubts?: Doubt[];
  warnings?: Text[];
}

export interface PredictOptions {
  mmPerPixel?: number;
  outlines?: boolean;
}

const doubted = (doubts: Doubt[]): Doubted => (doubts.length > 0 ? { doubts, warnings: doubts.map(doubtText) } : {});

export function doubtsIn(picture: Picture, pieces: Region[], { subject, segmentation }: Finding): Doubted {
  return doubted(subject === 'many' ? doubtsOf(picture, pieces, segmentation) : []);
}

export interface Prediction extends Doubted, Called {
  file: string;
  /** The commonest among the known objects, and unknown if there is none. Null if the picture is refused. */
  class: string | null;
  /** The known objects' mean, for a numeric target. */
  value?: number;
  objects: PredictedObject[];
  /** Why the picture has no class or value, if so. Its pieces keep those that a sorter would act on; a tray has none. */
  refusals?: PictureDoubt[];
  /** Why the file could not be read. */
  error?: Text;
}

function summarise(
  { classes, target, subject, fields, ...model }: Manifest,
  { verdicts, refusals }: Examination,
  { mmPerPixel, outlines }: PredictOptions,
): Omit<Prediction, 'file'> {
  const isWithheld = subject === 'whole' && refusals.length > 0;
  const objects = verdicts.map(
    ({ region, measurements: { x, y }, classIndex, confidence, unknown, eject, outputs, parts, scale }) => ({
      x,
      y,
      ...(isWithheld ? { class: null } : called(classes[classIndex]?.name, unknown)),
      confidence: isWithheld ? 0 : confidence,
      eject,
      value: isWithheld ? undefined : outputs.value?.[0],
      fields: namedFields({ fields }, isWithheld || unknown ? [] : fieldAnswers({ fields }, outputs)),
      parts: isWithheld ? undefined : namedParts(model.parts?.classes, parts, model.mmPerPixel ? scale : mmPerPixel),
      novelty: outputs.novelty?.[0],
      outline: outlines ? outlineOf(region).flat() : undefined,
    }),
  );
  if (refusals.length > 0) return { class: null, objects, refusals };
  const known = verdicts.filter(({ unknown }) => !unknown);
  if (known.length === 0) return { ...called(classes[verdicts[0].classIndex]?.name, true), objects };
  if (target !== null) return { class: null, value: mean(known.map(({ outputs }) => outputs.value[0])), objects };
  const votes = new Float64Array(classes.length);
  // Confidence only breaks ties: all of it together is less than one vote.
  for (const { classIndex, confidence } of known) votes[classIndex] += 1 + confidence / (verdicts.length + 1);
  return { class: classes[argMax(votes)].name, objects };
}

/** The files of one kind in and under a folder, frame-2 before frame-10; or a file, of any kind. */
async function filesAt(path: string, accepts: (name: string) => boolean): Promise<string[]> {
  if (!(await stat(path)).isDirectory()) return [path];
  const names = (await Array.fromAsync(glob('**/*', { cwd: path }))).filter(accepts);
  return names.sort(new Intl.Collator('en', { numeric: true }).compare).map((name) => join(path, name));
}

export async function cubesAt(paths: string[]): Promise<string[]> {
  const files = (await Promise.all(paths.map((path) => filesAt(path, isHeader)))).flat();
  const references = referencePaths(files);
  if (files.length > references.size) return files.filter((file) => !references.has(file));
  throw new LabError(
    `This model reads cubes, and ${paths.join(', ')} holds no ENVI header (.hdr) of a sample. Check the path.`,
    `此模型需要高光谱数据，而 ${paths.join('、')} 中没有样品的 ENVI 头文件（.hdr）。请检查路径。`,
  );
}

export async function picturesAt(path: string): Promise<string[]> {
  const pictures = await filesAt(path, isPicture);
  if (pictures.length > 0) return pictures;
  throw new LabError(
    `${path} holds no JPEG, PNG, TIFF, BMP or WebP picture. Check the path.`,
    `${path} 中没有 JPEG、PNG、TIFF、BMP 或 WebP 图片。请检查路径。`,
  );
}

async function predictFile(bundle: Bundle, file: string, options: PredictOptions = {}): Promise<Prediction> {
  try {
    const source = await loadFile(file);
    const examination = await examine(bundle, source, { mmPerPixel: options.mmPerPixel });
    const verdicts = await bundle.withParts(source, examination.verdicts);
    return {
      file,
      ...summarise(bundle.manifest, { ...examination, verdicts }, options),
      ...doubted(examination.finding),
    };
  } catch (error) {
    return { file, class: null, objects: [], error: explain(error, file) };
  }
}

/** Judges pictures, and those in folders, with a bundle alone. A file that cannot be read does not stop the rest. */
export async function predict(
  folder: string,
  paths: string[],
  options: PredictOptions | undefined,
  task: Task,
): Promise<Prediction[]> {
  const bundle = await openBundle(folder, { threads: 1 });
  try {
    const files = readsCubes(bundle.manifest)
      ? await cubesAt(paths)
      : (await Promise.all(paths.map(picturesAt))).flat();
    const [waiting, predictions] = [files.entries(), [] as Prediction[]];
    const lane = async (): Promise<void> => {
      for (const [index, file] of waiting) {
        task.signal.throwIfAborted();
        task.report({ stage: text('Classifying', '正在识别'), done: index, total: files.length });
        predictions[index] = await predictFile(bundle, file, options);
      }
    };
    await Promise.all(Array.from({ length: AHEAD }, lane));
    return predictions;
  } finally {
    await bundle.close();
  }
}
