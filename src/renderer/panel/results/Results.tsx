import type { ReactNode } from 'react';
import type { PanelReport } from '../../../main/panel/statistics/report.ts';
import { fixed, isSignificant, pValue } from '../../../shared/panel/figures.ts';
import type { Scheme } from '../../../shared/panel/scheme.ts';
import { FigureTable } from '../../components/FigureTable.tsx';
import { Section } from '../../components/Section.tsx';
import { useText } from '../../i18n/language.ts';

const probability = (p: number | null | undefined): ReactNode =>
  isSignificant(p) ? <strong>{pValue(p)}</strong> : pValue(p);

export function Results({ report, scheme }: { report: PanelReport; scheme: Scheme | null }): ReactNode {
  const t = useText();
  const { attributes, total, tasters } = report;
  const samples = report.samples.toSorted((a, b) => (a.rank ?? Number.MAX_VALUE) - (b.rank ?? Number.MAX_VALUE));
  const graded = Boolean(scheme?.bands.length);
  const trimmed = samples.some(({ dropped }) => dropped.length > 0);
  const only = (shown: unknown, ...cells: ReactNode[]): ReactNode[] => (shown ? cells : []);
  const analysed = total && scheme ? [{ ...total, name: t('Total', '总分') }, ...attributes] : attributes;

  return (
    <>
      <Section title={total ? t('Totals and ranks', '总分与名次') : t('Mean scores', '平均分')}>
        <FigureTable
          label={t('Samples', '样品')}
          head={[
            t('Sample', '样品'),
            ...only(total, t('Rank', '名次'), t('Total', '总分')),
            ...only(graded, t('Grade', '等级')),
            ...attributes.map(({ name }) => name),
            ...only(trimmed, t('Lowest and highest dropped', '去掉的最低、最高分')),
          ]}
          rows={samples.map((sample) => [
            sample.name,
            ...only(total, sample.rank ?? '–', <strong key="total">{fixed(sample.total)}</strong>),
            ...only(graded, sample.grade ?? '–'),
            ...sample.means.map((mean) => fixed(mean)),
            ...only(trimmed, sample.dropped.map((taster) => tasters[taster].name).join(t(', ', '、'))),
          ])}
        />
      </Section>
      <Section
        title={t('Analysis of variance, and concordance', '方差分析与一致性')}
        hint={t(
          'Tasters are random, so samples are tested against sample × taster. Bold is p < 0.05: under Sample, the panel tells the samples apart; under Interaction, tasters disagree on how.',
          '审评员为随机效应，样品效应以“样品 × 审评员”为误差项。粗体为 p < 0.05：样品显著说明小组能区分样品；交互显著说明审评员之间有分歧。',
        )}
      >
        <FigureTable
          label={t('Attributes', '因子')}
          head={[
            ...[
              t('Attribute', '因子'),
              t('Sample F', '样品 F'),
              'p',
              t('Taster F', '审评员 F'),
              'p',
              t('Interaction F', '交互 F'),
              'p',
            ],
            ...['MSE', 'ICC(2,1)', 'ICC(2,k)', 'ICC(3,1)', 'Kendall W', 'p'],
          ]}
          rows={analysed.map(({ concordance: agreed, ...a }) => [
            ...[a.name, fixed(a.productF), probability(a.productP), fixed(a.tasterF), probability(a.tasterP)],
            ...[fixed(a.interactionF), probability(a.interactionP), fixed(a.mse)],
            ...[agreed?.icc, agreed?.iccOfMean, agreed?.iccConsistency, agreed?.kendallW].map((figure) =>
              fixed(figure),
            ),
            probability(agreed?.kendallP),
          ])}
        />
      </Section>
    </>
  );
}
