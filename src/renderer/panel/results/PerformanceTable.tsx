import type { ReactNode } from 'react';
import type { TasterReport } from '../../../main/panel/statistics/report.ts';
import { fixed } from '../../../shared/panel/figures.ts';
import { FigureTable } from '../../components/FigureTable.tsx';
import { useText } from '../../i18n/language.ts';

/** A row for each taster of a tasting, or for each tasting of a taster. */
export function PerformanceTable({ heading, rows }: { heading: string; rows: [ReactNode, TasterReport][] }): ReactNode {
  const t = useText();
  return (
    <FigureTable
      label={heading}
      head={[
        heading,
        t('Discrimination', '区分能力'),
        t('Agreement r', '一致性 r'),
        t('Repeatability SD', '重复性标准差'),
        t('Bias', '偏差'),
        t('In words', '评价'),
      ]}
      words={[5]}
      rows={rows.map(([name, { discriminated, tested, agreement, repeatability, bias, sentence }]) => [
        <span key="name" style={{ whiteSpace: 'nowrap' }}>
          {name}
        </span>,
        tested > 0 ? `${discriminated} / ${tested}` : '–',
        ...[fixed(agreement), fixed(repeatability), fixed(bias), t(sentence)],
      ])}
    />
  );
}
