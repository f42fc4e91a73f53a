import { Chip } from '@mui/material';
import type { ReactNode } from 'react';
import { FLAGS, type Flag } from '../../shared/station.ts';
import { useText } from '../i18n/language.ts';

export function FlagChips({ flags }: { flags: Flag[] }): ReactNode {
  const t = useText();
  return flags.map((flag) => <Chip key={flag} color="warning" label={t(FLAGS[flag])} />);
}
