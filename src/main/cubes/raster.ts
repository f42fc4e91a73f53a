import { closeSync, openSync, readSync } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { LabError } from '../../shared/errors.ts';
import { type Cube, type Lattice, sizeOfLattice } from '../vision/cube.ts';
import { bytesOf, DATA_TYPES, type Header, parseHeader } from './header.ts';

const MAX_HEADER_MEGABYTES = 16;
/** From this share of a line's bands, one read of the line is quicker than one for each band. */
const WHOLE_LINE_SHARE = 1 / 8;

/** The paths of an ENVI header and its data. */
export interface EnviPair {
  header: string;
  data: string;
}

/** An ENVI file's numbers as they are stored. */
export interface Raster extends Pick<Cube, 'read'> {
  header: Header;
}

type Values = ArrayLike<number> & { subarray(start: number, end: number): ArrayLike<number> };

function cutShort(size: number, header: Header): LabError {
  return new LabError(
    `The data file has ${size} bytes, and its header describes ${bytesOf(header)}. Copy it again.`,
    `数据文件为 ${size} 字节，而头文件描述的是 ${bytesOf(header)} 字节。请重新复制。`,
  );
}

export async function readHeader(path: string): Promise<Header> {
  if ((await stat(path)).size <= MAX_HEADER_MEGABYTES * 2 ** 20) return parseHeader(await readFile(path, 'utf8'));
  throw new LabError(
    `This is not an ENVI header, which is text of at most ${MAX_HEADER_MEGABYTES} MB. Check the file.`,
    `这不是 ENVI 头文件（应为不超过 ${MAX_HEADER_MEGABYTES} MB 的文本）。请检查文件。`,
  );
}

/** Gives the way to read `count` values from a position, each time into the same memory. */
function spanReader(file: number, header: Header, count: number): (position: number) => Values {
  const Stored = DATA_TYPES[header.dataType];
  const size = Stored.BYTES_PER_ELEMENT;
  const values = new Stored(count);
  const bytes = Buffer.from(values.buffer);
  return (position) => {
    const start = header.offset + position * size;
    const read = readSync(file, bytes, 0, bytes.length, start);
    if (read < bytes.length) throw cutShort(start + read, header);
    if (header.bigEndian && size > 1) bytes[`swap${8 * size}` as 'swap16' | 'swap32' | 'swap64']();
    return values instanceof BigInt64Array || values instanceof BigUint64Array
      ? Float64Array.from<bigint>(values, Number)
      : values;
  };
}

/** How many values lie between neighbours along each axis. */
function stridesOf({ interleave, width, height, bands }: Header): Record<'x' | 'y' | 'band', number> {
  if (interleave === 'bip') return { x: bands, y: width * bands, band: 1 };
  return interleave === 'bil' ? { x: 1, y: width * bands, band: width } : { x: 1, y: width, band: width * height };
}

/** Fills `row` with every `stride`-th value from `start`. */
export function gather(values: Values, start: number, stride: number, row: Float32Array): void {
  if (stride === 1) row.set(values.subarray(start, start + row.length));
  else for (let x = 0; x < row.length; x++) row[x] = values[start + x * stride];
}

function fill(file: number, header: Header, bands: readonly number[], lattice: Lattice, planes: Float32Array): void {
  const { width, height } = sizeOfLattice(lattice);
  const strides = stridesOf(header);
  const together =
    header.interleave === 'bip' || (header.interleave === 'bil' && bands.length >= WHOLE_LINE_SHARE * header.bands);
  const stride = lattice.step * strides.x;
  const readSpan = spanReader(
    file,
    header,
    (width - 1) * stride + (together ? (header.bands - 1) * strides.band : 0) + 1,
  );
  for (let y = 0; y < height; y++) {
    const start = (lattice.y + y * lattice.step) * strides.y + lattice.x * strides.x;
    const line = together ? readSpan(start) : undefined;
    bands.forEach((band, plane) => {
      const row = planes.subarray((plane * height + y) * width, (plane * height + y + 1) * width);
      if (line) gather(line, band * strides.band, stride, row);
      else gather(readSpan(start + band * strides.band), 0, stride, row);
    });
  }
}

/** Keeps no file open between reads, so there is nothing to close. */
export async function openRaster(pair: EnviPair): Promise<Raster> {
  const [header, { size }] = await Promise.all([readHeader(pair.header), stat(pair.data)]);
  if (size < bytesOf(header)) throw cutShort(size, header);
  return {
    header,
    read(bands, lattice, into) {
      const { width, height } = sizeOfLattice(lattice);
      const length = bands.length * height * width;
      const planes = into?.subarray(0, length) ?? new Float32Array(length);
      const file = openSync(pair.data, 'r');
      try {
        fill(file, header, bands, lattice, planes);
      } finally {
        closeSync(file);
      }
      return planes;
    },
  };
}
