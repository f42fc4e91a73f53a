import { Autocomplete, TextField } from '@mui/material';
import { type ReactNode, type RefObject, useState } from 'react';
import { flushSync } from 'react-dom';
import { useQueryOf } from '../api/queries.ts';
import { useText } from '../i18n/language.ts';

interface Props {
  lot: string | null;
  isNew: boolean;
  input: RefObject<HTMLInputElement | null>;
  onChange(code: string): void;
}

/** Gives the focus up once a lot is chosen, so that the next Space captures. */
export function LotField({ lot, isNew, input, onChange }: Props): ReactNode {
  const t = useText();
  const [typed, setTyped] = useState<string>();
  const { data } = useQueryOf('lots.search', typed === undefined ? null : { search: typed === lot ? '' : typed }, {
    keepPrevious: true,
  });
  return (
    <Autocomplete
      freeSolo
      disableClearable
      openOnFocus
      selectOnFocus
      value={lot ?? ''}
      inputValue={typed ?? lot ?? ''}
      options={data?.lots.map(({ code }) => code) ?? []}
      filterOptions={(codes) => codes}
      onInputChange={(_, words, reason) => reason === 'input' && setTyped(words)}
      onFocus={() => {
        setTyped(lot ?? '');
        input.current?.select();
      }}
      onBlur={() => {
        if (typed !== undefined) onChange(typed);
        setTyped(undefined);
      }}
      onKeyDown={(event) =>
        event.key === 'Enter' && !event.nativeEvent.isComposing && queueMicrotask(() => input.current?.blur())
      }
      onChange={(_, code) => {
        flushSync(() => setTyped(code));
        input.current?.blur();
      }}
      renderInput={(props) => (
        <TextField
          {...props}
          inputRef={input}
          label={t('Lot (L)', '批次（L）')}
          helperText={
            isNew
              ? t('A new lot, made at its first capture.', '新批次，首次采集时建立。')
              : t('Scan its label, or type its code.', '扫描标签，或输入批号。')
          }
        />
      )}
    />
  );
}
