import { Box, Typography } from '@mui/material';
import { ChartsReferenceLine } from '@mui/x-charts/ChartsReferenceLine';
import { ScatterChart } from '@mui/x-charts/ScatterChart';
import type { ReactNode } from 'react';
import type { Run } from '../../../main/models/runs.ts';
import { paletteColour } from '../../../shared/palette.ts';
import { axisOf, FRAME } from '../../components/chartFrame.ts';
import { FigureTable } from '../../components/FigureTable.tsx';
import { Section } from '../../components/Section.tsx';
import { Swatch } from '../../components/Swatch.tsx';
import { significant } from '../../i18n/format.ts';
import { useText } from '../../i18n/language.ts';
import { figuresOf } from '../figures.ts';
import { CARDS, WIDE } from '../report/layout.ts';

/** The powers of ten from below the least of `values` to above the greatest. */
function decadesOver(values: number[]): number[] {
  const [first, last] = [Math.floor(Math.log10(Math.min(...values))), Math.ceil(Math.log10(Math.max(...values)))];
  return Array.from({ length: Math.max(2, last - first + 1) }, (_, at) => 10 ** (first + at));
}

/** What `auto` tried, by accuracy and by time on the line, and why it chose as it did. */
export function ChoiceChart({ run }: { run: Run }): ReactNode {
  const t = useText();
  const { candidates = [], millisecondsAllowed: limit, reasons } = run.report.findings;
  if (!reasons) return null;

  const [figure] = figuresOf(run.basis);
  const points = candidates.map(({ title, score, chosen, millisecondsPerSample: time = 0 }, at) => ({
    score,
    chosen,
    time,
    label: t(title),
    colour: paletteColour(at),
  }));
  const [across, up] = [t('ms a piece', '每个物料耗时（毫秒）'), t(figure.title)];
  const decades = decadesOver([...points.map(({ time }) => time), ...(limit ? [limit] : [])]);
  const scores = points.map(({ score }) => score);
  return (
    <Section
      title={t('How Auto chose', '“自动”方案的选择过程')}
      hint={reasons.map((reason) => t(reason)).join(t(' ', ''))}
      sx={WIDE}
    >
      <Box sx={CARDS}>
        {points.length > 1 && (
          <div>
            <ScatterChart
              {...FRAME}
              hideLegend
              xAxis={[
                {
                  ...axisOf({ label: across }),
                  scaleType: 'log',
                  min: decades[0],
                  max: decades.at(-1),
                  tickInterval: decades,
                },
              ]}
              yAxis={[
                {
                  ...axisOf({ label: up, write: figure.write }),
                  min: Math.min(...scores) - 0.03,
                  max: Math.min(1, Math.max(...scores) + 0.03),
                  width: 72,
                },
              ]}
              series={points.map(({ label, colour, chosen, time, score }) => ({
                label,
                color: colour,
                markerSize: chosen ? 8 : 4.5,
                data: [{ x: time, y: score }],
                valueFormatter: () => `${figure.write(score)}, ${significant(time)} ms`,
              }))}
            >
              {limit && (
                <ChartsReferenceLine
                  x={limit}
                  label={t("The line's limit", '产线耗时上限')}
                  labelAlign="end"
                  labelStyle={{ fontSize: 11 }}
                  lineStyle={{ strokeDasharray: '4 3' }}
                />
              )}
            </ScatterChart>
          </div>
        )}
        <div>
          <FigureTable
            head={[t('Method', '方法'), up, across]}
            rows={points.map(({ label, colour, score, time }) => [
              <span key={label}>
                <Swatch colour={colour} />
                {label}
              </span>,
              figure.write(score),
              significant(time),
            ])}
            strong={points.findIndex(({ chosen }) => chosen)}
          />
          <Typography variant="caption" color="textSecondary">
            {t(
              'These scores made the choice, so they flatter it; for the figures above, each lot was scored by a choice made without it. Times are for one thread of the computer that trained.',
              '这些得分用于择优，因此略偏高；上方的评估结果中，各批次均未参与对自身的择优。耗时按训练所用电脑的单线程计。',
            )}
          </Typography>
        </div>
      </Box>
    </Section>
  );
}
