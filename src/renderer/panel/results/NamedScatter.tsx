import { useTheme } from '@mui/material';
import { ChartsReferenceLine } from '@mui/x-charts/ChartsReferenceLine';
import { useDrawingArea, useXScale, useYScale } from '@mui/x-charts/hooks';
import { ScatterChart } from '@mui/x-charts/ScatterChart';
import type { ReactNode } from 'react';
import { fixed } from '../../../shared/panel/figures.ts';
import { FRAME, LABEL_STYLE } from '../../components/chartFrame.ts';

interface Point {
  name: string;
  x: number;
  y: number;
}

interface Props {
  points: Point[];
  labels: [x: string, y: string];
  /** Where to draw guide lines. */
  guides: { x?: number; y?: number };
}

export const PLOT_HEIGHT = 320;

/** Wide enough for the guide, and for the outermost points' names. */
function reach(values: number[], guide = 0): { min: number; max: number } {
  const [min, max] = [Math.min(guide, ...values), Math.max(guide, ...values)];
  const margin = 0.12 * (max - min || 1);
  return { min: min < 0 ? min - margin : 0, max: max + margin };
}

/** In pixels: names that start within this of each other would overprint. */
const NAME = { width: 56, height: 13 };

/** Each name points towards the middle, so none is cut off, and steps down past those already written. */
function Names({ points }: Pick<Props, 'points'>): ReactNode {
  const [toX, toY] = [useXScale<'linear'>(), useYScale<'linear'>()];
  const { left, width, top, height } = useDrawingArea();
  const written: Point[] = [];
  for (const point of points.toSorted((a, b) => b.y - a.y)) {
    const x = toX(point.x);
    const above = written.filter((other) => Math.abs(other.x - x) < NAME.width);
    const [wanted, free] = [toY(point.y) - 4, Math.max(...above.map(({ y }) => y + NAME.height))];
    // In a crowd it is better to overprint than to stray from the point.
    const y = free - wanted > 2 * NAME.height ? wanted : Math.max(wanted, free);
    // Below the plot lie the axis's figures, so there it steps up instead.
    written.push({
      name: point.name,
      x,
      y: y > top + height ? Math.min(...above.map((other) => other.y)) - NAME.height : y,
    });
  }
  return written.map(({ name, x, y }) => {
    const leftwards = x > left + width / 2;
    return (
      <text
        key={name}
        x={x}
        dx={leftwards ? -6 : 6}
        y={y}
        textAnchor={leftwards ? 'end' : 'start'}
        fontSize={11}
        fill="currentColor"
      >
        {name}
      </text>
    );
  });
}

export function NamedScatter({ points, labels, guides }: Props): ReactNode {
  const { palette } = useTheme();
  const lineStyle = { stroke: palette.text.disabled, strokeDasharray: '4 4' };
  const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
  return (
    <ScatterChart
      {...FRAME}
      height={PLOT_HEIGHT}
      xAxis={[{ label: labels[0], labelStyle: LABEL_STYLE, ...reach(xs, guides.x) }]}
      yAxis={[{ label: labels[1], labelStyle: LABEL_STYLE, width: 60, ...reach(ys, guides.y) }]}
      series={[
        {
          color: palette.primary.main,
          data: points.map(({ x, y }, id) => ({ x, y, id })),
          valueFormatter: (value, { dataIndex }) =>
            `${points[dataIndex].name}: ${fixed(value?.x)}, ${fixed(value?.y, 3)}`,
        },
      ]}
    >
      {guides.x !== undefined && <ChartsReferenceLine x={guides.x} lineStyle={lineStyle} />}
      {guides.y !== undefined && <ChartsReferenceLine y={guides.y} lineStyle={lineStyle} />}
      <Names points={points} />
    </ScatterChart>
  );
}
