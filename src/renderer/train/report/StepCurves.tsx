import type { ReactNode } from 'react';
import { type Text, text } from '../../../shared/text.ts';
import { Section } from '../../components/Section.tsx';
import { useText } from '../../i18n/language.ts';
import { Lines } from '../charts/Lines.tsx';

interface Chart {
  title: Text;
  /** What is counted, where that is not steps or epochs. */
  along?: Text;
  /** By the curve's name; a lone line takes the chart's title. */
  lines: Record<string, Text | null>;
}

const CHARTS: Chart[] = [
  {
    title: text('Fitness', '适应度'),
    along: text('Generation', '进化代数'),
    lines: { bestFitness: text('Best', '最佳'), meanFitness: text('Mean', '平均') },
  },
  { title: text('Training error', '训练误差'), lines: { error: null } },
  { title: text('Loss', '损失'), lines: { loss: null } },
  { title: text('Learning rate', '学习率'), lines: { rate: null } },
];

/** What changed step by step in training. */
export function StepCurves({ curves, byEpoch }: { curves: Record<string, number[]>; byEpoch: boolean }): ReactNode {
  const t = useText();
  const step = byEpoch ? text('Epoch', '轮次') : text('Step', '迭代次数');
  return CHARTS.map(({ title, along = step, lines }) => {
    const series = Object.entries(lines).flatMap(([name, label]) =>
      curves[name]?.length ? { label: t(label ?? title), data: curves[name] } : [],
    );
    if (series.length === 0) return null;
    const values = series[0].data.map((_, index) => index + 1);
    return (
      <Section key={title.en} title={t(title)}>
        <Lines x={{ label: t(along), values }} y={{ label: t(title) }} series={series} />
      </Section>
    );
  });
}
