import { Autocomplete, type SxProps, TextField } from '@mui/material';
import { type ReactNode, useState } from 'react';
import { useQueryOf } from '../api/queries.ts';
import { useText } from '../i18n/language.ts';

interface Props {
  /** Undefined for any lot, and null for none. */
  lotId: number | null | undefined;
  offersNone?: boolean;
  /** Gives the keyboard back to the screen once a lot is chosen. */
  blurOnSelect?: boolean;
  sx?: SxProps;
  onChange(lotId: number | null | undefined): void;
}

/** Chooses among any number of lots, by typing. */
export function LotFilter({ lotId, offersNone = false, onChange, ...props }: Props): ReactNode {
  const t = useText();
  const [search, setSearch] = useState('');
  const lots = useQueryOf('lots.search', { search }, { keepPrevious: true }).data?.lots ?? [];
  const chosen = useQueryOf('lots.get', lotId ? { id: lotId } : null).data;
  const none = { id: null, code: t('Without a lot', '无批次') };
  return (
    <Autocomplete<{ id: number | null; code: string }>
      autoHighlight
      {...props}
      options={search || !offersNone ? lots : [none, ...lots]}
      filterOptions={(options) => options}
      getOptionLabel={({ code }) => code}
      isOptionEqualToValue={(a, b) => a.id === b.id}
      value={lotId === null ? none : (chosen ?? null)}
      onChange={(_, lot) => onChange(lot?.id)}
      onInputChange={(_, typed, reason) => setSearch(reason === 'input' ? typed : '')}
      renderInput={(field) => <TextField {...field} label={t('Lot', '批次')} />}
    />
  );
}
