import { Alert, Button, Stack, Typography } from '@mui/material';
import { CircleAlert, CircleCheck, LoaderCircle, type LucideIcon, Pencil } from 'lucide-react';
import type { ReactNode } from 'react';
import { type Text, text } from '../../../shared/text.ts';
import { useText } from '../../i18n/language.ts';
import type { Delivery, Unsaved } from './outbox.ts';
import type { Dispute } from './useSheet.ts';

interface Props {
  unsaved: Unsaved[];
  /** A score is typed and not yet entered. */
  typing: boolean;
  finished: boolean;
}

const COMPACT = { py: 0, px: 1.5 };

function statusOf({ unsaved, typing, finished }: Props): [LucideIcon, Text] {
  const waiting = unsaved.filter(({ disputed }) => !disputed).length;
  if (waiting > 0) return [LoaderCircle, text(`${waiting} to send`, `${waiting} 项待发送`)];
  if (unsaved.length > 0) return [CircleAlert, text(`${unsaved.length} to check`, `${unsaved.length} 项待确认`)];
  if (typing) return [Pencil, text('Not entered yet', '尚未提交')];
  return [CircleCheck, finished ? text('All scored and saved', '已全部评完并保存') : text('Saved', '已保存')];
}

export function SaveStatus(props: Props): ReactNode {
  const t = useText();
  const [Icon, words] = statusOf(props);
  const color = Icon === CircleCheck ? 'primary.main' : 'text.secondary';
  return (
    <Stack role="status" direction="row" spacing={0.5} sx={{ alignItems: 'center', color }}>
      <Icon />
      <Typography noWrap>{t(words)}</Typography>
    </Stack>
  );
}

export function DeliveryTrouble({ delivery: { line, fault, refusal } }: { delivery: Delivery }): ReactNode {
  const t = useText();
  if (refusal) return <Alert severity="error">{t(refusal)}</Alert>;
  if (line === 'up') return null;
  return (
    <Alert severity="warning" icon={false} sx={COMPACT}>
      {fault ? t(fault) : t('No connection.', '连接已断开。')}{' '}
      {t(
        'Entries wait on this device, and are sent only if the tasting is still open.',
        '评分暂存在本机，连接恢复后若审评尚未结束则自动发送。',
      )}
    </Alert>
  );
}

export function DisputedScore({ dispute: { code, factor, mine, stored, choose } }: { dispute: Dispute }): ReactNode {
  const t = useText();
  const [entered, kept] = [mine, stored].map((value) => value ?? '–');
  return (
    <Alert severity="warning" icon={false} sx={COMPACT}>
      {t(
        `${code} ${factor}: ${kept} is saved from another device. You entered ${entered} here.`,
        `${code} ${factor}：另一设备已保存 ${kept}，本机输入的是 ${entered}。`,
      )}
      <Stack direction="row" spacing={1} sx={{ mt: 0.5, '& button': { minHeight: 44, px: 2 } }}>
        <Button variant="contained" onClick={() => choose('stored')}>
          {t(`Keep ${kept}`, `保留 ${kept}`)}
        </Button>
        <Button variant="outlined" color="inherit" onClick={() => choose('mine')}>
          {t(`Use ${entered}`, `改为 ${entered}`)}
        </Button>
      </Stack>
    </Alert>
  );
}
