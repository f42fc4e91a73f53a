import { LabError } from '../../../shared/errors.ts';
import { type Cube, nearestBand } from '../../vision/cube.ts';
import type { Input } from '../inputs.ts';

export type BandsInput = Extract<Input, { kind: 'bands' }>;

/** In nanometres: about the width of a line camera's band. */
const REACH = 5;

function checkQuantity({ quantity }: BandsInput, cube: Cube): void {
  if (quantity === cube.quantity) return;
  throw new LabError(
    `Reflectance and raw counts cannot be mixed: the model takes ${quantity}, and a cube holds ${cube.quantity}. Keep a white reference beside every cube, for training and afterwards.`,
    `反射率与原始计数不能混用：模型需要${quantity === 'counts' ? '原始计数' : '反射率'}，而有数据为${cube.quantity === 'counts' ? '原始计数' : '反射率'}。训练和识别时，请为每份数据都配上白板参考。`,
  );
}

function bandAt(wanted: number, { numbered }: BandsInput, cube: Cube): number {
  const band = nearestBand(cube.wavelengths, wanted);
  const gap = Math.abs(cube.wavelengths[band] - wanted);
  if (numbered === cube.numbered && gap <= (numbered ? 0 : REACH)) return band;
  const covered = `${cube.numbered ? '#' : ''}${cube.wavelengths[0]}–${cube.wavelengths.at(-1)}${cube.numbered ? '' : ' nm'}`;
  const needed = numbered ? `#${wanted}` : `${wanted} ± ${REACH} nm`;
  throw new LabError(
    `The model needs a band at ${needed}, and a cube with the bands ${covered} has none. Use cubes of one camera and setting.`,
    `模型需要 ${needed} 处的波段，而波段为 ${covered} 的数据中没有。请使用同一相机、同一设置采集的数据。`,
  );
}

/** The input's bands in the cube's central window. Nothing else is read. */
export function readBands(input: BandsInput, cube: Cube): Float32Array {
  const { side, step = 1, wavelengths } = input;
  const span = (side - 1) * step + 1;
  checkQuantity(input, cube);
  if (span > Math.min(cube.width, cube.height)) {
    throw new LabError(
      `The model reads a window of ${span} × ${span} pixels, and this cube has ${cube.width} × ${cube.height}. Scan a larger area.`,
      `模型读取 ${span} × ${span} 像素的区域，而该数据只有 ${cube.width} × ${cube.height}。请扩大扫描范围。`,
    );
  }
  const bands = wavelengths.map((wavelength) => bandAt(wavelength, input, cube));
  return cube.read(bands, {
    x: (cube.width - span) >> 1,
    y: (cube.height - span) >> 1,
    width: span,
    height: span,
    step,
  });
}
