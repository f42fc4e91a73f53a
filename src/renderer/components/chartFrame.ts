import { significant } from '../i18n/format.ts';

export interface Axis {
  label: string;
  write?(value: number): string;
}

/** Nothing moves: a chart is redrawn often while training runs, and may be copied to a file at any moment. */
export const FRAME = {
  height: 230,
  skipAnimation: true,
  margin: { left: 0, right: 24, top: 8, bottom: 0 },
  slotProps: { legend: { sx: { gap: '2px 12px', mx: 0 } } },
  grid: { horizontal: true },
};

export const LABEL_STYLE = { fontSize: 12 };

interface AxisSettings {
  label: string;
  labelStyle: { fontSize: number };
  valueFormatter(value: number): string;
}

export function axisOf({ label, write = significant }: Axis): AxisSettings {
  return { label, labelStyle: LABEL_STYLE, valueFormatter: (value) => write(value) };
}
