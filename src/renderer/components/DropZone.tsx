import { Box, Typography } from '@mui/material';
import { type DragEvent, type ReactNode, useState } from 'react';
import { pathsOfDrop } from '../api/transfers.ts';
import { useText } from '../i18n/language.ts';
import { notifyFailure } from './notices.ts';

interface Props {
  /** Shown while files hover. */
  hint: string;
  onPaths(paths: string[]): void;
  children: ReactNode;
}

/** Fills its parent, and turns dropped files and folders into paths that the engine can read. */
export function DropZone({ hint, onPaths, children }: Props): ReactNode {
  const t = useText();
  const [state, setState] = useState<'idle' | 'hovering' | 'copying'>('idle');

  const hover = (event: DragEvent): void => {
    if (!event.dataTransfer.types.includes('Files')) return;
    event.preventDefault();
    setState('hovering');
  };
  const drop = async (event: DragEvent): Promise<void> => {
    event.preventDefault();
    setState('copying');
    const paths = await pathsOfDrop(event.dataTransfer).catch(notifyFailure);
    setState('idle');
    if (paths?.length) onPaths(paths);
  };

  return (
    <Box
      onDragOver={hover}
      onDragLeave={() => setState('idle')}
      onDrop={drop}
      sx={{ position: 'relative', display: 'flex', flexDirection: 'column', flex: 1, minHeight: 0, minWidth: 0 }}
    >
      {children}
      {state !== 'idle' && (
        <Box sx={VEIL}>
          <Typography variant="h2">{state === 'copying' ? t('Copying…', '正在复制…') : hint}</Typography>
        </Box>
      )}
    </Box>
  );
}

const VEIL = {
  position: 'absolute',
  inset: 8,
  zIndex: 2,
  display: 'grid',
  placeItems: 'center',
  border: '2px dashed',
  borderColor: 'primary.main',
  borderRadius: 2,
  bgcolor: 'background.paper',
  opacity: 0.92,
  pointerEvents: 'none',
};
