import { LabError } from '../../shared/errors.ts';
import type { Size } from '../../shared/geometry/outline.ts';
import type { Picture } from './picture.ts';
import { damagedPicture, requireSizeWithinLimit } from './pictureFaults.ts';

const FILE_HEADER = 14;
/** OS/2's header, with 16-bit sizes and three bytes a palette entry. */
const CORE_HEADER = 12;
const [PLAIN, RLE8, RLE4, BIT_FIELDS] = [0, 1, 2, 3];
const DEPTHS: Record<number, number[]> = {
  [PLAIN]: [1, 2, 4, 8, 16, 24, 32],
  [RLE8]: [8],
  [RLE4]: [4],
  [BIT_FIELDS]: [16, 32],
};

interface Header extends Size {
  topDown: boolean;
  depth: number;
  compression: number;
  palette: Buffer;
  paletteStep: number;
  pixels: Buffer;
  /** Bytes from one uncompressed row to the next. */
  stride: number;
}

/** Throws a RangeError if the file ends within the header. */
export function readBmpHeader(file: Buffer): Header {
  const [offset, length] = [file.readUInt32LE(10), file.readUInt32LE(14)];
  const core = length === CORE_HEADER;
  const width = core ? file.readUInt16LE(18) : file.readInt32LE(18);
  const rows = core ? file.readUInt16LE(20) : file.readInt32LE(22);
  const depth = file.readUInt16LE(core ? 24 : 28);
  const compression = core ? PLAIN : file.readUInt32LE(30);
  if (width <= 0 || rows === 0 || offset < FILE_HEADER + length) throw damagedPicture();
  const size = { width, height: Math.abs(rows) };
  requireSizeWithinLimit(size);
  if (!DEPTHS[compression]?.includes(depth)) {
    throw new LabError(
      `A BMP of ${depth} bits with compression ${compression} cannot be read. Save it as PNG or as a 24-bit BMP.`,
      `无法读取 ${depth} 位、压缩方式为 ${compression} 的 BMP。请另存为 PNG 或 24 位 BMP。`,
    );
  }
  return {
    ...size,
    topDown: rows < 0,
    depth,
    compression,
    palette: file.subarray(FILE_HEADER + length, offset),
    paletteStep: core ? 3 : 4,
    pixels: file.subarray(offset),
    stride: Math.ceil((width * depth) / 32) * 4,
  };
}

/** The nth value of `depth` bits after `start`; the leftmost pixel is in the high bits. */
function packedAt(bytes: Uint8Array, start: number, nth: number, depth: number): number {
  const bit = nth * depth;
  return (bytes[start + (bit >> 3)] >> (8 - depth - (bit & 7))) & ((1 << depth) - 1);
}

/** The same picture with one byte for each palette index. Pixels that the runs skip take index 0. */
function expandRuns(header: Header): Header {
  const { pixels, width, height, depth } = header;
  const indices = new Uint8Array(width * height);
  for (let at = 0, x = 0, y = 0; y < height; ) {
    const [count, value] = [pixels.readUInt8(at), pixels.readUInt8(at + 1)];
    at += 2;
    if (count > 0) {
      for (let i = 0; i < count && x < width; i++) {
        indices[y * width + x++] = packedAt(pixels, at - 1, i % (8 / depth), depth);
      }
    } else if (value === 0) [x, y] = [0, y + 1];
    else if (value === 1) break;
    else if (value === 2) [x, y, at] = [x + pixels.readUInt8(at), y + pixels.readUInt8(at + 1), at + 2];
    else {
      for (let i = 0; i < value && x < width; i++) indices[y * width + x++] = packedAt(pixels, at, i, depth);
      at += Math.ceil((value * depth) / 16) * 2;
    }
  }
  return { ...header, pixels: Buffer.from(indices.buffer), depth: 8, stride: width };
}

/** Converts the stored row that starts at `from` to red, green and blue. */
type RowReader = (from: number, row: Uint8Array) => void;

function paletteRows({ pixels, palette, paletteStep, depth, width }: Header): RowReader {
  return (from, row) => {
    for (let x = 0; x < width; x++) {
      const entry = packedAt(pixels, from, x, depth) * paletteStep;
      if (entry + 3 > palette.length) throw damagedPicture();
      for (let channel = 0; channel < 3; channel++) row[x * 3 + channel] = palette[entry + 2 - channel];
    }
  };
}

function byteRows({ pixels, depth }: Header): RowReader {
  return (from, row) => {
    for (let to = 0, at = from; to < row.length; to += 3, at += depth >> 3) {
      row[to] = pixels[at + 2];
      row[to + 1] = pixels[at + 1];
      row[to + 2] = pixels[at];
    }
  };
}

function bitFieldRows({ pixels, depth, width }: Header, masks: number[]): RowReader {
  return (from, row) => {
    for (let x = 0; x < width; x++) {
      const word = depth === 16 ? pixels.readUInt16LE(from + x * 2) : pixels.readUInt32LE(from + x * 4);
      for (let channel = 0; channel < 3; channel++) {
        row[x * 3 + channel] = (((word & masks[channel]) >>> 0) * 255) / masks[channel] + 0.5;
      }
    }
  };
}

function rowReader(header: Header, file: Buffer): RowReader {
  if (header.depth <= 8) return paletteRows(header);
  if (header.compression === BIT_FIELDS) {
    const masks = [54, 58, 62].map((at) => file.readUInt32LE(at));
    return bitFieldRows(header, masks);
  }
  return header.depth === 16 ? bitFieldRows(header, [0x7c00, 0x03e0, 0x001f]) : byteRows(header);
}

/** The fourth byte of a 32-bit pixel is ignored: cameras leave it at zero, which is not meant as transparent. */
export function decodeBmp(file: Buffer): Picture {
  const stored = readBmpHeader(file);
  const header = stored.compression === RLE8 || stored.compression === RLE4 ? expandRuns(stored) : stored;
  const { width, height, stride, topDown } = header;
  if (header.pixels.length < (height - 1) * stride + (width * header.depth) / 8) throw damagedPicture();
  const readRow = rowReader(header, file);
  const data = new Uint8Array(width * height * 3);
  for (let y = 0; y < height; y++) {
    readRow((topDown ? y : height - 1 - y) * stride, data.subarray(y * width * 3, (y + 1) * width * 3));
  }
  return { width, height, data };
}
