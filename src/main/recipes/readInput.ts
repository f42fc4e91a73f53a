import { LabError } from '../../shared/errors.ts';
import { type Box, boxWithin } from '../../shared/geometry/outline.ts';
import { LENGTH_POWERS } from '../../shared/labeling.ts';
import type { Measurements } from '../../shared/measurements.ts';
import { range } from '../../shared/vector.ts';
import type { Tensor } from '../graph/tensor.ts';
import { subtractRegion } from '../vision/combine.ts';
import { cropPiece } from '../vision/crop.ts';
import type { Cube } from '../vision/cube.ts';
import { type LeafContour, leafContour } from '../vision/leafContour.ts';
import type { PicturePart } from '../vision/picture.ts';
import { boxRegion, type Region } from '../vision/region.ts';
import { LARGEST_THUMBNAIL, writeThumbnail } from '../vision/thumbnail.ts';
import { readBands } from './hyperspectral/readBands.ts';
import { emptyTensor, type Input, type InputData } from './inputs.ts';

/** An object in its picture. */
export interface LoadedSample {
  /** At least its `boxesRead`. May be left out when only measurements are read. */
  picture?: PicturePart;
  /** In place of the picture, when bands are read. */
  cube?: Cube;
  region: Region;
  measurements: Measurements;
  /** Millimetres per pixel of the picture and of the model. Null when the model works in pixels. */
  scale: { picture: number; model: number } | null;
}

/** Any other input is a ratio, which the scale leaves alone. */
const DIMENSIONS: Partial<Record<string, number>> = LENGTH_POWERS;

export const needsCube = ({ kind }: Input): boolean => kind === 'bands';

export const wantsPictures = (): LabError =>
  new LabError('This model reads pictures, and was given a cube.', '此模型需要普通图片，而所给的是高光谱数据。');

/** The one way from objects to a model's input: training, `predict` and the sorter all come through here. */
export function readInput(input: Input, samples: readonly LoadedSample[]): Tensor<InputData> {
  const tensor = emptyTensor(input, samples.length);
  if (input.kind === 'measurements') {
    fillMeasurements(input.names, samples, tensor.data);
    return tensor;
  }
  const thumbnail = thumbnailSide(input);
  let at = 0;
  for (const sample of samples) {
    if (thumbnail && sample.picture) {
      writeThumbnail(sample.picture, sample.region, thumbnail, tensor.data as Uint8Array, at);
      at += 3 * thumbnail ** 2;
      continue;
    }
    for (const part of partsOf(input, sample)) {
      tensor.data.set(part, at);
      at += part.length;
    }
  }
  return tensor;
}

function thumbnailSide(input: Input): number | undefined {
  const isPlain = input.kind === 'crop' && !input.height && !input.margin && !input.align;
  return isPlain && input.side <= LARGEST_THUMBNAIL ? input.side : undefined;
}

function partsOf(input: Exclude<Input, { kind: 'measurements' }>, sample: LoadedSample): ArrayLike<number>[] {
  const { picture, cube, region } = sample;
  if (input.kind === 'bands') {
    if (cube) return [readBands(input, cube)];
    throw new LabError(
      'This model reads hyperspectral cubes. Give it an ENVI header (.hdr).',
      '此模型需要高光谱数据。请提供 ENVI 头文件（.hdr）。',
    );
  }
  if (!picture) throw wantsPictures();
  const size = { width: input.side, height: input.side };
  if (input.kind === 'crop') return [cropPiece(picture, region, { ...size, ...input }).data];
  return windowsOf(input, sample).map((box) => {
    // A crop is centred on its region's box, so the window takes that place.
    const { runs } = subtractRegion(region, subtractRegion(region, boxRegion(box)));
    return cropPiece(picture, { ...region, runs, box }, { ...size, step: stepOf(sample) }).data;
  });
}

/** The boxes of the picture outside which no pixel has any effect on an input. */
export function boxesRead(input: Input, sample: LoadedSample): Box[] {
  const { box } = sample.region;
  if (input.kind === 'patches') return windowsOf(input, sample).map((window) => boxWithin(window, box));
  return input.kind === 'crop' ? [box] : [];
}

const stepOf = ({ scale }: LoadedSample): number => (scale ? scale.model / scale.picture : 1);

/** Squares at the middles of `grid` equal stretches of the room that they have in the object's box; centred if they have none. */
function windowsOf({ grid, ...input }: Input & { kind: 'patches' }, sample: LoadedSample): Box[] {
  const { box } = sample.region;
  const side = Math.ceil(input.side * stepOf(sample));
  const starts = (start: number, extent: number): number[] =>
    range(grid).map((index) => start + Math.floor((extent - side) * (extent > side ? (index + 0.5) / grid : 0.5)));
  return starts(box.y, box.height).flatMap((y) =>
    starts(box.x, box.width).map((x) => ({ x, y, width: side, height: side })),
  );
}

/** A column at a time, since a sorter's frame has hundreds of pieces and looking a name up is the slow part. */
function fillMeasurements(names: readonly string[], samples: readonly LoadedSample[], table: InputData): void {
  const contours: LeafContour[] = [];
  for (const [column, name] of names.entries()) {
    const power = DIMENSIONS[name] ?? 0;
    samples.forEach(({ region, measurements, scale }, row) => {
      const [value, cell] = [measurements[name as keyof Measurements], row * names.length + column];
      if (value === undefined) {
        contours[row] ??= leafContour(region);
        table[cell] = contours[row][name as keyof LeafContour];
      } else table[cell] = scale && power > 0 ? value * scale.picture ** power : value;
    });
  }
}
