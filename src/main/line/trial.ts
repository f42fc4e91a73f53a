import { basename } from 'node:path';
import { inFile, LabError } from '../../shared/errors.ts';
import type { Doubt } from '../../shared/finding.ts';
import type { Outline, Size } from '../../shared/geometry/outline.ts';
import { type DrawnParts, drawnParts } from '../../shared/parts.ts';
import type { Text } from '../../shared/text.ts';
import { examine } from '../bundle/examine.ts';
import { readsCubes } from '../bundle/manifest.ts';
import { withBundle } from '../bundle/open.ts';
import { runBundle } from '../models/bundles.ts';
import { getRun, type Run } from '../models/runs.ts';
import type { Capture } from '../store/captures.ts';
import { capturesOf } from '../store/live.ts';
import { loadCapture, loadFile } from '../store/load.ts';
import { timed } from '../timing.ts';
import type { Cube } from '../vision/cube.ts';
import { encodePicture, resizePicture } from '../vision/encode.ts';
import { outlineOf } from '../vision/outlines.ts';
import { partOutlines } from '../vision/parts.ts';
import type { Picture } from '../vision/picture.ts';
import { renderCube } from '../vision/renderCube.ts';
import type { Workspace } from '../workspace/workspace.ts';

/** One picture as a sorter would judge it. Places are in the picture's own pixels. */
export interface Trial extends Size {
  name: string;
  /** It is one of the project's captures, which the model may have been trained on. */
  own: boolean;
  /** A data URL. */
  preview: string;
  milliseconds: number;
  classes: { name: string; colour: string }[];
  pieces: {
    x: number;
    y: number;
    outline: Outline;
    classIndex: number;
    confidence: number;
    unknown: boolean;
    eject: boolean;
    value?: number;
  }[];
  /** Found as in the lab, and outside `milliseconds`. */
  parts: DrawnParts[];
  doubts: Doubt[];
  /** Why the picture is not like those that the model was made on, if so. */
  mismatches: Text[];
}

const PREVIEW_SIDE = 1600;

type NamedFrame = Pick<Capture, 'name' | 'mmPerPixel'> & { picture: Picture | Cube };

async function anyCapture(workspace: Workspace, { projectId, manifest }: Run): Promise<NamedFrame> {
  const asCube = readsCubes(manifest);
  const capture = workspace.get(
    capturesOf(projectId)
      .select(['hash', 'name', 'mmPerPixel'])
      .where('kind', '=', asCube ? 'cube' : 'image')
      .where('source', '!=', 'sorter')
      .orderBy((query) => query.fn('random'))
      .limit(1),
  );
  if (capture) return { ...capture, picture: await loadCapture(workspace, capture.hash, asCube) };
  throw new LabError('This project has no pictures. Choose a file instead.', '本项目没有图片。请改为选择文件。');
}

async function previewOf(picture: Picture | Cube): Promise<string> {
  const whole = 'wavelengths' in picture ? await renderCube(picture) : picture;
  const zoom = Math.min(1, PREVIEW_SIDE / Math.max(whole.width, whole.height));
  const small = await resizePicture(whole, {
    width: Math.ceil(zoom * whole.width),
    height: Math.ceil(zoom * whole.height),
  });
  return `data:image/jpeg;base64,${(await encodePicture(small, 'jpeg')).toString('base64')}`;
}

/** Runs the very bundle that a sorter would get, on `file` or else on one of the project's captures. */
export async function tryFrame(workspace: Workspace, runId: number, file?: string): Promise<Trial> {
  const run = getRun(workspace, runId);
  const blame = (error: unknown): Promise<never> => Promise.reject(file ? inFile(file, error) : error);
  const { picture, name, mmPerPixel }: NamedFrame = file
    ? { picture: await loadFile(file).catch(blame), name: basename(file), mmPerPixel: null }
    : await anyCapture(workspace, run);
  const files = runBundle(workspace, run);
  const { result, milliseconds, finding, refusals } = await withBundle(files, async (bundle) => {
    const sorted = await timed(() => bundle.classify(picture, { mmPerPixel })).catch(blame);
    const examination = await examine(bundle, picture, { mmPerPixel });
    return { ...sorted, ...examination, result: await bundle.withParts(picture, sorted.result) };
  });
  const partClasses = files.manifest.parts?.classes;
  return {
    parts: drawnParts(partClasses, partOutlines(result, partClasses?.length)),
    doubts: finding,
    mismatches: refusals.flatMap(({ cause, words }) => (cause === 'finding' ? [] : words)),
    milliseconds,
    name,
    own: !file,
    width: picture.width,
    height: picture.height,
    preview: await previewOf(picture),
    classes: files.manifest.classes,
    pieces: result.map(({ measurements: { x, y }, region, classIndex, confidence, unknown, eject, outputs }) => ({
      x,
      y,
      outline: outlineOf(region),
      classIndex,
      confidence,
      unknown,
      eject,
      value: outputs.value?.[0],
    })),
  };
}
