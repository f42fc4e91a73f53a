import { Stack, Typography } from '@mui/material';
import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';

interface Props {
  icon: LucideIcon;
  title: string;
  /** What to do next. */
  hint: string;
  /** The buttons that do it. */
  children?: ReactNode;
}

export function EmptyState({ icon: Icon, title, hint, children }: Props): ReactNode {
  return (
    <Stack spacing={1} sx={{ m: 'auto', p: 4, maxWidth: 520, alignItems: 'center', color: 'text.secondary' }}>
      <Icon size={36} strokeWidth={1.25} />
      <Typography variant="h2" color="textPrimary">
        {title}
      </Typography>
      <Typography align="center">{hint}</Typography>
      <Stack direction="row" spacing={1} sx={{ pt: 1 }}>
        {children}
      </Stack>
    </Stack>
  );
}
