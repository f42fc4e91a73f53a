import type { ReactNode } from 'react';
import type { Findings } from '../../../main/recipes/findings.ts';
import { percent } from '../../../shared/percent.ts';
import { Section } from '../../components/Section.tsx';
import { useText } from '../../i18n/language.ts';
import { FeatureBars } from '../charts/FeatureBars.tsx';
import type { Figure } from '../figures.ts';

export function FeatureCharts({ findings, score }: { findings: Findings; score: Figure }): ReactNode {
  const t = useText();
  const { features = [], importance, alone } = findings;
  const names = features.map(({ title }) => t(title));
  return (
    <>
      {importance && (
        <Section
          title={t('Importance', '特征重要性')}
          hint={
            t("Each feature's share of a random forest's work.", '各特征在随机森林中的贡献占比。') +
            (importance.kept.length > 0 ? t(' The model keeps those with ✓.', '模型保留带 ✓ 的特征。') : '')
          }
        >
          <FeatureBars
            names={names.map((name, feature) => (importance.kept.includes(feature) ? `✓ ${name}` : name))}
            x={{ label: t('Share', '占比'), write: percent }}
            series={[
              { label: t('By impurity', '按不纯度'), data: importance.impurity },
              ...(importance.permutation
                ? [{ label: t('By permutation', '按置换'), data: importance.permutation }]
                : []),
            ]}
          />
        </Section>
      )}
      {alone && (
        <Section
          title={t('Each feature alone', '单特征对比')}
          hint={t(
            `The dashed line is all of them together: ${score.write(alone.together)}.`,
            `虚线为全部特征组合的结果：${score.write(alone.together)}。`,
          )}
        >
          <FeatureBars
            names={names}
            x={{ label: t(score.title), write: score.write }}
            series={[{ label: t(score.title), data: alone.scores }]}
            mark={alone.together}
          />
        </Section>
      )}
    </>
  );
}
