import { Button } from '@mui/material';
import { ClipboardCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { useQueryOf } from '../../api/queries.ts';
import { EmptyState } from '../../components/EmptyState.tsx';
import { useProject } from '../../components/project.ts';
import { useText } from '../../i18n/language.ts';

export function NoMethod(): ReactNode {
  const t = useText();
  const runs = useQueryOf('runs.list', { projectId: useProject().id }).data;
  if (!runs) return null;
  const trained = runs.length > 0;
  return (
    <EmptyState
      icon={ClipboardCheck}
      title={t('No method is released yet', '尚未发布检验方法')}
      hint={
        trained
          ? t(
              'Lots are judged by a model that someone has released. Later training changes no verdict until the next release.',
              '批次按已发布的模型判定。之后的训练不会改变判定结果，直到再次发布。',
            )
          : t(
              'Capture and label some lots, train a model on them, and release it. Lots can then be inspected here.',
              '请先采集并标注若干批次，训练模型并发布，然后即可在此检验批次。',
            )
      }
    >
      <Button variant="contained" href={trained ? '#/inspect/method' : '#/train'}>
        {trained ? t('Choose a model to release', '选择要发布的模型') : t('Go to Train', '前往训练')}
      </Button>
    </EmptyState>
  );
}
