import { Stack } from '@mui/material';
import { useStore } from '@nanostores/react';
import { type ReactNode, useEffect, useRef } from 'react';
import type { Field as LabelField } from '../../../shared/fields.ts';
import { text } from '../../../shared/text.ts';
import { matches } from '../../components/classGroups.ts';
import { Field } from '../../components/Field.tsx';
import { useText } from '../../i18n/language.ts';
import { typed } from '../field.ts';
import { useKeys } from '../frame/command.ts';
import { Key } from '../frame/Key.tsx';
import { inOrder } from '../inputQueue.ts';
import { activeIn, isWholeGrade, type Labeller, valueFrom } from './commands.ts';

/** Shows what the keys have typed, and takes the names that need an input method. */
export function TypedLabel({ field, onLabel }: { field: LabelField; onLabel: Labeller }): ReactNode {
  const t = useText();
  const words = useStore(typed);
  const input = useRef<HTMLInputElement>(null);
  const isNumber = field.kind === 'number';
  const label = isNumber ? text('Type a number, then Enter', '输入数值后按 Enter') : text('Type a name', '输入名称');
  useKeys([{ title: label, commands: [{ label, keys: ['/'], run: () => input.current?.focus() }] }]);
  useEffect(() => () => typed.set(''), []);

  function enter(all: string): void {
    typed.set('');
    if (all.trim()) inOrder(() => onLabel(valueFrom(field, all)));
  }
  function type(all: string, isComposing = false): void {
    if (!isComposing && isWholeGrade(field, all)) enter(all);
    else typed.set(all);
  }
  return (
    <Stack direction="row" spacing={1} sx={{ my: 1, pr: 0.5, alignItems: 'center' }}>
      <Field
        fullWidth
        label={t(label)}
        inputRef={input}
        value={words}
        error={!isNumber && !activeIn(field).some((entry) => matches(entry, words))}
        onChange={({ target, nativeEvent }) => type(target.value, (nativeEvent as InputEvent).isComposing)}
        onCompositionEnd={() => type(typed.get())}
        onKeyDown={({ key, nativeEvent }) => {
          if (nativeEvent.isComposing || (key !== 'Enter' && key !== 'Escape')) return;
          enter(key === 'Enter' ? typed.get() : '');
          input.current?.blur();
        }}
      />
      <Key aria-hidden>/</Key>
    </Stack>
  );
}
