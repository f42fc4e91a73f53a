import { Alert, GlobalStyles } from '@mui/material';
import { type ReactNode, useEffect } from 'react';
import { useConnected } from '../api/events.ts';
import { dismissFailure } from '../components/notices.ts';
import { useText } from '../i18n/language.ts';

const HEIGHT = '38px';
const PLACE = {
  position: 'sticky',
  top: 0,
  zIndex: 'tooltip',
  minHeight: HEIGHT,
  py: 0,
  borderRadius: 0,
  justifyContent: 'center',
};

/** Stands above every screen, which makes room by `--banner-height`, for as long as the engine is away. */
export function EngineLost(): ReactNode {
  const t = useText();
  const connected = useConnected();
  // "The engine does not answer" is no longer true once it is back.
  useEffect(() => (connected ? undefined : dismissFailure), [connected]);
  if (connected) return null;
  return (
    <Alert severity="error" variant="filled" sx={PLACE}>
      <GlobalStyles styles={{ ':root': { '--banner-height': HEIGHT } }} />
      {t(
        'The engine has stopped, so this screen may be out of date. It reconnects when LeafLab is started again.',
        '后台程序已停止，页面内容可能已过时。重新启动 LeafLab 后会自动恢复连接。',
      )}
    </Alert>
  );
}
