import { Alert, Snackbar } from '@mui/material';
import type { ReactNode } from 'react';
import { useText } from '../i18n/language.ts';
import { notice } from './notices.ts';
import { useStore } from './store.ts';

export function NoticeBar(): ReactNode {
  const t = useText();
  const shown = useStore(notice);
  if (!shown) return null;
  const dismiss = (): void => notice.set(undefined);
  return (
    <Snackbar
      key={shown.words.en}
      open
      autoHideDuration={shown.severity === 'error' ? null : 4000}
      onClose={(_, reason) => reason !== 'clickaway' && dismiss()}
      anchorOrigin={{ vertical: 'bottom', horizontal: 'center' }}
    >
      <Alert severity={shown.severity} onClose={dismiss} sx={{ maxWidth: 720, boxShadow: 4 }}>
        {t(shown.words)}
      </Alert>
    </Snackbar>
  );
}
