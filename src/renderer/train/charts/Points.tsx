import { ScatterChart } from '@mui/x-charts/ScatterChart';
import type { ReactNode } from 'react';
import { type Axis, axisOf, FRAME } from '../../components/chartFrame.ts';

/** Lets a crowd of points show as darker. */
const TRANSLUCENT = 'a0';

interface Props {
  x: Axis;
  y: Axis;
  /** Colours are #rrggbb. */
  series: { label: string; colour: string; data: { x: number; y: number }[] }[];
  /** Drawn over the points. */
  children?: ReactNode;
}

export function Points({ x, y, series, children }: Props): ReactNode {
  const [across, up] = [axisOf(x), axisOf(y)];
  return (
    <ScatterChart
      {...FRAME}
      height={280}
      hideLegend={series.length < 2}
      xAxis={[across]}
      yAxis={[{ ...up, width: 72 }]}
      series={series.map(({ label, colour, data }) => ({
        label,
        data,
        color: colour + TRANSLUCENT,
        markerSize: 2.5,
        valueFormatter: (point) => point && `${across.valueFormatter(point.x)}, ${up.valueFormatter(point.y)}`,
      }))}
    >
      {children}
    </ScatterChart>
  );
}
