import { Paper, Stack, type SxProps, Typography } from '@mui/material';
import { type ReactNode, useId } from 'react';

interface Props {
  title: string;
  hint?: string;
  actions?: ReactNode;
  children?: ReactNode;
  sx?: SxProps;
}

/** A titled card: the unit that every screen's pages and side panels are made of. */
export function Section({ title, hint, actions, children, sx }: Props): ReactNode {
  const heading = useId();
  return (
    <Paper component="section" aria-labelledby={heading} variant="outlined" sx={{ p: 1.5, minWidth: 0, ...sx }}>
      <Stack direction="row" spacing={1} sx={{ alignItems: 'center', minHeight: 28, mb: hint ? 0 : 1 }}>
        <Typography id={heading} variant="h3" sx={{ flex: 1 }}>
          {title}
        </Typography>
        {actions}
      </Stack>
      {hint && (
        <Typography color="textSecondary" sx={{ mb: 1.5 }}>
          {hint}
        </Typography>
      )}
      {children}
    </Paper>
  );
}
