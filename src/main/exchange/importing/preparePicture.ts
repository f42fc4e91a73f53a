import { explain, LabError } from '../../../shared/errors.ts';
import { boxOutline, type Size } from '../../../shared/geometry/outline.ts';
import type { Subject } from '../../../shared/segmentation.ts';
import { hashOf } from '../../hash.ts';
import { PICTURE_MEGABYTES, readLimited } from '../../readLimited.ts';
import { type InputData, pixelInput } from '../../recipes/inputs.ts';
import { readInput } from '../../recipes/readInput.ts';
import { findObjects } from '../../store/ingest.ts';
import type { NewObject } from '../../store/objects.ts';
import { decodePicture, inspectPicture, orientationOf, provePicture } from '../../vision/decode.ts';
import { measure } from '../../vision/measure.ts';
import { regionOf } from '../../vision/outlines.ts';
import { discardPicture, type PicturePart } from '../../vision/picture.ts';
import { boxRegion } from '../../vision/region.ts';
import type { NewOriginals } from '../../workspace/originals.ts';
import { placeShapes } from './placeShapes.ts';
import type { Prepared, ReadRequest } from './readers.ts';

/** A picture with fewer times the pixels that training reads of it is as quickly decoded again. */
const LEAST_SAVING = 4;
/** Pixels of a piece. Resampling takes four bytes for each, which every thread then holds until the import ends. */
const MOST_RESAMPLED = 8e6;

export async function prepare(order: ReadRequest, originals: NewOriginals): Promise<Prepared> {
  const bytes = order.item.embedded ?? (await readLimited(order.path, PICTURE_MEGABYTES).catch(unreadable));
  const { item } = order;
  const content = await contentOf(bytes, order);
  // Parts alone were drawn, and their pieces have been found.
  const placed = item.parts && !content.parts && placeShapes(item, content, await orientationOf(bytes));
  return { ...placed, ...content, original: originals.add(bytes) };
}

export function unreadable(cause: Error): never {
  const { en, zh } = explain(Object.assign(cause, { path: undefined }));
  throw new LabError(en, zh, { cause });
}

async function contentOf(
  bytes: Uint8Array,
  { project, item, known }: ReadRequest,
): Promise<Omit<Prepared, 'original'>> {
  const isKnown = known.length > 0 && known.includes(hashOf(bytes));
  if (item.shapes && project.subject !== 'whole') {
    const { width, height } = await provePicture(bytes);
    return { width, height, ...placeShapes(item, { width, height }, await orientationOf(bytes)) };
  }
  if (isKnown && !item.shapes) {
    const { width, height } = await inspectPicture(bytes);
    return { width, height, objects: [] };
  }
  const { size, picture } = await decodeFor(project.subject, bytes);
  const objects = project.subject === 'whole' ? [frameOf(size)] : await findObjects(picture, project);
  const tensor = objects[0] && tensorOf(project.subject, picture, size, objects[0]);
  discardPicture(picture);
  return { ...size, objects, tensor };
}

/** Of a whole picture only the columns of its central window, but down to the last row, which finds a file that is cut short. */
async function decodeFor(subject: Subject, bytes: Uint8Array): Promise<{ size: Size; picture: PicturePart }> {
  const facts = subject === 'whole' && (await inspectPicture(bytes));
  // A TIFF's other columns may lie in tiles of their own.
  const columns = facts && facts.format !== 'tiff' && Math.min(facts.width, pixelInput(subject).side);
  const box = columns
    ? { x: Math.floor((facts.width - columns) / 2), y: 0, width: columns, height: facts.height }
    : undefined;
  const picture = await decodePicture(bytes, { box });
  const { width, height } = facts || picture;
  return { size: { width, height }, picture };
}

/** What feature recipes would read of a picture's one object, if it is worth keeping. */
function tensorOf(subject: Subject, picture: PicturePart, size: Size, object: NewObject): InputData | undefined {
  const input = pixelInput(subject);
  if (subject === 'many' || size.width * size.height < LEAST_SAVING * input.side ** 2) return undefined;
  const region = regionOf(object.outline, size);
  if (input.kind === 'crop' && region.box.width * region.box.height > MOST_RESAMPLED) return undefined;
  return readInput(input, [{ picture, region, measurements: object.measurements, scale: null }]).data;
}

export function frameOf(size: Size): NewObject {
  return { origin: 'frame', outline: boxOutline({ x: 0, y: 0, ...size }), measurements: measure(boxRegion(size)) };
}
