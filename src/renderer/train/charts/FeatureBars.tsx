import { Typography } from '@mui/material';
import { BarChart } from '@mui/x-charts/BarChart';
import { ChartsReferenceLine } from '@mui/x-charts/ChartsReferenceLine';
import type { ReactNode } from 'react';
import { paletteColour } from '../../../shared/palette.ts';
import { type Axis, axisOf, FRAME } from '../../components/chartFrame.ts';
import { useText } from '../../i18n/language.ts';

const MOST_ROWS = 12;
const ROW_HEIGHT = 22;

interface Props {
  names: string[];
  x: Axis;
  /** The first sets the order. */
  series: { label: string; data: number[] }[];
  /** Orders by size, whatever the sign. */
  signed?: boolean;
  /** A value to draw a line at. */
  mark?: number;
}

/** The strongest features, as bars that lie level so that long names can be read. */
export function FeatureBars({ names, x, series, signed, mark }: Props): ReactNode {
  const t = useText();
  const axis = axisOf(x);
  const strengths = series[0].data.map(signed ? Math.abs : Number);
  const rows = [...names.keys()].sort((a, b) => strengths[b] - strengths[a]).slice(0, MOST_ROWS);
  const max = mark === undefined ? undefined : 1.04 * Math.max(mark, ...strengths);
  return (
    <>
      <BarChart
        {...FRAME}
        layout="horizontal"
        grid={{ vertical: true }}
        height={56 + ROW_HEIGHT * rows.length}
        hideLegend={series.length < 2}
        xAxis={[{ ...axis, max, tickNumber: 3 }]}
        yAxis={[
          {
            data: rows,
            width: 165,
            valueFormatter: (row: number) => names[row],
            tickLabelInterval: () => true,
            tickLabelStyle: { fontSize: 11 },
          },
        ]}
        series={series.map(({ label, data }, index) => ({
          label,
          data: rows.map((row) => data[row]),
          color: paletteColour(index),
          valueFormatter: (value) => (value === null ? null : axis.valueFormatter(value)),
        }))}
      >
        {mark !== undefined && <ChartsReferenceLine x={mark} lineStyle={{ strokeDasharray: '4 3' }} />}
      </BarChart>
      {rows.length < names.length && (
        <Typography variant="caption" color="textSecondary">
          {t(
            `The strongest ${rows.length} of ${names.length} features`,
            `${names.length} 个特征中最强的 ${rows.length} 个`,
          )}
        </Typography>
      )}
    </>
  );
}
