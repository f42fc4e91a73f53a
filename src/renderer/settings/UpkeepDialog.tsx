import { Button, Dialog, DialogActions, DialogContent, DialogTitle, Stack, Typography } from '@mui/material';
import type { ReactNode } from 'react';
import type { UpkeepOutcome, UpkeepState } from '../../main/api/workspaceHost.ts';
import { type Text, text } from '../../shared/text.ts';
import { freedLine, restoredLines } from '../../shared/upkeep.ts';
import { useVisitor } from '../api/visitor.ts';
import { ProgressBar } from '../components/JobProgress.tsx';
import { notifyFailure } from '../components/notices.ts';
import { count } from '../i18n/format.ts';
import { useText } from '../i18n/language.ts';
import { Problems } from './Problems.tsx';
import { upkeep } from './upkeep.ts';

/** Stands over every window while the workspace is closed for upkeep, and then says how that ended. */
export function UpkeepDialog({ work, outcome }: UpkeepState): ReactNode {
  const t = useText();
  const { atHost } = useVisitor();
  if (!work && !outcome) return null;

  const { title, lines, problems } = outcome
    ? account(outcome)
    : { title: text('The workspace is closed for a moment', '工作区暂时关闭'), lines: [], problems: [] };
  return (
    <Dialog open fullWidth maxWidth="sm">
      <DialogTitle>{t(title)}</DialogTitle>
      <DialogContent>
        <Stack spacing={1} sx={{ overflowWrap: 'anywhere', whiteSpace: 'pre-line' }}>
          {lines.map((line) => (
            <Typography key={line.en}>{t(line)}</Typography>
          ))}
          {work && <ProgressBar {...work.progress} />}
          <Problems problems={problems} />
        </Stack>
      </DialogContent>
      {atHost && (
        <DialogActions>
          <Button key={String(!work)} onClick={() => upkeep(work ? 'cancel' : 'dismiss', {}).catch(notifyFailure)}>
            {work ? t('Cancel', '取消') : t('Close', '关闭')}
          </Button>
        </DialogActions>
      )}
    </Dialog>
  );
}

function account(outcome: UpkeepOutcome): { title: Text; lines: Text[]; problems: Text[] } {
  if ('error' in outcome)
    return { title: text('That did not succeed', '操作未成功'), lines: [], problems: [outcome.error] };
  if ('backedUp' in outcome) {
    const { path } = outcome.backedUp;
    return { title: text('Backed up', '备份完成'), lines: [text(path, path)], problems: [] };
  }
  if ('emptied' in outcome) {
    return { title: text('The bin is empty', '回收站已清空'), lines: [freedLine(outcome.emptied)], problems: [] };
  }
  const { problems } = outcome.restored;
  const title = problems.length
    ? text(
        `Restored, but files are lost: ${count(problems.length)}`,
        `已恢复，但有 ${count(problems.length)} 个文件丢失`,
      )
    : text('The backup is restored', '备份已恢复');
  return { title, lines: restoredLines(outcome.restored), problems };
}
