import { Button, Link, Table, TableBody, TableCell, TableHead, TableRow, Typography } from '@mui/material';
import { type ReactNode, useState } from 'react';
import type { PastEdit } from '../../../main/labeling/history/operations.ts';
import type { LabelClass } from '../../../main/workspace/classes.ts';
import { call } from '../../api/client.ts';
import { useQueryOf } from '../../api/queries.ts';
import { useProject } from '../../components/project.ts';
import { count, dateTime } from '../../i18n/format.ts';
import { useText } from '../../i18n/language.ts';
import { inOrder } from '../inputQueue.ts';
import { reportStep } from '../undo.ts';

function EditRow({ edit, classes }: { edit: PastEdit; classes: LabelClass[] }): ReactNode {
  const t = useText();
  const { id: projectId } = useProject();
  const isDone = edit.state === 'done';
  async function move(): Promise<void> {
    reportStep(await call('history.move', { projectId, id: edit.id, to: isDone ? 'undone' : 'done' }), isDone);
  }
  const replaced = classes
    .flatMap(({ id, name }) => (edit.replaced[id] ? `${name} ${count(edit.replaced[id])}` : []))
    .join(t(', ', '、'));
  const undone = edit.undoneBy ? t(`Undone by ${edit.undoneBy}`, `已由${edit.undoneBy}撤销`) : t('Undone', '已撤销');
  const notes = [replaced && t(`Was: ${replaced}`, `原为：${replaced}`), !isDone && undone].filter(Boolean);
  return (
    <TableRow>
      <TableCell sx={{ whiteSpace: 'nowrap' }}>{dateTime(edit.madeAt)}</TableCell>
      <TableCell>{edit.operator ?? '–'}</TableCell>
      <TableCell>
        {isDone ? t(edit.words) : <s>{t(edit.words)}</s>}{' '}
        <Typography variant="caption" color="textSecondary">
          {notes.join(' · ')}
        </Typography>
      </TableCell>
      <TableCell align="right">{edit.objects > 0 && count(edit.objects)}</TableCell>
      <TableCell sx={{ overflowWrap: 'anywhere', minWidth: 96 }}>
        {edit.captureId && <Link href={`#/label/${edit.captureId}`}>{edit.captureName}</Link>}
      </TableCell>
      <TableCell align="right" sx={{ py: 0, whiteSpace: 'nowrap' }}>
        <Button color={isDone ? 'inherit' : 'primary'} onClick={() => inOrder(move)}>
          {isDone ? t('Take back', '撤回') : t('Bring back', '恢复')}
        </Button>
      </TableCell>
    </TableRow>
  );
}

/** Who changed what, in the project or in one capture. */
export function History({ captureId }: { captureId?: number }): ReactNode {
  const t = useText();
  const [before, setBefore] = useState<number>();
  const { data } = useQueryOf(
    'history.list',
    { projectId: useProject().id, captureId, before },
    { keepPrevious: true },
  );
  if (!data) return null;
  if (data.edits.length === 0 && !before)
    return <Typography color="textSecondary">{t('Nothing has been changed yet.', '还没有任何修改。')}</Typography>;
  return (
    <>
      <Table aria-label={t('History', '修改记录')}>
        <TableHead>
          <TableRow>
            <TableCell>{t('When', '时间')}</TableCell>
            <TableCell>{t('Who', '操作员')}</TableCell>
            <TableCell>{t('What', '操作')}</TableCell>
            <TableCell align="right">{t('Pieces', '数量')}</TableCell>
            <TableCell>{t('Picture', '图片')}</TableCell>
            <TableCell component="td" />
          </TableRow>
        </TableHead>
        <TableBody>
          {data.edits.map((edit) => (
            <EditRow key={edit.id} edit={edit} classes={data.classes} />
          ))}
        </TableBody>
      </Table>
      {before && <Button onClick={() => setBefore(undefined)}>{t('Newest', '最新')}</Button>}
      {data.more && <Button onClick={() => setBefore(data.edits.at(-1)?.id)}>{t('Older', '更早')}</Button>}
    </>
  );
}
