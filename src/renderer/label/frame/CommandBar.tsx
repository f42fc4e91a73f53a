import { Divider, Stack } from '@mui/material';
import type { ReactNode } from 'react';
import { IconAction } from '../../components/IconAction.tsx';
import { KEEPS_FOCUS } from '../../components/keepsFocus.ts';
import { useText } from '../../i18n/language.ts';
import type { Command, CommandGroup } from './command.ts';

function CommandButton({ command }: { command: Command }): ReactNode {
  const t = useText();
  const { icon, label, keys, pressed, applies, run } = command;
  if (!icon) return null;
  return (
    <IconAction
      icon={icon}
      label={keys.length > 0 ? `${t(label)} (${keys[0]})` : t(label)}
      aria-pressed={pressed}
      disabled={applies?.() === false}
      color={pressed ? 'primary' : 'default'}
      onClick={() => run?.(keys[0])}
      sx={{ borderRadius: 1, p: 0.75, bgcolor: pressed ? 'action.selected' : undefined }}
      {...KEEPS_FOCUS}
    />
  );
}

/** The commands that have an icon. */
export function CommandBar({ groups }: { groups: CommandGroup[] }): ReactNode {
  const t = useText();
  return (
    <Stack direction="row" spacing={0.5} divider={<Divider orientation="vertical" flexItem />}>
      {groups
        .filter(({ commands }) => commands.some(({ icon }) => icon))
        .map(({ title, commands }) => (
          <Stack key={title.en} role="group" aria-label={t(title)} direction="row">
            {commands.map((command) => (
              <CommandButton key={command.label.en} command={command} />
            ))}
          </Stack>
        ))}
    </Stack>
  );
}
