import { extname } from 'node:path';
import { PICTURE_EXTENSIONS } from '../../../shared/formats.ts';
import type { Text } from '../../../shared/text.ts';
import type { NewCapture } from '../../store/captures.ts';
import type { NewCube } from '../../store/cubes.ts';
import type { NewObject } from '../../store/objects.ts';
import type { Finding } from '../../workspace/finders.ts';
import type { NewOriginals } from '../../workspace/originals.ts';
import type { AnnotatedShape, Item } from '../formats/format.ts';

/** One file for a worker to read. */
export interface ReadRequest {
  /** The workspace's folder. */
  folder: string;
  path: string;
  project: Finding;
  item: Item;
  /** The hashes of captures that already have this name, whose pieces need not be found again. */
  known: string[];
}

/** A capture whose files are stored, and which only lacks its rows. */
export interface Prepared extends Pick<NewCapture, 'original' | 'raw' | 'kind' | 'settings' | 'width' | 'height'> {
  cube?: NewCube;
  /** What feature recipes read of its one object, which spares training a second decode. */
  tensor?: ArrayBufferView;
  objects: (NewObject & Pick<AnnotatedShape, 'className' | 'values' | 'author'>)[];
  parts?: AnnotatedShape[];
  /** The reasons why shapes were left out. */
  dropped?: Text[];
  converted?: Text[];
}

export interface CaptureReader {
  extensions: string[];
  /** Loaded by workers alone. A LabError from `prepare` skips the file; any other failure ends the import. */
  load(): Promise<{ prepare(order: ReadRequest, originals: NewOriginals): Promise<Prepared> }>;
}

/** Every kind of file that becomes a capture. */
const READERS: CaptureReader[] = [
  { extensions: PICTURE_EXTENSIONS, load: () => import('./preparePicture.ts') },
  { extensions: ['hdr'], load: () => import('./prepareCube.ts') },
];

export function extensionOf(name: string): string {
  return extname(name).slice(1).toLowerCase();
}

export function readerFor(name: string): CaptureReader | undefined {
  const extension = extensionOf(name);
  return READERS.find(({ extensions }) => extensions.includes(extension));
}
