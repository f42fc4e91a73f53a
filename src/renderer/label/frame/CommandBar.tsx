import { Box, Button, Divider, Menu, MenuItem, Stack, Tooltip, Typography } from '@mui/material';
import { ChevronDown } from 'lucide-react';
import { type ReactNode, useLayoutEffect, useRef, useState } from 'react';
import { text } from '../../../shared/text.ts';
import { KEEPS_FOCUS } from '../../components/clicks.ts';
import { useText } from '../../i18n/language.ts';
import { actsInOrder, inOrder } from '../inputQueue.ts';
import type { Command, CommandGroup } from './command.ts';

const BUTTON = { minWidth: 0, height: 30, px: 0.75, gap: 0.5, fontWeight: 400 };
/** A narrower window has room for the icons only. */
const CAPTION = { '@media (max-width: 1259px)': { display: 'none' } };

/** Its name with its key, and what a click does. */
function useControl(command: Command): { name: string; run(): unknown } {
  const t = useText();
  const { label, keys } = command;
  // A click may have to wait its turn, and is then for the command as it has become.
  const latest = useRef(command);
  useLayoutEffect(() => {
    latest.current = command;
  });
  return { name: keys.length > 0 ? `${t(label)} (${keys[0]})` : t(label), run: () => latest.current.run?.(keys[0]) };
}

function CommandButton({ command }: { command: Command }): ReactNode {
  const t = useText();
  const { icon: Icon, caption, pressed, applies, repeats } = command;
  const { name, run } = useControl(command);
  const disabled = applies?.() === false;
  const button = (
    <Button
      aria-label={name}
      aria-pressed={pressed}
      disabled={disabled}
      color={pressed ? 'primary' : 'inherit'}
      data-repeats={repeats}
      sx={{ ...BUTTON, bgcolor: pressed ? 'action.selected' : undefined }}
      {...actsInOrder(run)}
    >
      {Icon && <Icon />}
      {caption && (
        <Box component="span" sx={CAPTION}>
          {t(caption)}
        </Box>
      )}
    </Button>
  );
  return disabled ? button : <Tooltip title={name}>{button}</Tooltip>;
}

function only(groups: CommandGroup[], isShown: (command: Command) => unknown): CommandGroup[] {
  return groups
    .map(({ title, commands }) => ({ title, commands: commands.filter((one) => one.icon && isShown(one)) }))
    .filter(({ commands }) => commands.length > 0);
}

/** The commands that have a caption. Any other joins them while it is switched on: last, so that no button moves. */
export function CommandBar({ groups }: { groups: CommandGroup[] }): ReactNode {
  const t = useText();
  const switchedOn = { title: text('Switched on', '已启用'), commands: groups.flatMap(({ commands }) => commands) };
  const shown = [
    ...only(groups, ({ caption }) => caption),
    ...only([switchedOn], ({ caption, pressed }) => pressed && !caption),
  ];
  return (
    <Stack direction="row" spacing={0.5} divider={<Divider orientation="vertical" flexItem />}>
      {shown.map(({ title, commands }) => (
        <Stack key={title.en} role="group" aria-label={t(title)} direction="row">
          {commands.map((command) => (
            <CommandButton key={command.label.en} command={command} />
          ))}
        </Stack>
      ))}
    </Stack>
  );
}

function CommandItem({ command, ...props }: { command: Command }): ReactNode {
  const t = useText();
  const { icon: Icon, label, keys, pressed, applies } = command;
  const { run } = useControl(command);
  return (
    <MenuItem
      {...props}
      selected={pressed}
      disabled={applies?.() === false}
      onClick={() => inOrder(run)}
      sx={{ gap: 1 }}
    >
      {Icon && <Icon />}
      <Typography sx={{ flex: 1, pr: 2 }}>{t(label)}</Typography>
      <Typography color="textSecondary">({keys[0]})</Typography>
    </MenuItem>
  );
}

/** The commands that have an icon and no caption. */
export function MoreCommands({ groups }: { groups: CommandGroup[] }): ReactNode {
  const t = useText();
  const [anchor, setAnchor] = useState<HTMLElement>();
  const close = (): void => setAnchor(undefined);
  return (
    <>
      <Button
        color="inherit"
        aria-haspopup="menu"
        sx={BUTTON}
        onClick={({ currentTarget }) => setAnchor(currentTarget)}
        {...KEEPS_FOCUS}
      >
        {t('More', '更多')} <ChevronDown />
      </Button>
      {/* It goes without a fade, during which it would swallow the next key. */}
      {anchor && (
        <Menu open anchorEl={anchor} onClick={close} onClose={close}>
          {only(groups, ({ caption }) => !caption).flatMap(({ title, commands }, at) => [
            at > 0 && <Divider key={`before ${title.en}`} />,
            ...commands.map((command) => <CommandItem key={command.label.en} command={command} />),
          ])}
        </Menu>
      )}
    </>
  );
}
