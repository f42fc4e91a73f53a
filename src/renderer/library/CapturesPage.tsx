import { Button, Stack, Typography } from '@mui/material';
import { Images, SearchX } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useLocation } from 'wouter';
import { text } from '../../shared/text.ts';
import { useCommand } from '../api/queries.ts';
import { useVisitor } from '../api/visitor.ts';
import { EmptyState } from '../components/EmptyState.tsx';
import { notify } from '../components/notices.ts';
import { useProject } from '../components/project.ts';
import { count } from '../i18n/format.ts';
import { useText } from '../i18n/language.ts';
import { CaptureDetails } from './CaptureDetails.tsx';
import { CaptureFilters } from './CaptureFilters.tsx';
import { CaptureGrid } from './CaptureGrid.tsx';
import { EVERYTHING, type Filter, keepFilter, keptFilter } from './keptFilter.ts';
import { MoveDialog } from './MoveDialog.tsx';
import { UndoMove } from './UndoMove.tsx';
import { useMatches } from './useMatches.ts';
import { useSelection } from './useSelection.ts';

export function CapturesPage({ onImport }: { onImport(): void }): ReactNode {
  const t = useText();
  const { atHost } = useVisitor();
  const project = useProject();
  const [, navigate] = useLocation();
  const [filter, setFilter] = useState(() => keptFilter(project.id));
  const [moving, setMoving] = useState(false);
  const matches = useMatches({ ...filter, projectId: project.id });
  const { ids, total } = matches;
  const selection = useSelection(matches);
  const { chosen, current } = selection;
  const inBin = filter.show === 'bin';
  const change = useCommand(inBin ? 'captures.restore' : 'captures.delete');
  const found = count(total ?? ids.length) + (total === null ? '+' : '');
  const isFiltered = JSON.stringify(filter) !== JSON.stringify(EVERYTHING);

  function refilter(next: Filter): void {
    // Of a long selection, only the part that had been fetched again would stay chosen.
    selection.clear();
    setFilter(next);
    keepFilter(project.id, next);
  }

  const open = (id: number): void => void (inBin || navigate(`/label/${id}`));
  const binOrRestore = (): void =>
    change.mutate(
      { ids: chosen },
      {
        onSuccess(changed) {
          selection.clear();
          notify(
            inBin
              ? text(`Restored: ${changed}`, `已还原 ${changed} 张`)
              : text(`Moved to the bin: ${changed}`, `已将 ${changed} 张移入回收站`),
          );
        },
      },
    );

  return (
    <Stack direction="row" sx={{ flex: 1, minHeight: 0 }}>
      <Stack sx={{ flex: 1, minWidth: 0 }}>
        <CaptureFilters filter={filter} onChange={refilter} />
        {ids.length > 0 && (
          <CaptureGrid matches={matches} selection={selection} onOpen={open} onDelete={() => inBin || binOrRestore()} />
        )}
        {total === 0 && isFiltered && (
          <EmptyState
            icon={SearchX}
            title={
              inBin
                ? t('Nothing like this is in the bin', '回收站中没有符合条件的图片')
                : t('No picture matches', '没有符合条件的图片')
            }
            hint={t('Try other words or fewer filters.', '请更换关键词或减少筛选条件。')}
          >
            <Button onClick={() => refilter(EVERYTHING)}>{t('Show all', '显示全部')}</Button>
          </EmptyState>
        )}
        {total === 0 && !isFiltered && (
          <EmptyState
            icon={Images}
            title={t('No pictures yet', '还没有图片')}
            hint={t(
              'Drop pictures, class folders or an annotation set here, or take pictures at the station.',
              '将图片、类别文件夹或标注数据集拖到这里，或到“采集”页拍摄。',
            )}
          >
            <Button variant="contained" onClick={onImport}>
              {t('Choose a folder', '选择文件夹')}
            </Button>
            {atHost && <Button onClick={() => navigate('/capture')}>{t('Go to Capture', '前往采集')}</Button>}
          </EmptyState>
        )}
        <Stack
          direction="row"
          spacing={1}
          sx={{ px: 1.5, height: 40, flex: 'none', alignItems: 'center', borderTop: 1, borderColor: 'divider' }}
        >
          <Typography role="status" noWrap color="textSecondary" sx={{ flex: 1 }}>
            {t(`Pictures: ${found}`, `共 ${found} 张`)}
            {chosen.length > 0 && t(` · selected: ${count(chosen.length)}`, ` · 已选 ${count(chosen.length)} 张`)}
          </Typography>
          {isFiltered && total !== 0 && (
            <Button onClick={() => refilter(EVERYTHING)}>{t('Clear filters', '清除筛选')}</Button>
          )}
          <UndoMove />
          <Button disabled={ids.length === 0} onClick={selection.all}>
            {t('Select all', '全选')}
          </Button>
          <Button disabled={chosen.length === 0} onClick={() => setMoving(true)}>
            {t('Move to lot', '移到批次')}
          </Button>
          <Button disabled={chosen.length === 0} onClick={binOrRestore}>
            {inBin ? t('Restore', '还原') : t('Move to bin', '移入回收站')}
          </Button>
        </Stack>
      </Stack>
      {ids.length > 0 && <CaptureDetails id={current} onOpen={inBin ? undefined : open} />}
      {moving && <MoveDialog ids={chosen} onClose={() => setMoving(false)} />}
    </Stack>
  );
}
