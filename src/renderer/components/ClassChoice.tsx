import { Autocomplete, type SxProps, TextField } from '@mui/material';
import { type ReactNode, useMemo } from 'react';
import type { Field, LabelClass } from '../../shared/fields.ts';
import { useText } from '../i18n/language.ts';
import { Choice } from './Choice.tsx';
import { FEW_CLASSES, grouped, matches } from './classGroups.ts';
import { Swatch } from './Swatch.tsx';

interface Option<Other> extends Pick<LabelClass, 'name' | 'code'> {
  id: number | Other;
  group: string;
  colour?: string;
}

interface Props<Other> {
  label: string;
  classes: readonly Pick<LabelClass, 'id' | 'name' | 'colour' | 'code'>[];
  /** Their values are listed after the classes. */
  fields?: Field[];
  /** What else can be chosen. The first stands for no choice. */
  others: readonly (readonly [value: Other, label: string])[];
  value: number | Other;
  sx?: SxProps;
  onChange(value: number | Other): void;
}

/** A drop-down of classes. Many are grouped, and found by typing. */
export function ClassChoice<const Other>({
  label,
  classes,
  fields = [],
  others,
  value,
  sx,
  onChange,
}: Props<Other>): ReactNode {
  const t = useText();
  const options: Option<Other>[] = [
    ...others.map(([id, name]) => ({ id, name, group: '' })),
    ...grouped(classes).flatMap(([heading, own]) =>
      own.map((entry) => ({ ...entry, group: heading ? t(heading) : '' })),
    ),
    ...fields.flatMap(({ name: group, kind, classes: values }) =>
      kind === 'number' ? [] : values.map((entry) => ({ ...entry, name: `${group}: ${entry.name}`, group })),
    ),
  ];
  const current = options.slice(1).find(({ id }) => id === value);
  // A new object would wipe what is being typed.
  const chosen = useMemo(() => current ?? null, [current?.id, current?.name]);
  const shown = ({ name, colour }: Option<Other>): ReactNode => (
    <>
      {colour && <Swatch colour={colour} />}
      {name}
    </>
  );
  if (options.length - others.length <= FEW_CLASSES)
    return <Choice {...{ label, value, sx, onChange }} options={options.map((option) => [option.id, shown(option)])} />;
  return (
    <Autocomplete<Option<Other>>
      autoHighlight
      blurOnSelect
      sx={sx}
      options={options.slice(1)}
      value={chosen}
      groupBy={({ group }) => group}
      getOptionLabel={({ name }) => name}
      isOptionEqualToValue={(a, b) => a.id === b.id}
      filterOptions={(all, { inputValue }) => all.filter((option) => matches(option, inputValue))}
      onChange={(_, option) => onChange((option ?? options[0]).id)}
      renderOption={(props, option) => (
        <li {...props} key={String(option.id)}>
          {shown(option)}
        </li>
      )}
      renderInput={(field) => <TextField {...field} label={label} placeholder={options[0].name} />}
    />
  );
}
