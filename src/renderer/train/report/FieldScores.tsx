import type { ReactNode } from 'react';
import type { Run } from '../../../main/models/runs.ts';
import { percent } from '../../../shared/percent.ts';
import { FigureTable } from '../../components/FigureTable.tsx';
import { Section } from '../../components/Section.tsx';
import { count, significant } from '../../i18n/format.ts';
import { useText } from '../../i18n/language.ts';

/** How well each field is answered on held-out samples: the choices in one table, and the numbers in another. */
export function FieldScores({ run: { basis, evaluation } }: { run: Run }): ReactNode {
  const t = useText();
  if (!basis.fields) return null;
  const [choices, numbers]: ReactNode[][][] = [[], []];
  for (const [place, { name, kind, samples }] of basis.fields.entries()) {
    const { scores, scored = 0, intervals, withinOne } = evaluation.fields?.[place] ?? {};
    const span = (figure: 'accuracy' | 'r2', write: (value: number) => string): string => {
      const interval = intervals?.[figure];
      return interval ? `${write(interval.low)} – ${write(interval.high)}` : '–';
    };
    const decimal = (value: number): string => value.toFixed(3);
    let figures = ['–', '–', '–', ...(kind === 'number' ? [] : ['–'])];
    if (scores?.kind === 'number') figures = [decimal(scores.r2), span('r2', decimal), significant(scores.rmse)];
    if (scores?.kind === 'classes') {
      const near = withinOne === undefined ? '–' : percent(withinOne);
      figures = [percent(scores.accuracy), span('accuracy', percent), near, percent(scores.balancedAccuracy)];
    }
    (kind === 'number' ? numbers : choices).push([name, count(samples), count(scored), ...figures]);
  }
  const head = [t('Field', '标注项'), t('Labelled', '已标注'), t('Held out', '留出')];
  const interval = t('95% interval', '95% 置信区间');
  return (
    <Section
      title={t('Fields', '标注项')}
      hint={t('On held-out samples, split as above.', '均为留出样本上的结果，划分方式同上。')}
    >
      {choices.length > 0 && (
        <FigureTable
          head={[
            ...head,
            t('Exact', '完全一致'),
            interval,
            t('Within one level', '相差一级以内'),
            t('Balanced accuracy', '平衡准确率'),
          ]}
          rows={choices}
        />
      )}
      {numbers.length > 0 && <FigureTable head={[...head, 'R²', interval, t('RMSE', '均方根误差')]} rows={numbers} />}
    </Section>
  );
}
