import { ChartsReferenceLine } from '@mui/x-charts/ChartsReferenceLine';
import { LineChart } from '@mui/x-charts/LineChart';
import type { ReactNode } from 'react';
import { paletteColour } from '../../../shared/palette.ts';
import { type Axis, axisOf, FRAME } from '../../components/chartFrame.ts';

const MARKED_POINTS = 20;

interface Props {
  /** With `even`, the values stand at equal steps, as suits a search's grid. */
  x: Axis & { values: number[]; even?: boolean };
  y: Axis;
  series: { label: string; data: number[] }[];
  /** Places along x to draw a line at. */
  marks?: number[];
}

export function Lines({ x: { values, even, ...x }, y, series, marks = [] }: Props): ReactNode {
  const { valueFormatter } = axisOf(y);
  const span = { min: Math.min(...values), max: Math.max(...values), tickMinStep: 1 };
  return (
    <LineChart
      {...FRAME}
      hideLegend={series.length < 2}
      xAxis={[{ ...axisOf(x), data: values, ...(even ? { scaleType: 'point' } : span) }]}
      yAxis={[{ ...axisOf(y), width: 72 }]}
      series={series.map((line, index) => ({
        ...line,
        curve: 'linear',
        color: paletteColour(index),
        showMark: values.length <= MARKED_POINTS,
        valueFormatter: (value) => (value === null ? null : valueFormatter(value)),
      }))}
    >
      {marks.map((mark) => (
        <ChartsReferenceLine key={mark} x={mark} lineStyle={{ strokeDasharray: '4 3' }} />
      ))}
    </LineChart>
  );
}
