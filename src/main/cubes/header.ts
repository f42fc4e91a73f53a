import { LabError } from '../../shared/errors.ts';
import type { Size } from '../../shared/geometry/outline.ts';
import type { Spectrometry } from '../vision/cube.ts';

/** By ENVI's `data type`. The complex types, 6 and 9, hold no reflectance. */
export const DATA_TYPES = {
  1: Uint8Array,
  2: Int16Array,
  3: Int32Array,
  4: Float32Array,
  5: Float64Array,
  12: Uint16Array,
  13: Uint32Array,
  14: BigInt64Array,
  15: BigUint64Array,
};

const INTERLEAVES = ['bil', 'bip', 'bsq'] as const;
const LIMITS = { gigabytes: 16, bands: 4096, side: 50_000, pixels: 50_000_000, lineValues: 2 ** 24 };

/** An ENVI header. Its `samples` are the width, and its `lines` the height. */
export interface Header extends Size, Omit<Spectrometry, 'quantity'> {
  bands: number;
  dataType: keyof typeof DATA_TYPES;
  interleave: (typeof INTERLEAVES)[number];
  bigEndian: boolean;
  /** Bytes before the first value. */
  offset: number;
  /** The stored value of a reflectance of 1. */
  scaleFactor: number | undefined;
  /** The stored value that marks a pixel without data. */
  ignored: number | undefined;
}

type Fields = Map<string, string>;

export const isFloat = ({ dataType }: Header): boolean => dataType === 4 || dataType === 5;

/** The least size of the data file. */
export function bytesOf({ offset, width, height, bands, dataType }: Header): number {
  return offset + width * height * bands * DATA_TYPES[dataType].BYTES_PER_ELEMENT;
}

/** Lines of `name = value`. A value in braces can run over lines and hold `=`; a line that opens with `;` is a comment. */
function fieldsOf(content: string): Fields {
  const entries = content.replace(/^[ \t]*;.*/gm, '').matchAll(/^([^=\r\n\u2028\u2029]+)=(?:\s*\{([^}]*)|(.*))/gm);
  return new Map(
    entries.map(([, name, braced, plain]) => [
      name.trim().toLowerCase().replace(/\s+/g, ' '),
      (braced ?? plain).trim(),
    ]),
  );
}

function badField(fields: Fields, name: string, en: string, zh: string): LabError {
  const value = fields.get(name)?.slice(0, 40);
  return new LabError(
    `The header's "${name}" is ${value ? `"${value}"` : 'missing'}, and must be ${en}. Save the cube again as ENVI.`,
    `头文件的“${name}”${value ? `为“${value}”` : '缺失'}，应为${zh}。请重新保存为 ENVI 格式。`,
  );
}

function wholeNumber(fields: Fields, name: string, least: number): number {
  const value = Number(fields.get(name) ?? 0);
  if (Number.isSafeInteger(value) && value >= least) return value;
  throw badField(fields, name, `a whole number from ${least}`, `不小于 ${least} 的整数`);
}

function oneOf<Option extends string>(
  fields: Fields,
  name: string,
  options: readonly Option[],
  usual?: Option,
): Option {
  const option = options.find((other) => other === (fields.get(name)?.toLowerCase() ?? usual));
  if (option) return option;
  throw badField(fields, name, `one of ${options.join(', ')}`, `以下之一：${options.join('、')}`);
}

function optionalNumber(fields: Fields, name: string): number | undefined {
  const value = Number.parseFloat(fields.get(name) ?? '');
  return Number.isFinite(value) ? value : undefined;
}

/** Infrared software names its unit only in the plot's titles, and no optical band lies under 100 nm. */
function toNanometres(fields: Fields, values: number[]): number[] {
  const unit = `${fields.get('wavelength units')} ${fields.get('z plot titles')}`.toLowerCase();
  if (/wavenumber|cm-1/.test(unit)) return values.map((value) => Number((1e7 / value).toPrecision(7)));
  const isMicrometres = /^(micro|[uµμ]m)/.test(unit) || values.every((value) => value < 100);
  return isMicrometres ? values.map((value) => Number((1000 * value).toPrecision(7))) : values;
}

function axisOf(fields: Fields, bands: number): Pick<Header, 'wavelengths' | 'numbered'> {
  const values = (fields.get('wavelength')?.match(/[^\s,]+/g) ?? []).map(Number);
  if (
    values.length > 0 &&
    (values.length !== bands || !values.every((value) => value === 0 || (value > 1e-6 && value < 1e9)))
  ) {
    throw badField(fields, 'wavelength', `${bands} numbers, one for each band`, ` ${bands} 个数值（每个波段一个）`);
  }
  const numbered =
    values.includes(0) ||
    values.every((value, band) => value === band + 1) ||
    /^index/i.test(fields.get('wavelength units') ?? '');
  return {
    numbered,
    wavelengths: numbered ? Array.from({ length: bands }, (_, band) => band + 1) : toNanometres(fields, values),
  };
}

function checkLimits(width: number, height: number, bands: number, valueBytes: number): void {
  const fits =
    width * height * bands * valueBytes <= LIMITS.gigabytes * 2 ** 30 &&
    bands <= LIMITS.bands &&
    Math.max(width, height) <= LIMITS.side &&
    width * height <= LIMITS.pixels &&
    width * bands <= LIMITS.lineValues;
  if (fits) return;
  throw new LabError(
    `The cube is ${width} × ${height} pixels in ${bands} bands. The limits are ${LIMITS.gigabytes} GB, ${LIMITS.bands} bands, ${LIMITS.side} pixels a side, ${LIMITS.pixels} in all and ${LIMITS.lineValues} values a line. Crop or bin it.`,
    `该高光谱数据为 ${width} × ${height} 像素、${bands} 个波段。上限为 ${LIMITS.gigabytes} GB、${LIMITS.bands} 个波段、边长 ${LIMITS.side} 像素、共 ${LIMITS.pixels} 像素、每行 ${LIMITS.lineValues} 个数值。请先裁剪或合并像元。`,
  );
}

export function parseHeader(content: string): Header {
  if (!/^\s*ENVI/i.test(content)) {
    throw new LabError(
      "This is not an ENVI header, which begins with the word ENVI. Save the cube as ENVI in the camera's software.",
      '这不是 ENVI 头文件（应以 ENVI 开头）。请在相机软件中另存为 ENVI 格式。',
    );
  }
  const fields = fieldsOf(content);
  const [width, height, bands] = ['samples', 'lines', 'bands'].map((name) => wholeNumber(fields, name, 1));
  const dataType = Number(oneOf(fields, 'data type', Object.keys(DATA_TYPES))) as Header['dataType'];
  checkLimits(width, height, bands, DATA_TYPES[dataType].BYTES_PER_ELEMENT);
  oneOf(fields, 'file compression', ['0'], '0');
  const scaleFactor = optionalNumber(fields, 'reflectance scale factor');
  return {
    width,
    height,
    bands,
    dataType,
    ...axisOf(fields, bands),
    interleave: oneOf(fields, 'interleave', INTERLEAVES),
    bigEndian: oneOf(fields, 'byte order', ['0', '1'], '0') === '1',
    offset: wholeNumber(fields, 'header offset', 0),
    scaleFactor: scaleFactor && scaleFactor > 0 ? scaleFactor : undefined,
    ignored: optionalNumber(fields, 'data ignore value'),
  };
}
