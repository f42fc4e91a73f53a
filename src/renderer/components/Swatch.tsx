import { Box } from '@mui/material';
import type { ReactNode } from 'react';

/** A class's colour, to stand before its name. */
export function Swatch({ colour }: { colour: string }): ReactNode {
  return (
    <Box
      component="span"
      style={{ background: colour }}
      sx={{ display: 'inline-block', flex: 'none', width: 10, height: 10, mr: 0.75, borderRadius: '3px' }}
    />
  );
}
