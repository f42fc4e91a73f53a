import { TextField, type TextFieldProps } from '@mui/material';
import { type ReactNode, useState } from 'react';

interface Props extends Pick<TextFieldProps, 'sx' | 'placeholder' | 'inputRef' | 'type' | 'fullWidth'> {
  name: string;
  value: string;
  /** The field shows the saved value again when this settles, so a refused change does not linger. */
  onSave(value: string): Promise<unknown>;
  onDone?(): void;
}

/** A field with no button: Enter or leaving it saves, and Escape takes the typing back. */
export function SavedField({ name, value, onSave, onDone, ...props }: Props): ReactNode {
  const [draft, setDraft] = useState<{ typed: string; sent?: boolean }>();
  async function commit(): Promise<void> {
    if (!draft || draft.sent) return;
    const sent = { ...draft, sent: true };
    setDraft(sent);
    if (draft.typed !== value) await onSave(draft.typed).catch(() => {});
    setDraft((latest) => (latest === sent ? undefined : latest));
  }
  return (
    <TextField
      value={draft?.typed ?? value}
      onChange={(event) => setDraft({ typed: event.target.value })}
      onBlur={commit}
      onKeyDown={({ key, nativeEvent }) => {
        if (nativeEvent.isComposing || (key !== 'Enter' && key !== 'Escape')) return;
        if (key === 'Enter') void commit();
        else setDraft(undefined);
        // After this render, or the blur that it causes would save a second time.
        if (onDone) queueMicrotask(onDone);
      }}
      slotProps={{ htmlInput: { 'aria-label': name } }}
      {...props}
    />
  );
}
