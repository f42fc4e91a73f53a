import { Alert } from '@mui/material';
import { type ReactNode, useEffect } from 'react';
import { useConnected } from '../api/events.ts';
import { dismissFailure } from '../components/notices.ts';
import { useText } from '../i18n/language.ts';

const PLACE = {
  position: 'fixed',
  top: 4,
  left: '50%',
  translate: '-50%',
  zIndex: 'tooltip',
  width: 'max-content',
  maxWidth: '96vw',
};

/** Stands over every screen and dialog for as long as the engine is away. */
export function EngineLost(): ReactNode {
  const t = useText();
  const connected = useConnected();
  // "The engine does not answer" is no longer true once it is back.
  useEffect(() => (connected ? undefined : dismissFailure), [connected]);
  if (connected) return null;
  return (
    <Alert severity="error" variant="filled" sx={PLACE}>
      {t(
        'The engine has stopped, so this screen may be out of date. It reconnects when LeafLab is started again.',
        '后台程序已停止，页面内容可能已过时。重新启动 LeafLab 后会自动恢复连接。',
      )}
    </Alert>
  );
}
