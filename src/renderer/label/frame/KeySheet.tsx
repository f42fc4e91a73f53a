import { Box, Stack, Typography } from '@mui/material';
import type { ReactNode } from 'react';
import { useText } from '../../i18n/language.ts';
import { ARROWS, type CommandGroup } from './command.ts';
import { Key } from './Key.tsx';

/** A run of keys with the same modifiers is shown as one, such as Shift+← → ↑ ↓. */
function shown(keys: string[]): string[] {
  const names = keys.map((key) => key.replace(/Arrow\w+/, (arrow) => ARROWS[arrow].sign));
  return names.length > 2 ? [names.map((name, at) => (at > 0 ? name.slice(-1) : name)).join(' ')] : names;
}

export function KeySheet({ groups }: { groups: CommandGroup[] }): ReactNode {
  const t = useText();
  return (
    <Box sx={{ columns: '320px', columnGap: 4 }}>
      {groups.map(({ title, commands }) => (
        <Box key={title.en} sx={{ breakInside: 'avoid', pb: 2 }}>
          <Typography variant="h3">{t(title)}</Typography>
          {commands
            .filter(({ keys }) => keys.length > 0)
            .map(({ label, keys }) => (
              <Stack key={label.en} direction="row" spacing={0.5} sx={{ py: 0.25, alignItems: 'center' }}>
                <Typography sx={{ flex: 1 }}>{t(label)}</Typography>
                {shown(keys).map((key) => (
                  <Key key={key}>{key}</Key>
                ))}
              </Stack>
            ))}
        </Box>
      ))}
    </Box>
  );
}
