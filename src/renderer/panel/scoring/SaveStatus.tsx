import { Alert, Stack, Typography } from '@mui/material';
import { CircleCheck, LoaderCircle } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Sheet } from '../../../shared/panel/sheet.ts';
import { useText } from '../../i18n/language.ts';
import type { Delivery } from './outbox.ts';

export function SaveStatus({ waiting, finished }: { waiting: number; finished: boolean }): ReactNode {
  const t = useText();
  const saved = finished ? t('All scored and saved', '已全部评完并保存') : t('Saved', '已保存');
  return (
    <Stack role="status" direction="row" spacing={0.5} sx={{ alignItems: 'center', color: 'primary.main' }}>
      {waiting > 0 ? <LoaderCircle /> : <CircleCheck />}
      <Typography noWrap>{waiting > 0 ? t(`${waiting} to send`, `${waiting} 项待发送`) : saved}</Typography>
    </Stack>
  );
}

export function DeliveryTrouble({ delivery, factors }: { delivery: Delivery; factors: Sheet['factors'] }): ReactNode {
  const t = useText();
  const { entries, waiting, line, refusal } = delivery;
  if (refusal) return <Alert severity="error">{t(refusal)}</Alert>;
  if (line === 'up') return null;
  if (line === 'down') {
    return (
      <Alert severity="warning">
        {t(
          'No connection. Go on scoring and keep this page open: your entries are sent when it returns.',
          '连接已断开。请继续评分并保持本页打开，恢复后将自动发送。',
        )}
      </Alert>
    );
  }
  const unsent = entries
    .slice(-waiting)
    .map(({ code, factor, value }) => `${code} ${factors[factor].name} ${value ?? '–'}`);
  return (
    <Alert severity="error">
      {t('This link has ended. Show the leader what was not saved: ', '此链接已失效。请将以下未保存的评分交给主评：')}
      {[...new Set(unsent)].join('; ')}
    </Alert>
  );
}
