import { Checkbox, FormControlLabel } from '@mui/material';
import type { ReactNode } from 'react';

export function Check({
  label,
  checked,
  onChange,
}: {
  label: string;
  checked: boolean;
  onChange(checked: boolean): void;
}): ReactNode {
  return (
    <FormControlLabel
      label={label}
      control={<Checkbox checked={checked} onChange={(_, on) => onChange(on)} sx={{ py: 0.25 }} />}
    />
  );
}
