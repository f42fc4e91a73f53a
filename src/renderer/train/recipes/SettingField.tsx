import { Box, FormControl, FormLabel, TextField } from '@mui/material';
import type { ReactNode } from 'react';
import { Check } from '../../components/Check.tsx';
import { Choice } from '../../components/Choice.tsx';
import { useText } from '../../i18n/language.ts';
import { useTerm } from '../terms.ts';
import { type Schema, unwrapped } from './schema.ts';

export const FIELD_GRID = {
  display: 'grid',
  gridTemplateColumns: 'repeat(auto-fill, minmax(180px, 1fr))',
  gap: 1.5,
  alignItems: 'center',
};

interface Props {
  name: string;
  schema: Schema;
  value: unknown;
  onChange(value: unknown): void;
}

/** The control that suits a setting's schema. An empty one leaves the choice to the recipe. */
export function SettingField({ name, schema, value, onChange }: Props): ReactNode {
  const t = useText();
  const term = useTerm();
  const { type, nullable, minimum, exclusiveMinimum, maximum, multipleOf, items, ...rest } = unwrapped(schema);
  const [label, automatic, empty] = [term(name), term('auto'), nullable ? null : undefined];

  if (rest.enum) {
    const options = rest.enum.map((option): [unknown, string] => [option, term(option)]);
    if (value == null || !('default' in schema) || nullable) options.unshift([empty, automatic]);
    return <Choice label={label} value={value} options={options} onChange={onChange} />;
  }
  if (type === 'boolean') return <Check label={label} checked={Boolean(value ?? schema.default)} onChange={onChange} />;
  if (type === 'number' || type === 'integer' || type === 'string') {
    const read = type === 'string' ? String : Number;
    const step = multipleOf ?? (type === 'integer' ? 1 : 'any');
    return (
      <TextField
        type={type === 'string' ? 'text' : 'number'}
        label={label}
        placeholder={automatic}
        defaultValue={value ?? ''}
        onChange={({ target }) => onChange(target.value === '' ? empty : read(target.value))}
        slotProps={{
          inputLabel: { shrink: true },
          htmlInput: { step, min: minimum ?? exclusiveMinimum, max: maximum },
        }}
      />
    );
  }
  const options = type === 'array' && (items as Schema).enum;
  if (!options) return null;
  const chosen = (value ?? []) as unknown[];
  return (
    <FormControl component="fieldset" sx={{ gridColumn: '1 / -1' }} error={chosen.length < (rest.minItems ?? 0)}>
      <FormLabel component="legend">
        {label}
        {chosen.length < (rest.minItems ?? 0) && t(': choose at least one', '：至少选择一项')}
      </FormLabel>
      <Box>
        {options.map((option) => (
          <Check
            key={String(option)}
            label={term(option)}
            checked={chosen.includes(option)}
            onChange={(on) => onChange(options.filter((other) => (other === option ? on : chosen.includes(other))))}
          />
        ))}
      </Box>
    </FormControl>
  );
}
