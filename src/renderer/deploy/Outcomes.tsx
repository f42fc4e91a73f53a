import { Alert, type AlertColor, AlertTitle, Box, Stack } from '@mui/material';
import { Check, TriangleAlert } from 'lucide-react';
import { Fragment, type ReactNode } from 'react';
import type { DeliveryOutcome } from '../../main/line/deployments.ts';
import { ASPECT_NAMES } from '../../shared/line/behaviour.ts';
import { type Text, text } from '../../shared/text.ts';
import { type Fact, Facts } from '../components/Facts.tsx';
import { useText } from '../i18n/language.ts';

export function outcomeTitle({ state, version, restores, changes }: DeliveryOutcome): Text {
  if (state === 'planned' && restores)
    return text(`delivery ${restores} will come back`, `将回退到第 ${restores} 次下发`);
  if (state === 'planned')
    return changes?.length
      ? text('this will change', '将发生以下变化')
      : text('it will sort as it does now', '分选方式不变');
  if (state === 'cancelled') return text('cancelled', '已取消');
  if (state === 'unknown') return text('not yet known', '结果待查');
  if (state === 'refused') return text('stopped by a check', '未通过检查');
  if (state === 'failed') return text('failed', '失败');
  if (state === 'skipped') return text('not sent', '未下发');
  if (state === 'unchanged') return text(`has it already (delivery ${version})`, `已是此模型（第 ${version} 次下发）`);
  if (restores)
    return text(
      `delivery ${restores} is back, as delivery ${version}`,
      `已回退到第 ${restores} 次下发（记为第 ${version} 次）`,
    );
  return text(`delivered (delivery ${version})`, `已送达（第 ${version} 次下发）`);
}

function severityOf({ state, error, checks }: DeliveryOutcome): AlertColor {
  if (state === 'cancelled' || state === 'unknown') return 'warning';
  if (error) return 'error';
  if (checks.some(({ result }) => result !== 'pass')) return 'warning';
  return state === 'planned' ? 'info' : 'success';
}

function Changes({ outcome: { state, changes = [] } }: { outcome: DeliveryOutcome }): ReactNode {
  const t = useText();
  if (changes.length === 0 || !['planned', 'refused', 'delivered'].includes(state)) return null;
  const facts = changes.map(
    ({ aspect, before, after }): Fact => [
      t(ASPECT_NAMES[aspect]),
      <Fragment key={aspect}>
        {before && `${t(before)} → `}
        <strong>{t(after)}</strong>
      </Fragment>,
    ],
  );
  return (
    <Box sx={{ my: 1 }}>
      <Facts facts={facts} />
    </Box>
  );
}

/** What a push or a rollback will do, or did, on each sorter. Checks that passed are listed for a single sorter only. */
export function Outcomes({ outcomes }: { outcomes: DeliveryOutcome[] }): ReactNode {
  const t = useText();
  return (
    <Stack spacing={1}>
      {outcomes.map((outcome) => (
        <Alert key={outcome.sorter} severity={severityOf(outcome)}>
          <AlertTitle sx={{ mb: 0 }}>
            {outcome.sorter}
            {t(': ', '：')}
            {t(outcomeTitle(outcome))}
          </AlertTitle>
          {outcome.error && outcome.state !== 'refused' && t(outcome.error)}
          <Changes outcome={outcome} />
          {outcome.checks
            .filter(({ result }) => result !== 'pass' || outcomes.length === 1)
            .map(({ name, result, detail }) => (
              <Box key={name} sx={{ display: 'flex', gap: 0.75, mt: 0.5, '& svg': { mt: '2px' } }}>
                {result === 'pass' ? <Check /> : <TriangleAlert />} {t(detail)}
              </Box>
            ))}
        </Alert>
      ))}
    </Stack>
  );
}
