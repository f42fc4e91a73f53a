import { Button } from '@mui/material';
import { Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useCommand } from '../api/queries.ts';
import { EmptyState } from '../components/EmptyState.tsx';
import { Field } from '../components/Field.tsx';
import { useText } from '../i18n/language.ts';

interface Props {
  tasting: { id: number; name: string };
  /** Another tasting has taken its name. */
  mustRename: boolean;
}

export function BinnedTasting({ tasting, mustRename }: Props): ReactNode {
  const t = useText();
  const [name, setName] = useState(`${tasting.name} (2)`);
  const restore = useCommand('tastings.restore');
  return (
    <EmptyState
      icon={Trash2}
      title={tasting.name}
      hint={t('In the bin: it counts for no lot or taster.', '已移入回收站，不计入批次结果和审评员档案。')}
    >
      {mustRename && (
        <Field
          name="name"
          label={t('New name', '新名称')}
          helperText={t('Another tasting now has its name.', '原名称已被另一审评使用。')}
          value={name}
          onType={setName}
        />
      )}
      <Button
        onClick={() => restore.mutate({ tastingId: tasting.id, name: mustRename ? name : undefined })}
        sx={{ alignSelf: 'start' }}
      >
        {t('Bring back', '还原')}
      </Button>
    </EmptyState>
  );
}
