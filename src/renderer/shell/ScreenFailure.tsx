import { Button } from '@mui/material';
import { TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { FallbackProps } from 'react-error-boundary';
import { explain } from '../../shared/errors.ts';
import { EmptyState } from '../components/EmptyState.tsx';
import { useText } from '../i18n/language.ts';

export function ScreenFailure({ error }: FallbackProps): ReactNode {
  const t = useText();
  return (
    <EmptyState
      icon={TriangleAlert}
      title={t('This screen stopped. Your work is saved.', '此页面出错，已做的工作均已保存。')}
      hint={t(explain(error))}
    >
      <Button variant="contained" onClick={() => location.reload()}>
        {t('Reload', '重新加载')}
      </Button>
    </EmptyState>
  );
}
