import type { ReactNode } from 'react';
import type { CurvePoint } from '../../../main/learn/evaluation/curves.ts';
import type { Findings } from '../../../main/recipes/findings.ts';
import { FigureTable } from '../../components/FigureTable.tsx';
import { Section } from '../../components/Section.tsx';
import { useText } from '../../i18n/language.ts';
import { Lines } from '../charts/Lines.tsx';
import type { Figure } from '../figures.ts';
import { useTerm } from '../terms.ts';

/** How the score answered to the learner, its settings and the amount of data. */
export function SearchCharts({ findings, score }: { findings: Findings; score: Figure }): ReactNode {
  const t = useText();
  const term = useTerm();
  const { candidates = [], learningCurve: learning, validationCurve: validation, sweep } = findings;
  const y = { label: t(score.title), write: score.write };
  const pairOf = (points: CurvePoint[]): { label: string; data: number[] }[] => [
    { label: t('Held out', '验证集'), data: points.map((point) => point.validation) },
    { label: t('Training', '训练集'), data: points.map((point) => point.training) },
  ];
  return (
    <>
      {candidates.length > 1 && !findings.reasons && (
        <Section
          title={t('What was tried', '候选方法')}
          hint={t(
            'The one in bold was kept. These scores made that choice, so they flatter it.',
            '加粗者为最终选用。这些得分用于择优，因此略偏高。',
          )}
        >
          <FigureTable
            head={[t('Method', '方法'), y.label]}
            rows={candidates.map((candidate) => [t(candidate.title), score.write(candidate.score)])}
            strong={candidates.findIndex(({ chosen }) => chosen)}
          />
        </Section>
      )}
      {learning && (
        <Section
          title={t('Learning curve', '学习曲线')}
          hint={t(
            'If the held-out line still climbs, more labels will help.',
            '若验证曲线仍在上升，增加标注会有帮助。',
          )}
        >
          <Lines
            x={{ label: t('Training samples', '训练样本数'), values: learning.map(({ samples }) => samples) }}
            y={y}
            series={pairOf(learning)}
          />
        </Section>
      )}
      {validation && (
        <Section
          title={t('Validation curve', '验证曲线')}
          hint={t('Where the two lines part, the model learns by heart.', '两条曲线分开之处即出现过拟合。')}
        >
          <Lines
            x={{
              label: term(validation.setting),
              values: validation.points.map(({ value }) => Number(value)),
              even: true,
            }}
            y={y}
            series={pairOf(validation.points)}
          />
        </Section>
      )}
      {sweep && (
        <Section title={t('Component sweep', '主成分数寻优')}>
          <Lines
            x={{ label: term('components'), values: sweep.map(({ components }) => components), even: true }}
            y={y}
            series={[{ label: y.label, data: sweep.map((point) => point.score) }]}
          />
        </Section>
      )}
    </>
  );
}
