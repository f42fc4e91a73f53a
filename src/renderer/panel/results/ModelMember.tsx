import { Alert, Stack } from '@mui/material';
import type { ReactNode } from 'react';
import type { GradeMember } from '../../../main/panel/grades/members.ts';
import { fixed } from '../../../shared/panel/figures.ts';
import { percent } from '../../../shared/percent.ts';
import { useQueryOf } from '../../api/queries.ts';
import { FigureTable } from '../../components/FigureTable.tsx';
import { Section } from '../../components/Section.tsx';
import { useText } from '../../i18n/language.ts';
import { AskModels } from '../AskModels.tsx';

export function ModelMember(input: { tastingId: number; projectId: number }): ReactNode {
  const t = useText();
  const membership = useQueryOf('tastings.withModel', input).data;
  if (!membership) return null;

  const { samples, grades, panel, notes, unasked } = membership;
  const members = membership.members.toSorted((a, b) => Number(b.isModel) - Number(a.isModel));
  const title = t('The model as a panel member', '模型与审评员对比');
  if (!members.some(({ isModel }) => isModel)) {
    return (
      <Section
        title={title}
        hint={t(
          'No model of this project has judged these lots yet. Train one on the Train screen.',
          '此项目还没有模型判定过这些批次。请在“训练”页训练模型。',
        )}
      >
        <AskModels lotIds={unasked} />
      </Section>
    );
  }
  const nameOf = ({ name, isModel }: GradeMember): ReactNode => (isModel ? <strong>{t(name)}</strong> : t(name));
  const call = ({ totals, bands }: typeof panel, sample: number): string =>
    [grades[bands[sample] ?? -1], totals[sample] !== null && fixed(totals[sample])].filter(Boolean).join(' · ') || '–';

  return (
    <Section
      title={title}
      hint={t(
        'Each taster against the mean of the others, and the model, out of sample, against the panel.',
        '各审评员与其他人的均值比较；模型以样本外结果与小组比较。',
      )}
    >
      <Stack spacing={1.5}>
        {notes.map((note) => (
          <Alert key={note.en} severity="info">
            {t(note)}
          </Alert>
        ))}
        <AskModels lotIds={unasked} />
        <FigureTable
          label={t('Agreement of each member', '各成员的一致性')}
          head={[
            t('Member', '成员'),
            t('Lots', '批次数'),
            t('Same grade', '等级相同'),
            t('Weighted kappa', '加权 Kappa'),
            'r',
            t('Bias', '偏差'),
            t('Mean gap', '平均差距'),
          ]}
          rows={members.map((member) => [
            ...[nameOf(member), member.samples, member.sameGrade === null ? '–' : percent(member.sameGrade, 0)],
            ...[member.weightedKappa, member.r, member.bias, member.meanGap].map((figure) => fixed(figure)),
          ])}
        />
        <FigureTable
          label={t('Each member’s grade of each lot', '各成员对各批次的判定')}
          head={[t('Lot', '批次'), t('Panel', '小组'), ...members.map(nameOf)]}
          rows={samples.map((name, sample) => [name, ...[panel, ...members].map((calls) => call(calls, sample))])}
        />
      </Stack>
    </Section>
  );
}
