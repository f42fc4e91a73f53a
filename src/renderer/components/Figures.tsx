import { Box, Typography } from '@mui/material';
import type { ReactNode } from 'react';

/** Large numbers over their names, to be read from a step away. */
export function Figures({ figures }: { figures: [name: string, value: string][] }): ReactNode {
  return (
    <Box
      component="dl"
      sx={{ display: 'grid', gridTemplateColumns: 'repeat(auto-fit, minmax(96px, 1fr))', gap: 1.5, m: 0 }}
    >
      {figures.map(([name, value]) => (
        <div key={name}>
          <Typography component="dt" variant="caption" color="textSecondary">
            {name}
          </Typography>
          <Typography component="dd" variant="h2">
            {value}
          </Typography>
        </div>
      ))}
    </Box>
  );
}
