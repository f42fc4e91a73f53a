import { alpha, useTheme } from '@mui/material';
import { type ReactNode, useState } from 'react';
import type { Correlation } from '../../../main/panel/statistics/correlation.ts';
import type { PanelReport } from '../../../main/panel/statistics/report.ts';
import { fixed, pValue } from '../../../shared/panel/figures.ts';
import { useQueryOf } from '../../api/queries.ts';
import { Choice } from '../../components/Choice.tsx';
import { FigureTable } from '../../components/FigureTable.tsx';
import { Section } from '../../components/Section.tsx';
import { useText } from '../../i18n/language.ts';
import { PerformanceTable } from './PerformanceTable.tsx';

export function Performance({ report, tastingId }: { report: PanelReport; tastingId: number }): ReactNode {
  const t = useText();
  const { palette } = useTheme();
  const [attribute, setAttribute] = useState<number | null>(null);
  const ofAttribute = useQueryOf('tastings.correlations', attribute === null ? null : { tastingId, attribute }).data;
  const matrix = attribute === null ? report.pearson : ofAttribute;
  const names = report.tasters.map(({ name }) => name);
  const cell = ({ r, p }: Correlation): ReactNode => {
    const background = alpha(palette[Number(r) < 0 ? 'error' : 'primary'].main, 0.35 * Math.abs(Number(r)));
    return (
      <div style={{ background, margin: '-4px -7px', padding: '2px 7px' }}>
        {fixed(r)}
        <div style={{ fontSize: 11 }}>{pValue(p)}</div>
      </div>
    );
  };

  return (
    <>
      <Section
        title={t('Each taster', '各审评员')}
        hint={t(
          'Judged on the attributes on which the panel tells the samples apart.',
          '仅依据小组能区分样品的因子进行评价。',
        )}
      >
        <PerformanceTable
          heading={t('Taster', '审评员')}
          rows={report.tasters.map((taster) => [taster.name, taster])}
        />
      </Section>
      {report.pearson && (
        <Section
          title={t('Pearson correlation between tasters', '审评员之间的 Pearson 相关')}
          hint={t('r, with its two-sided p-value beneath.', '每格上方是 r，下方是双侧 p 值。')}
          actions={
            <Choice
              label={t('Of', '依据')}
              value={attribute}
              options={[
                [null, report.total ? t('Totals', '总分') : t('All attributes', '全部因子')],
                ...report.attributes.map(({ name }, place) => [place, name] as const),
              ]}
              onChange={setAttribute}
              sx={{ minWidth: 180 }}
            />
          }
        >
          <FigureTable
            label={t('Pearson matrix', 'Pearson 相关矩阵')}
            head={[t('Taster', '审评员'), ...names]}
            rows={(matrix ?? []).map((row, a) => [names[a], ...row.map((pair, b) => (a === b ? '' : cell(pair)))])}
          />
        </Section>
      )}
    </>
  );
}
