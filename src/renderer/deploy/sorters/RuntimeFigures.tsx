import { Alert, Table, TableBody, TableCell, TableHead, TableRow } from '@mui/material';
import type { ReactNode } from 'react';
import type { Status } from '../../../main/line/runtime/status.ts';
import { DRIFT_LIMIT } from '../../../shared/line/terms.ts';
import { percent } from '../../../shared/percent.ts';
import { text } from '../../../shared/text.ts';
import { Figures } from '../../components/Figures.tsx';
import { Swatch } from '../../components/Swatch.tsx';
import { count } from '../../i18n/format.ts';
import { useText } from '../../i18n/language.ts';

const TRAIT_NAMES = {
  area: text('Area', '面积'),
  red: text('Red', '红'),
  green: text('Green', '绿'),
  blue: text('Blue', '蓝'),
};

export function RuntimeFigures({ status, budgetMs }: { status: Status; budgetMs: number | null }): ReactNode {
  const t = useText();
  const { counts, latencyMs, classes, drift, feedDrive } = status;
  const budget = budgetMs === null ? '' : t(` (of ${budgetMs})`, `（预算 ${budgetMs}）`);
  return (
    <>
      {latencyMs && budgetMs !== null && latencyMs.p99 > budgetMs && (
        <Alert severity="warning">
          {t('Some frames take longer than the time budget.', '部分帧的耗时超出了时间预算。')}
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
          [t('Frames dropped', '丢帧数'), count(counts.dropped)],
          ...(feedDrive === null ? [] : [[t('Feeder', '给料强度'), percent(feedDrive, 0)] as [string, string]]),
        ]}
      />
      {classes.length > 0 && (
        <Table>
          <TableHead>
            <TableRow>
              <TableCell>{t('Class shares', '类别占比')}</TableCell>
              <TableCell align="right">{t('On the line', '产线')}</TableCell>
              <TableCell align="right">{t('In training', '训练集')}</TableCell>
            </TableRow>
          </TableHead>
          <TableBody>
            {classes.map(({ name, colour, share, trainingShare }) => (
              <TableRow key={name}>
                <TableCell>
                  <Swatch colour={colour} />
                  {name}
                </TableCell>
                <TableCell align="right">{percent(share)}</TableCell>
                <TableCell align="right">{percent(trainingShare)}</TableCell>
              </TableRow>
            ))}
          </TableBody>
        </Table>
      )}
      {drift.length > 0 && (
        <Table sx={{ whiteSpace: 'nowrap' }}>
          <TableHead>
            <TableRow>
              <TableCell>{t('Drift', '漂移')}</TableCell>
              {drift.map(({ trait }) => (
                <TableCell key={trait} align="right">
                  {t(TRAIT_NAMES[trait])}
                </TableCell>
              ))}
            </TableRow>
          </TableHead>
          <TableBody>
            <TableRow>
              <TableCell>{t('In training σ', '训练集 σ')}</TableCell>
              {drift.map(({ trait, shift }) => (
                <TableCell
                  key={trait}
                  align="right"
                  sx={Math.abs(shift) > DRIFT_LIMIT ? { color: 'warning.main', fontWeight: 700 } : {}}
                >
                  {shift.toLocaleString('en', {
                    signDisplay: 'exceptZero',
                    minimumFractionDigits: 1,
                    maximumFractionDigits: 1,
                  })}
                </TableCell>
              ))}
            </TableRow>
          </TableBody>
        </Table>
      )}
    </>
  );
}
