import { Checkbox, FormControlLabel } from '@mui/material';
import type { ReactNode } from 'react';

interface Props {
  label: ReactNode;
  checked: boolean;
  disabled?: boolean;
  onChange(checked: boolean): void;
}

export function Check({ label, checked, disabled, onChange }: Props): ReactNode {
  return (
    <FormControlLabel
      label={label}
      disabled={disabled}
      control={<Checkbox checked={checked} onChange={(_, on) => onChange(on)} sx={{ py: 0.25 }} />}
    />
  );
}
