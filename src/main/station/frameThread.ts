import sharp from 'sharp';
import type { Doubt } from '../../shared/finding.ts';
import type { Size } from '../../shared/geometry/outline.ts';
import type { Flag, StationSettings } from '../../shared/station.ts';
import { type Correction, changesNothing, correct } from '../devices/calibration/correct.ts';
import { cutWindow, pasteWindow } from '../devices/calibration/window.ts';
import type { Frame } from '../devices/cameras/camera.ts';
import { bytesPerPixel, pictureOf, type RawImage } from '../devices/cameras/rawImage.ts';
import { focusOf } from '../devices/quality/focus.ts';
import { type Levels, levelsOf } from '../devices/quality/levels.ts';
import { findRegions } from '../store/finding.ts';
import { objectsOfRegions } from '../store/ingest.ts';
import type { NewObject } from '../store/objects.ts';
import { serveTasks } from '../threads.ts';
import { doubtsOf } from '../vision/doubts.ts';
import { encodePicture } from '../vision/encode.ts';
import { findPieces } from '../vision/findPieces.ts';
import type { Finding } from '../workspace/finders.ts';
import { type Original, storeOriginal } from '../workspace/originals.ts';

/** A frame, and all that the frame thread needs to know about it. */
export interface FrameJob extends Finding {
  frame: Frame;
  settings: StationSettings;
  /** Not in a preview where the finder was learned: that is too slow, and the plain one would give another count. */
  counts: boolean;
  correction: Correction;
  folder: string;
}

export interface Quality {
  focus: number | null;
  clipped: number;
  /** Null for a `whole` subject, and where they were not counted. */
  pieces: number | null;
  flags: Flag[];
  /** Of a stored picture's loose pieces. */
  doubts?: Doubt[];
}

export interface PreviewFrame extends Size, Quality, Pick<Levels, 'histogram'> {
  /** In base64. */
  jpeg: string;
}

export interface EncodedPicture extends Size {
  original: Original;
  raw?: Original;
  objects: NewObject[];
  quality: Quality;
}

const PREVIEW_SIDE = 1100;
/** A camera value: highlights under it leave most of the range unused. */
const DARKEST_HIGHLIGHT = 40;

function judge({ frame, settings, subject }: FrameJob, { clipped, highlight }: Levels, found: number | null): Quality {
  const focus = focusOf(frame.raw, settings.region);
  const pieces = subject === 'whole' ? null : found;
  const empty = pieces === null ? focus === null : pieces === 0;
  const raised = {
    empty,
    blurred: !empty && focus !== null && focus < settings.leastFocus,
    clipped: clipped > settings.mostClipped,
    dark: highlight < DARKEST_HIGHLIGHT,
  };
  return {
    focus,
    clipped,
    pieces,
    flags: (Object.keys(raised) as (keyof typeof raised)[]).filter((flag) => raised[flag]),
  };
}

/** A small corrected picture of the whole frame, and what a capture of it would be flagged for. */
async function view(job: FrameJob): Promise<PreviewFrame> {
  const { frame, settings, subject, segmentation, correction } = job;
  const { width, height } = frame.raw;
  const step = Math.ceil(Math.max(width, height) / PREVIEW_SIDE);
  const whole = pictureOf(frame.raw, step);
  const region = cutWindow(whole, settings.region);
  const levels = levelsOf(region);
  correct(region, correction);
  const minArea = segmentation.minArea && Math.ceil(segmentation.minArea / step ** 2);
  const found = job.counts ? findPieces(region, subject, { ...segmentation, minArea }).length : null;
  const quality = judge(job, levels, found);
  pasteWindow(whole, settings.region, region);
  const jpeg = (await encodePicture(whole, 'jpeg', 80)).toString('base64');
  return { width, height, jpeg, histogram: levels.histogram, ...quality };
}

/** A Bayer mosaic is kept as the grey picture that it is. The quickest compression, since the operator is waiting. */
function pngOf(raw: RawImage): Promise<Buffer> {
  const { width, height, format } = raw;
  const [colour, deep] = [bytesPerPixel(format) === 3, format === 'Mono16'];
  const values = colour ? pictureOf(raw).data : deep ? new Uint16Array(Uint8Array.from(raw.data).buffer) : raw.data;
  return sharp(values, { raw: { width, height, channels: colour ? 3 : 1 } })
    .toColourspace(colour ? 'srgb' : deep ? 'grey16' : 'b-w')
    .png({ compressionLevel: 1 })
    .toBuffer();
}

/** Corrects the region at full size, finds its objects, and puts it and the raw frame on disk. */
async function print(job: FrameJob): Promise<EncodedPicture> {
  const { frame, settings, correction } = job;
  const rawBytes = frame.fileBytes ?? pngOf(frame.raw);
  const picture = cutWindow(pictureOf(frame.raw), settings.region);
  const { width, height } = picture;
  const levels = levelsOf(picture);
  correct(picture, correction);
  const untouched =
    frame.raw.format === 'RGB8' && changesNothing(correction) && picture.data.length === frame.raw.data.length;
  const encodings = untouched ? [rawBytes] : [pngOf({ format: 'RGB8', ...picture }), rawBytes];
  const regions = await findRegions(picture, job);
  const objects = objectsOfRegions(regions, job.subject);
  const doubts = job.subject === 'many' ? doubtsOf(picture, regions, job.segmentation) : [];
  const quality = { ...judge(job, levels, objects.length), doubts };
  const [original, raw] = await Promise.all(encodings.map(async (bytes) => storeOriginal(job, await bytes)));
  return { width, height, original, raw, objects, quality };
}

const tasks = { view, print };
export type FrameTasks = typeof tasks;
export default serveTasks(tasks);
