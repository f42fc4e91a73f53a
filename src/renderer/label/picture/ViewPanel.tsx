import { Button, Slider, Stack, Typography } from '@mui/material';
import { type ReactNode, useState } from 'react';
import { text } from '../../../shared/text.ts';
import { Section } from '../../components/Section.tsx';
import { useText } from '../../i18n/language.ts';
import { Sheet } from '../frame/Sheet.tsx';
import { History } from '../review/History.tsx';
import type { Editor } from './editor.ts';

const ADJUSTMENTS = [
  ['brightness', text('Brightness', '亮度')],
  ['contrast', text('Contrast', '对比度')],
] as const;

export function ViewPanel({ editor }: { editor: Editor }): ReactNode {
  const t = useText();
  const state = editor.state.get();
  const [showsHistory, setShowsHistory] = useState(false);
  const history = t('History of this picture', '本图修改记录');
  const reset = (state.brightness !== 1 || state.contrast !== 1) && (
    <Button onClick={() => editor.set({ brightness: 1, contrast: 1 })}>{t('Reset', '重置')}</Button>
  );
  return (
    <>
      <Section title={t('View', '显示')} actions={reset}>
        {ADJUSTMENTS.map(([name, label]) => (
          <Stack key={name} direction="row" spacing={1} sx={{ alignItems: 'center' }}>
            <Typography color="textSecondary" sx={{ width: 72, flex: 'none' }}>
              {t(label)}
            </Typography>
            <Slider
              aria-label={t(label)}
              value={state[name]}
              min={0.4}
              max={3}
              step={0.1}
              shiftStep={0.5}
              onChange={(_, value) => editor.set({ [name]: value })}
            />
          </Stack>
        ))}
      </Section>
      <Button onClick={() => setShowsHistory(true)}>{history}</Button>
      {showsHistory && (
        <Sheet title={history} width="md" onClose={() => setShowsHistory(false)}>
          <History captureId={editor.place.captureId} />
        </Sheet>
      )}
    </>
  );
}
