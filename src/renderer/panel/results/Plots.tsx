import { Box, Stack, useTheme } from '@mui/material';
import { LineChart } from '@mui/x-charts/LineChart';
import { RadarChart } from '@mui/x-charts/RadarChart';
import { type ReactNode, useState } from 'react';
import stringWidth from 'string-width';
import type { AttributeReport, PanelReport } from '../../../main/panel/statistics/report.ts';
import { paletteColour } from '../../../shared/palette.ts';
import { fixed, SIGNIFICANT } from '../../../shared/panel/figures.ts';
import { percent } from '../../../shared/percent.ts';
import { Choice } from '../../components/Choice.tsx';
import { FRAME } from '../../components/chartFrame.ts';
import { Section } from '../../components/Section.tsx';
import { useText } from '../../i18n/language.ts';
import { NamesField } from '../NamesField.tsx';
import { NamedScatter, PLOT_HEIGHT } from './NamedScatter.tsx';

/** More lines than this cannot be told apart by colour. */
const MOST_IN_LEGEND = 8;
const MOST_LINES = 60;
/** In letters. */
const LONGEST_TICK = 32;

const shortened = (name: string, { location }: { location: string }): string =>
  location === 'tick' && name.length > 12 ? `${name.slice(0, 7)}…${name.slice(-3)}` : name;
const figure = (value: number | null): string => fixed(value);

export function Plots({ report }: { report: PanelReport }): ReactNode {
  const t = useText();
  const [place, setPlace] = useState(0);
  const options = report.total
    ? [{ ...report.total, name: t('Total', '总分') }, ...report.attributes]
    : report.attributes;
  const attribute = options[place];
  const points = attribute.tasters.flatMap(({ mse, p }, taster) =>
    mse === null || p === null ? [] : { name: report.tasters[taster].name, x: mse, y: p },
  );
  const choice = (
    <Choice
      label={t('Attribute', '因子')}
      value={place}
      options={options.map(({ name }, at) => [at, name])}
      onChange={setPlace}
      sx={{ minWidth: 160 }}
    />
  );
  return (
    <Box sx={{ display: 'grid', gridTemplateColumns: 'repeat(auto-fill, minmax(max(440px, 30%), 1fr))', gap: 1.5 }}>
      <Section
        title={t('Profile', '评分剖面')}
        hint={t('Each taster’s line, with the samples in the panel’s order.', '每位审评员一条线，样品按小组均值排序。')}
        actions={choice}
      >
        <Profile report={report} attribute={attribute} />
      </Section>
      {points.length > 0 && (
        <Section
          title={`${t('p against MSE', 'p–MSE 图')} · ${attribute.name}`}
          hint={t('Lower left is best: tells samples apart, and repeats well.', '越靠左下越好：区分能力强，重复性好。')}
        >
          <NamedScatter points={points} labels={['MSE', 'p']} guides={{ y: SIGNIFICANT }} />
        </Section>
      )}
      <ConsensusPlots consensus={report.consensus} />
      <Radar report={report} />
    </Box>
  );
}

function Profile({ report, attribute }: { report: PanelReport; attribute: AttributeReport }): ReactNode {
  const t = useText();
  const { palette } = useTheme();
  const order = report.samples
    .flatMap(({ name }, sample) => {
      const mean = attribute.means[sample];
      return mean === null ? [] : { name, sample, mean };
    })
    .sort((a, b) => a.mean - b.mean);
  // Slanted names need room below the axis, and the first of them to its left.
  const longest = Math.min(LONGEST_TICK, Math.max(...order.map(({ name }) => stringWidth(name))));
  const crowded = attribute.tasters.length > MOST_IN_LEGEND;
  const line = {
    curve: 'linear',
    valueFormatter: figure,
    highlightScope: { highlight: 'series', fade: 'global' },
  } as const;
  const lines = attribute.tasters.slice(0, MOST_LINES).map(({ own }, taster) => ({
    ...line,
    label: report.tasters[taster].name,
    connectNulls: true,
    color: paletteColour(taster) + (crowded ? '66' : ''),
    data: order.map(({ sample }) => own[sample]),
  }));
  const panel = {
    ...line,
    id: 'panel',
    label: t('Panel', '小组'),
    color: palette.text.primary,
    showMark: true,
    data: order.map(({ mean }) => mean),
  };
  return (
    <LineChart
      {...FRAME}
      height={PLOT_HEIGHT + 5 * longest}
      margin={{ left: Math.max(0, 6 * longest - 30) }}
      hideLegend={crowded}
      xAxis={[
        {
          scaleType: 'point',
          height: 30 + 5 * longest,
          tickLabelStyle: { angle: -40, textAnchor: 'end' },
          data: order.map(({ name }) => name),
        },
      ]}
      series={[...lines, panel]}
    />
  );
}

function ConsensusPlots({ consensus }: Pick<PanelReport, 'consensus'>): ReactNode {
  const t = useText();
  if (!consensus) {
    return (
      <Section
        title={t('Consensus PCA', '共识主成分分析')}
        hint={t('This needs three samples and two attributes.', '至少需要三个样品和两个因子。')}
      />
    );
  }
  const [first, second] = consensus.explained.map((share, axis) => `PC${axis + 1} (${percent(share)})`);
  const maps = [
    [t('Consensus PCA: samples', '共识主成分分析：样品'), consensus.samples],
    [t('Consensus PCA: loadings', '共识主成分分析：载荷'), consensus.attributes],
  ] as const;
  return maps.map(([title, points]) => (
    <Section key={title} title={title}>
      <NamedScatter points={points} labels={[first, second]} guides={{ x: 0, y: 0 }} />
    </Section>
  ));
}

function Radar({ report: { samples, attributes } }: { report: PanelReport }): ReactNode {
  const t = useText();
  const complete = samples.filter(({ means }) => !means.includes(null));
  const names = complete.map(({ name }) => name);
  const [shown, setShown] = useState(names.slice(0, 4));
  const title = t('Radar', '雷达图');
  if (attributes.length < 3 || complete.length === 0) {
    return (
      <Section title={title} hint={t('This needs a sample with three attributes.', '至少需要一个有三个因子的样品。')} />
    );
  }
  // Tea is scored between about 60 and 100, so an axis from 0 would make every sample look alike.
  const all = complete.flatMap(({ means }) => means as number[]).sort((a, b) => a - b);
  const max = Math.ceil(all[all.length - 1]);
  const min = Math.max(Math.min(0, Math.floor(all[0])), Math.floor(all[0] - (max - all[0]) / 4 - 0.5));
  return (
    <Section
      title={title}
      hint={t(
        `Panel means, from ${min} at the centre to ${max} at the rim.`,
        `小组均值；中心为 ${min}，外缘为 ${max}。`,
      )}
    >
      <Stack spacing={1}>
        <NamesField closed label={t('Samples', '样品')} options={names} value={shown} onChange={setShown} />
        <RadarChart
          height={PLOT_HEIGHT + 80}
          radar={{ labelFormatter: shortened, metrics: attributes.map(({ name }) => ({ name, min, max })) }}
          series={complete.flatMap(({ name, means }, place) =>
            shown.includes(name)
              ? { label: name, data: means as number[], color: paletteColour(place), valueFormatter: figure }
              : [],
          )}
        />
      </Stack>
    </Section>
  );
}
