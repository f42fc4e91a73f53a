import { Alert, type AlertColor, AlertTitle, Box, Stack } from '@mui/material';
import { Check, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Outcome } from '../../main/line/deployments.ts';
import { type Text, text } from '../../shared/text.ts';
import { useText } from '../i18n/language.ts';

export function outcomeTitle({ state, version, restores }: Outcome): Text {
  if (state === 'refused') return text('stopped by a check', '未通过检查');
  if (state === 'failed') return text('failed', '失败');
  if (state === 'skipped') return text('not sent', '未下发');
  if (state === 'unchanged') return text(`has it already, as version ${version}`, `已是此模型（第 ${version} 版）`);
  if (restores)
    return text(`version ${restores} is back, as version ${version}`, `已回退到第 ${restores} 版（新编号 ${version}）`);
  return text(`delivered as version ${version}`, `已下发为第 ${version} 版`);
}

function severityOf({ error, checks }: Outcome): AlertColor {
  if (error) return 'error';
  return checks.every(({ result }) => result === 'pass') ? 'success' : 'warning';
}

/** How a push ended on each sorter. Checks that passed are listed for a single sorter only. */
export function Outcomes({ outcomes }: { outcomes: Outcome[] }): ReactNode {
  const t = useText();
  return (
    <Stack spacing={1}>
      {outcomes.map((outcome) => (
        <Alert key={outcome.sorter} severity={severityOf(outcome)} sx={{ overflowWrap: 'anywhere' }}>
          <AlertTitle sx={{ mb: 0 }}>
            {outcome.sorter}
            {t(': ', '：')}
            {t(outcomeTitle(outcome))}
          </AlertTitle>
          {outcome.error && outcome.state !== 'refused' && t(outcome.error)}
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
