import { Box, Button, Link, useTheme } from '@mui/material';
import { LineChart } from '@mui/x-charts/LineChart';
import { Users } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { fixed } from '../../shared/panel/figures.ts';
import { text } from '../../shared/text.ts';
import { useQueryOf } from '../api/queries.ts';
import { EmptyState } from '../components/EmptyState.tsx';
import { Section } from '../components/Section.tsx';
import { dateTime } from '../i18n/format.ts';
import { useText } from '../i18n/language.ts';
import { ListBeside } from './ListBeside.tsx';
import { PerformanceTable } from './results/PerformanceTable.tsx';

const TRENDS = [
  ['agreement', text('Agreement r', '一致性 r')],
  ['repeatability', text('Repeatability SD', '重复性标准差')],
  ['bias', text('Bias', '偏差')],
] as const;

export function TastersPage(): ReactNode {
  const t = useText();
  const [wanted, setWanted] = useState<string>();
  const tasters = useQueryOf('tasters.list', {}).data;
  if (!tasters) return null;
  if (tasters.length === 0) {
    return (
      <EmptyState
        icon={Users}
        title={t('No tasters yet', '还没有审评员')}
        hint={t(
          'Hold or import a tasting, and each taster’s record starts here.',
          '进行或导入一次审评后，即可在此查看各审评员的档案。',
        )}
      >
        <Button variant="contained" href="#/panel">
          {t('Go to Tastings', '前往审评')}
        </Button>
      </EmptyState>
    );
  }
  const chosen = wanted ?? tasters[0].name;
  const items = tasters.map(({ name, tastings }) => ({
    key: name,
    name,
    detail: t(`Tastings: ${tastings}`, `${tastings} 次审评`),
  }));
  return (
    <ListBeside label={t('Tasters', '审评员')} items={items} chosen={chosen} onChoose={setWanted}>
      <TasterRecord name={chosen} />
    </ListBeside>
  );
}

function TasterRecord({ name }: { name: string }): ReactNode {
  const t = useText();
  const { palette } = useTheme();
  const record = useQueryOf('tasters.record', { name }).data;
  if (!record) return null;
  if (record.length === 0)
    return <Section title={name} hint={t('The record begins when a tasting is closed.', '审评结束后才会计入档案。')} />;

  const trends = TRENDS.filter(([figure]) => record.filter((entry) => entry[figure] !== null).length > 1);
  const day = (place: number): string => dateTime(record[place].heldAt).slice(0, 10);
  return (
    <>
      <Box sx={{ display: 'grid', gridTemplateColumns: 'repeat(3, minmax(0, 1fr))', gap: 1.5 }}>
        {trends.map(([figure, title]) => (
          <Section key={figure} title={t(title)}>
            <LineChart
              height={180}
              skipAnimation
              yAxis={[{ width: 56, valueFormatter: (value: number) => fixed(value) }]}
              xAxis={[{ scaleType: 'band', data: [...record.keys()], valueFormatter: day }]}
              series={[
                {
                  data: record.map((entry) => entry[figure]),
                  color: palette.primary.main,
                  curve: 'linear',
                  showMark: true,
                  valueFormatter: (value) => fixed(value),
                },
              ]}
            />
          </Section>
        ))}
      </Box>
      <Section title={name}>
        <PerformanceTable
          heading={t('Tasting', '审评')}
          rows={record
            .map((entry, place): [ReactNode, typeof entry] => [
              <Link key={entry.tastingId} href={`#/panel/${entry.tastingId}`}>
                {day(place)} {entry.tasting}
              </Link>,
              entry,
            ])
            .reverse()}
        />
      </Section>
    </>
  );
}
