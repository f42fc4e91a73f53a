import { Alert, Typography } from '@mui/material';
import { Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useLocation } from 'wouter';
import type { RunSummary } from '../../../main/models/runs.ts';
import { useCommand } from '../../api/queries.ts';
import { FormDialog } from '../../components/FormDialog.tsx';
import { IconAction } from '../../components/IconAction.tsx';
import { useText } from '../../i18n/language.ts';
import { useSortersUsing } from './useRuns.ts';

export function DeleteRuns({ runs, label }: { runs: RunSummary[]; label: string }): ReactNode {
  const t = useText();
  const [, navigate] = useLocation();
  const [asking, setAsking] = useState(false);
  const remove = useCommand('runs.delete');
  const sorters = useSortersUsing()(runs);

  function confirm(): void {
    for (const { id } of runs) remove.mutate({ runId: id, force: sorters !== '' });
    setAsking(false);
    navigate('/train');
  }

  return (
    <>
      <IconAction icon={Trash2} label={label} onClick={() => setAsking(true)} />
      {asking && (
        <FormDialog
          operation="runs.delete"
          title={label}
          action={sorters ? t('Delete anyway', '仍要删除') : t('Delete', '删除')}
          onSubmit={confirm}
          onClose={() => setAsking(false)}
        >
          {sorters && (
            <Alert severity="warning" sx={{ overflowWrap: 'anywhere' }}>
              {t(
                `In use on ${sorters}. Sorting goes on, but while the model is in the bin you cannot open its report or push it again.`,
                `${sorters} 正在使用此模型。删除后分选照常进行，但从回收站还原之前无法查看报告或再次下发。`,
              )}
            </Alert>
          )}
          <Typography>
            {t(
              'Model and report go to the bin, and can be restored in Settings. Labels stay, and so do bundles that were exported or pushed.',
              '模型和报告将移入回收站，可在“设置”中还原。标注以及已导出、已下发的模型包不受影响。',
            )}
          </Typography>
        </FormDialog>
      )}
    </>
  );
}
