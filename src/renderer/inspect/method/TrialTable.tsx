import { Stack, Typography } from '@mui/material';
import type { ReactNode } from 'react';
import type { Inspection, LotTrial } from '../../../shared/inspection/result.ts';
import { percent } from '../../../shared/percent.ts';
import { FigureTable } from '../../components/FigureTable.tsx';
import { count, significant } from '../../i18n/format.ts';
import { useText } from '../../i18n/language.ts';
import { VerdictChip } from '../VerdictChip.tsx';

const LISTED_CLASSES = 4;

function gistOf({ pieces, grade, value, classes }: Inspection): string {
  if (pieces === 0) return '';
  if (value) return significant(value.value);
  const largest = classes.toSorted((a, b) => b.byCount.share - a.byCount.share).slice(0, LISTED_CLASSES);
  const shares = classes
    .filter((entry) => largest.includes(entry))
    .map(({ name, byCount }) => `${name} ${percent(byCount.share)}`);
  return grade?.name ?? shares.join(' · ');
}

function Judgement({ inspection }: { inspection: Inspection | null }): ReactNode {
  const t = useText();
  if (!inspection) return '–';
  return (
    <Stack direction="row" spacing={1} sx={{ alignItems: 'center' }}>
      {inspection.verdict && <VerdictChip verdict={inspection.verdict} />}
      <Typography variant="caption">
        {gistOf(inspection) || inspection.reasons.map((reason) => t(reason)).join(' ')}
      </Typography>
    </Stack>
  );
}

const changes = ({ tried, released }: LotTrial): boolean =>
  released !== null && (tried.verdict !== released.verdict || tried.grade?.id !== released.grade?.id);

/** Lots as a run would judge them, beside the released method's judgement. Those that would change come first. */
export function TrialTable({ trials }: { trials: LotTrial[] }): ReactNode {
  const t = useText();
  if (trials.length === 0) return <Typography>{t('No lot has pictures to judge.', '没有可供判定的批次。')}</Typography>;
  const compared = trials.some(({ released }) => released);
  const changed = trials.filter(changes).length;
  const scoreOf = ({ score }: LotTrial): string => {
    if (!score) return '–';
    const figure = score.accuracy === null ? `RMSE ${significant(score.rmse ?? 0)}` : percent(score.accuracy);
    return `${figure} (n = ${count(score.samples)})`;
  };
  return (
    <Stack spacing={1}>
      {compared && (
        <Typography role="status" color={changed > 0 ? 'warning' : undefined} sx={{ fontWeight: 600 }}>
          {changed > 0
            ? t(
                `Verdicts or grades that would change: ${changed} of ${trials.length}`,
                `${trials.length} 个批次中有 ${changed} 个的判定或等级会改变`,
              )
            : t('No verdict or grade would change.', '判定和等级均不会改变。')}
        </Typography>
      )}
      <FigureTable
        label={t('Lots as this model would judge them', '此模型对各批次的判定')}
        head={[
          t('Lot', '批次'),
          ...(compared ? [t('By the released method', '现行方法')] : []),
          t('By this model', '此模型'),
          t('Against labels', '与标注相符'),
        ]}
        words={compared ? [1, 2] : [1]}
        rows={trials
          .toSorted((a, b) => Number(changes(b)) - Number(changes(a)))
          .map((trial) => [
            <Typography
              key="lot"
              color={changes(trial) ? 'warning' : undefined}
              sx={{ fontWeight: changes(trial) ? 700 : undefined }}
            >
              {trial.tried.lot}
              {trial.learned && ' *'}
            </Typography>,
            ...(compared ? [<Judgement key="released" inspection={trial.released} />] : []),
            <Judgement key="tried" inspection={trial.tried} />,
            scoreOf(trial),
          ])}
      />
      {trials.some(({ learned }) => learned) && (
        <Typography variant="caption" color="textSecondary">
          {t('* The model learned from this lot, which flatters it.', '* 该批次参与过此模型的训练，结果偏乐观。')}
        </Typography>
      )}
    </Stack>
  );
}
