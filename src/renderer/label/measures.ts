import { LENGTH_POWERS, type Measure, scaled } from '../../shared/labeling.ts';
import type { Measurements } from '../../shared/measurements.ts';
import { type Text, text } from '../../shared/text.ts';

export const MEASURE_NAMES: Record<Measure, Text> = {
  area: text('Area', '面积'),
  perimeter: text('Perimeter', '周长'),
  length: text('Length', '长度'),
  width: text('Width', '宽度'),
  diameter: text('Diameter', '等效直径'),
  diagonal: text('Diagonal', '对角线长'),
  circularity: text('Circularity', '圆形度'),
  compactness: text('Compactness', '紧凑度'),
  rectangularity: text('Rectangularity', '矩形度'),
  slenderness: text('Slenderness', '细长度'),
  linearity: text('Linearity', '直线度'),
};

/** With its unit, such as "12.4 mm²". */
export function formatMeasure(measurements: Measurements, measure: Measure, mmPerPixel: number | null): string {
  const value = scaled(measurements[measure], measure, mmPerPixel);
  const unit = mmPerPixel ? 'mm' : 'px';
  const digits = value.toLocaleString(
    'en',
    value < 1000 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 0 },
  );
  return digits + ['', ` ${unit}`, ` ${unit}²`][LENGTH_POWERS[measure]];
}
