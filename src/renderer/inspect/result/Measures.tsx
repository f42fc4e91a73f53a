import { Box, Typography } from '@mui/material';
import type { ReactNode } from 'react';
import type { Estimate, FieldResult, Inspection, PartResult, Sizes } from '../../../shared/inspection/result.ts';
import { percent } from '../../../shared/percent.ts';
import { Swatch } from '../../components/Swatch.tsx';
import { count, significant } from '../../i18n/format.ts';
import { useText } from '../../i18n/language.ts';
import { ResultBlock } from './ResultBlock.tsx';
import { ShareTable } from './ShareTable.tsx';

/** Figures side by side, each over its interval. */
function Estimates({
  estimates,
  write: usual = significant,
}: {
  estimates: [name: string, Estimate, write?: (value: number) => string][];
  write?(value: number): string;
}): ReactNode {
  return (
    <Box component="dl" sx={{ display: 'grid', gridAutoFlow: 'column', gridAutoColumns: '1fr', gap: 1 }}>
      {estimates.map(([name, { value, low, high }, write = usual]) => (
        <div key={name}>
          <Typography component="dt" variant="caption" color="textSecondary">
            {name}
          </Typography>
          <Typography component="dd" variant="h2">
            {write(value)}
          </Typography>
          <Typography component="dd" variant="caption" color="textSecondary">
            {write(low)} – {write(high)}
          </Typography>
        </div>
      ))}
    </Box>
  );
}

/** The lot's one answer, where the method gives a grade or a number. */
export function GradeOrNumber({ inspection: { grade, value, method } }: { inspection: Inspection }): ReactNode {
  const t = useText();
  if (value) {
    return (
      <ResultBlock title={t('Result', '测定结果')}>
        <Estimates estimates={[[method.target ?? '', value]]} />
      </ResultBlock>
    );
  }
  if (!grade) return null;
  const sure = percent(grade.confidence, 0);
  return (
    <ResultBlock
      title={t('Grade', '等级')}
      aside={<Typography color="textSecondary">{t(`${sure} sure`, `置信度 ${sure}`)}</Typography>}
    >
      <Typography sx={{ display: 'flex', alignItems: 'center', fontSize: 22, fontWeight: 600 }}>
        <Swatch colour={grade.colour} />
        {grade.name}
      </Typography>
    </ResultBlock>
  );
}

export function FieldFigures({ field: { name, values, mean } }: { field: FieldResult }): ReactNode {
  const t = useText();
  return (
    <ResultBlock title={name}>
      {mean ? (
        <Estimates estimates={[[t('Mean', '均值'), mean]]} />
      ) : (
        <ShareTable
          head={[t('By number', '按粒数'), t('Counted', '原始计数')]}
          rows={values.map((value) => ({
            cells: [value.name, count(value.count)],
            share: value.byCount,
            colour: value.colour,
          }))}
        />
      )}
    </ResultBlock>
  );
}

export function PartFigures({ part: { name, share, count: number, length } }: { part: PartResult }): ReactNode {
  const t = useText();
  const lengths = length
    ? [[t(`Length (${length.unit})`, `长度（${length.unit}）`), length] as [string, Estimate]]
    : [];
  return (
    <ResultBlock title={t(`Part: ${name}`, `局部区域：${name}`)}>
      <Estimates
        estimates={[
          [t('Share of the area', '面积占比'), share, percent],
          [t('Number a piece', '平均个数'), number],
          ...lengths,
        ]}
      />
    </ResultBlock>
  );
}

function fractionName({ over, under }: Sizes['fractions'][number]): string {
  if (over === null) return `< ${under}`;
  return under === null ? `≥ ${over}` : `${over} – ${under}`;
}

export function SizeDistribution({ sizes: { unit, d10, d50, d90, fractions } }: { sizes: Sizes }): ReactNode {
  const t = useText();
  const aside = unit === 'px' && (
    <Typography color="warning">{t('No scale, so in pixels', '无比例尺，单位为像素')}</Typography>
  );
  return (
    <ResultBlock title={t(`Size (${unit})`, `粒度（${unit}）`)} aside={aside}>
      <Estimates
        estimates={[
          ['D10', d10],
          ['D50', d50],
          ['D90', d90],
        ]}
      />
      <ShareTable
        head={[t('Width, by area', '宽度（按面积）')]}
        rows={fractions.map((share) => ({
          cells: [fractionName(share) + (share.over === null ? t(' (dust)', '（碎末）') : '')],
          share,
          colour: 'info.main',
        }))}
      />
    </ResultBlock>
  );
}

export function Colour({ colour: { L, a, b } }: { colour: NonNullable<Inspection['colour']> }): ReactNode {
  const t = useText();
  const swatch = (
    <Box
      style={{ background: `lab(${L.value} ${a.value} ${b.value})` }}
      sx={{ width: 56, height: 20, borderRadius: 1 }}
    />
  );
  return (
    <ResultBlock title={t('Colour (CIELAB)', '色泽（CIELAB）')} aside={swatch}>
      <Estimates
        estimates={[
          ['L*', L],
          ['a*', a],
          ['b*', b],
        ]}
        write={(value) => value.toFixed(1)}
      />
    </ResultBlock>
  );
}
