import { MenuItem, TextField, type TextFieldProps } from '@mui/material';
import type { ReactNode } from 'react';

interface Props<Value> extends Pick<TextFieldProps, 'sx' | 'disabled' | 'helperText' | 'fullWidth'> {
  label: string;
  value: Value;
  options: readonly (readonly [value: Value, label: ReactNode])[];
  onChange(value: Value): void;
}

/** A drop-down whose values keep their type, null included. */
export function Choice<const Value>({ value, options, onChange, ...props }: Props<Value>): ReactNode {
  const chosen = options.findIndex(([option]) => option === value);
  return (
    <TextField
      select
      value={chosen < 0 ? '' : chosen}
      onChange={(event) => onChange(options[Number(event.target.value)][0])}
      {...props}
    >
      {options.map(([option, label], index) => (
        <MenuItem key={String(option)} value={index}>
          {label}
        </MenuItem>
      ))}
    </TextField>
  );
}
