import { Alert, Box } from '@mui/material';
import type { ReactNode } from 'react';
import type { Status } from '../../../main/line/runtime/status.ts';
import { DRIFT_LIMIT } from '../../../shared/line/terms.ts';
import { percent } from '../../../shared/percent.ts';
import { text } from '../../../shared/text.ts';
import { Figures } from '../../components/Figures.tsx';
import { FigureTable } from '../../components/FigureTable.tsx';
import { Swatch } from '../../components/Swatch.tsx';
import { count } from '../../i18n/format.ts';
import { useText } from '../../i18n/language.ts';

const TRAIT_NAMES = {
  area: text('Area', '面积'),
  red: text('Red', '红'),
  green: text('Green', '绿'),
  blue: text('Blue', '蓝'),
};

function Shift({ shift }: { shift: number }): ReactNode {
  const words = shift.toLocaleString('en', {
    signDisplay: 'exceptZero',
    minimumFractionDigits: 1,
    maximumFractionDigits: 1,
  });
  return <Box sx={Math.abs(shift) > DRIFT_LIMIT ? { color: 'warning.main', fontWeight: 700 } : {}}>{words}</Box>;
}

export function RuntimeFigures({ status, budgetMs }: { status: Status; budgetMs: number | null }): ReactNode {
  const t = useText();
  const { counts, latencyMs, classes, drift, feedDrive } = status;
  const budget = budgetMs === null ? '' : t(` (of ${budgetMs})`, `（上限 ${budgetMs}）`);
  return (
    <>
      {latencyMs && budgetMs !== null && latencyMs.p99 > budgetMs && (
        <Alert severity="warning">
          {t('Some frames take longer than the time budget.', '部分帧的耗时超出了耗时上限。')}
        </Alert>
      )}
      <Figures
        figures={[
          [t('Pieces a second', '每秒物料数'), count(Math.round(status.piecesPerSecond))],
          [t('Frames a second', '每秒帧数'), status.framesPerSecond.toFixed(1)],
          [t('Latency, median', '延迟中位数'), latencyMs ? `${latencyMs.median.toFixed(1)} ms` : '–'],
          [t('Latency, p99', '延迟 p99') + budget, latencyMs ? `${latencyMs.p99.toFixed(1)} ms` : '–'],
          [
            t('Shots missed', '漏喷次数'),
            `${count(counts.late + counts.beside + counts.unsent)} / ${count(counts.fired + counts.late + counts.beside)}`,
          ],
          [t('Foreign matter', '未知异物'), count(counts.unknown)],
          [t('Frames dropped', '丢帧数'), count(counts.dropped)],
          ...(feedDrive === null ? [] : [[t('Feeder', '给料强度'), percent(feedDrive, 0)] as [string, string]]),
        ]}
      />
      {classes.length > 0 && (
        <FigureTable
          head={[t('Class shares', '类别占比'), t('On the line', '产线'), t('In training', '训练集')]}
          rows={classes.map(({ name, colour, share, trainingShare }) => [
            <span key={name}>
              <Swatch colour={colour} />
              {name}
            </span>,
            percent(share),
            percent(trainingShare),
          ])}
        />
      )}
      {drift.length > 0 && (
        <FigureTable
          head={[t('Drift', '漂移'), ...drift.map(({ trait }) => t(TRAIT_NAMES[trait]))]}
          rows={[
            [t('In training σ', '训练集 σ'), ...drift.map(({ trait, shift }) => <Shift key={trait} shift={shift} />)],
          ]}
        />
      )}
    </>
  );
}
