import { Box, Button, Stack, ToggleButton, ToggleButtonGroup, Typography } from '@mui/material';
import { Check } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useState } from 'react';
import type { Sheet } from '../../../shared/panel/sheet.ts';
import { useText } from '../../i18n/language.ts';
import { FactorRow } from './FactorRow.tsx';
import { Keypad } from './Keypad.tsx';
import type { Outbox } from './outbox.ts';
import { DeliveryTrouble, SaveStatus } from './SaveStatus.tsx';
import { type Place, useSheet } from './useSheet.ts';

interface Props {
  sheet: Sheet;
  outbox: Outbox;
  /** At a shared workstation: makes way for the next taster. */
  onLeave?(): void;
}

const MOVES: Record<string, Place> = {
  ArrowUp: { cup: 0, factor: -1 },
  ArrowDown: { cup: 0, factor: 1 },
  PageUp: { cup: -1, factor: 0 },
  PageDown: { cup: 1, factor: 0 },
};

const isFull = ({ marks }: Sheet['cups'][number]): boolean => marks.every(({ value }) => value !== null);
const reveal = (element: HTMLElement | null): void =>
  void element?.scrollIntoView({ inline: 'nearest', block: 'nearest' });

/** One taster's sheet, the same on a phone and at the workstation. */
export function ScoringSheet({ sheet, outbox, onLeave }: Props): ReactNode {
  const t = useText();
  const control = useSheet(sheet, outbox);
  const { cups, delivery, place, draft, fault, go } = control;
  // Tea is often judged one factor at a time, along the whole row of cups.
  const [along, setAlong] = useState<keyof Place>('factor');
  const sizes: Place = { cup: cups.length, factor: sheet.factors.length };

  function next(): void {
    const across = along === 'factor' ? 'cup' : 'factor';
    if (place[along] + 1 < sizes[along]) go({ ...place, [along]: place[along] + 1 });
    else if (place[across] + 1 < sizes[across]) go({ ...place, [along]: 0, [across]: place[across] + 1 });
    else go({ ...place });
  }

  function onKeyDown(event: KeyboardEvent): void {
    const move = MOVES[event.key];
    const moved = (side: keyof Place): number => Math.max(0, Math.min(sizes[side] - 1, place[side] + move[side]));
    if (move) go({ cup: moved('cup'), factor: moved('factor') });
    else if (event.key === 'Enter' && event.target instanceof HTMLInputElement) next();
    else if (event.key === 'Escape') control.type(null);
    else return;
    event.preventDefault();
  }

  return (
    <Stack
      component="main"
      spacing={1}
      onKeyDown={onKeyDown}
      sx={{ height: '100dvh', maxWidth: 1200, mx: 'auto', p: { xs: 1, md: 2 } }}
    >
      <Stack direction="row" spacing={2} sx={{ alignItems: 'center' }}>
        <Typography variant="h1" noWrap sx={{ flex: 1 }}>
          {sheet.taster}
        </Typography>
        <SaveStatus waiting={delivery.waiting} finished={cups.every(isFull)} />
        {onLeave && (
          <Button
            variant="outlined"
            onClick={() => control.commit() && onLeave()}
            sx={{ minHeight: 48, px: 3, fontSize: 16 }}
          >
            {t('Hand over', '换人')}
          </Button>
        )}
      </Stack>
      <DeliveryTrouble delivery={delivery} factors={sheet.factors} />
      <Stack
        component="nav"
        aria-label={t('Cups', '样杯')}
        direction="row"
        spacing={0.75}
        sx={{ flex: 'none', overflowX: 'auto' }}
      >
        {cups.map((cup, index) => (
          <Button
            key={cup.code}
            ref={index === place.cup ? reveal : undefined}
            variant={index === place.cup ? 'contained' : 'outlined'}
            aria-current={index === place.cup}
            endIcon={isFull(cup) && <Check aria-label={t('scored', '已评')} />}
            onClick={() => go({ ...place, cup: index })}
            sx={{ minWidth: 84, minHeight: 52, fontSize: 22 }}
          >
            {cup.code}
          </Button>
        ))}
      </Stack>
      <Box
        sx={{
          flex: 1,
          minHeight: 0,
          display: 'grid',
          gap: { xs: 1, sm: 2 },
          gridTemplate: { xs: 'minmax(0, 1fr) auto / 100%', sm: '100% / minmax(0, 3fr) minmax(290px, 2fr)' },
        }}
      >
        <Stack spacing={0.75} sx={{ overflowY: 'auto' }}>
          {sheet.factors.map((factor, index) => (
            <FactorRow key={factor.name} factor={factor} index={index} control={control} />
          ))}
          <ToggleButtonGroup
            fullWidth
            exclusive
            value={along}
            onChange={(_, side) => side && setAlong(side)}
            sx={{ minHeight: 44, '& button': { color: 'text.secondary' } }}
          >
            <ToggleButton value="factor">{t('Cup by cup', '逐杯评分')}</ToggleButton>
            <ToggleButton value="cup">{t('Factor by factor', '逐项评分')}</ToggleButton>
          </ToggleButtonGroup>
        </Stack>
        <Stack spacing={1.5}>
          <Keypad
            value={fault ? '' : (draft ?? '')}
            onChange={control.type}
            action={t('Next', '下一项')}
            onAction={next}
          />
          <Typography color="textSecondary" sx={{ display: { xs: 'none', md: 'block' } }}>
            {t(
              'Enter saves and goes on. ↑ ↓ change factor, Page Up and Page Down change cup.',
              'Enter 保存并进入下一项；↑ ↓ 切换因子；Page Up、Page Down 切换样杯。',
            )}
          </Typography>
        </Stack>
      </Box>
    </Stack>
  );
}
