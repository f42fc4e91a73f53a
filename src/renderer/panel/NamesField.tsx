import { Autocomplete, TextField } from '@mui/material';
import { type ReactNode, useState } from 'react';

interface Props {
  label: string;
  hint?: string;
  options?: string[];
  /** Only the options can be chosen. */
  closed?: boolean;
  value: string[];
  onChange(names: string[]): void;
}

/** Names as chips. Several can be typed or pasted at once, with commas between. */
export function NamesField({ label, hint, options = [], closed, value, onChange }: Props): ReactNode {
  const [typed, setTyped] = useState('');
  const accept = (names: string[]): void => {
    const parts = names.flatMap((name) =>
      options.includes(name) || value.includes(name) ? name : name.split(/[,，、]/),
    );
    onChange([...new Set(parts.map((name) => name.trim()).filter(Boolean))]);
  };
  const keepTyped = (): void => {
    if (!closed && typed.trim()) accept([...value, typed]);
    setTyped('');
  };
  return (
    <Autocomplete
      multiple
      fullWidth
      freeSolo={!closed}
      filterSelectedOptions
      options={options}
      value={value}
      inputValue={typed}
      onInputChange={(_, words) => setTyped(words)}
      onChange={(_, names) => accept(names)}
      onBlur={keepTyped}
      renderInput={(field) => <TextField {...field} label={label} helperText={hint} />}
    />
  );
}
