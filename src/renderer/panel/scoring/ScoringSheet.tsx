import { Alert, Box, Button, Stack, ToggleButton, ToggleButtonGroup, Typography } from '@mui/material';
import { Check } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useEffect, useEffectEvent, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import type { Sheet } from '../../../shared/panel/sheet.ts';
import { useUnsavedWork } from '../../components/unsavedWork.ts';
import { HelpButton } from '../../help/HelpButton.tsx';
import { useText } from '../../i18n/language.ts';
import { FactorRow } from './FactorRow.tsx';
import type { HeldKeys } from './heldKeys.ts';
import { afterKey, Keypad, LOW_SCREEN } from './Keypad.tsx';
import type { Outbox } from './outbox.ts';
import { DeliveryTrouble, DisputedScore, SaveStatus } from './SaveStatus.tsx';
import { type SheetPosition, useSheet } from './useSheet.ts';

interface Props {
  sheet: Sheet;
  outbox: Outbox;
  /** At a shared workstation: makes way for the next taster. */
  onLeave?(): void;
  typedAhead?: HeldKeys;
}

/** At a shared workstation, a sheet that is left open is put away after this long. */
const IDLE_MS = 5 * 60_000;

const MOVES: Record<string, SheetPosition> = {
  ArrowUp: { cup: 0, factor: -1 },
  ArrowDown: { cup: 0, factor: 1 },
  PageUp: { cup: -1, factor: 0 },
  PageDown: { cup: 1, factor: 0 },
};

const LAYOUT = {
  height: '100dvh',
  maxWidth: 1200,
  mx: 'auto',
  p: { xs: 1, md: 2 },
  display: 'grid',
  gap: 1,
  columnGap: { sm: 2 },
  gridTemplate: {
    xs: '"head" auto "factors" minmax(0, 1fr) "keys" auto / 100%',
    sm: '"head head" auto "factors keys" minmax(0, 1fr) / minmax(0, 3fr) minmax(290px, 2fr)',
  },
  [LOW_SCREEN]: {
    p: 1,
    gridTemplate: '"head keys" auto "factors keys" minmax(0, 1fr) / minmax(0, 3fr) minmax(220px, 2fr)',
  },
};

const isFull = ({ marks }: Sheet['cups'][number]): boolean => marks.every(({ value }) => value !== null);
const reveal = (element: HTMLElement | null): void =>
  void element?.scrollIntoView({ inline: 'nearest', block: 'nearest' });

/** One taster's sheet, the same on a phone and at the workstation. */
export function ScoringSheet({ sheet, outbox, onLeave, typedAhead }: Props): ReactNode {
  const t = useText();
  const control = useSheet(sheet, outbox);
  const { cups, disputes, place, draft, go } = control;
  // Tea is often judged one factor at a time, along the whole row of cups.
  const [along, setAlong] = useState<keyof SheetPosition>('factor');
  const end = useRef<HTMLDivElement>(null);
  const sizes: SheetPosition = { cup: cups.length, factor: sheet.factors.length };
  const isAtEnd = place.factor === sizes.factor;
  const missing = cups.flatMap(({ marks }) => marks).filter(({ value }) => value === null).length;
  useUnsavedWork(draft !== null);

  function next(): void {
    if (isAtEnd) return;
    const across = along === 'factor' ? 'cup' : 'factor';
    if (place[along] + 1 < sizes[along]) go({ ...place, [along]: place[along] + 1 });
    else if (place[across] + 1 < sizes[across]) go({ ...place, [along]: 0, [across]: place[across] + 1 });
    else go({ ...place, factor: sizes.factor });
  }

  function press(key: string): void {
    if (key === 'Enter') next();
    else control.type(afterKey(draft ?? '', key));
  }

  function onKeyDown(event: KeyboardEvent): void {
    // These keys then belong to an input method. Safari ends the composition first, and marks the key with 229.
    if (event.nativeEvent.isComposing || event.keyCode === 229) return;
    const move = MOVES[event.key];
    const moved = (side: keyof SheetPosition): number =>
      Math.max(0, Math.min(sizes[side] - 1, place[side] + move[side]));
    const goesOn = event.key === 'Enter' || (event.key === 'Tab' && !event.shiftKey);
    if (move) go({ cup: moved('cup'), factor: moved('factor') });
    else if (goesOn && event.target instanceof HTMLInputElement) event.repeat || next();
    else if (event.key === 'Escape') control.type(null);
    else return;
    event.preventDefault();
  }

  const pressHeld = useEffectEvent(press);
  // Each key must find the sheet as the last one left it, and React cannot draw from inside an effect.
  useEffect(() => {
    queueMicrotask(() => {
      for (const key of typedAhead?.release() ?? []) flushSync(() => pressHeld(key));
    });
  }, [typedAhead]);

  const putAway = useEffectEvent(() => {
    control.commit();
    onLeave?.();
  });
  const isShared = onLeave !== undefined;
  // Any move or key starts the wait again.
  useEffect(() => {
    const timer = isShared ? window.setTimeout(putAway, IDLE_MS) : undefined;
    return () => clearTimeout(timer);
  }, [isShared, place, draft]);

  useEffect(() => {
    if (isAtEnd) end.current?.focus();
  }, [isAtEnd]);

  return (
    <Box
      component="main"
      onKeyDown={onKeyDown}
      // Whatever is tapped, the keyboard stays with the score.
      onMouseDown={(event) => event.target instanceof HTMLInputElement || event.preventDefault()}
      sx={LAYOUT}
    >
      <Stack spacing={1} sx={{ gridArea: 'head' }}>
        <Stack direction="row" spacing={2} sx={{ alignItems: 'center' }}>
          <Typography variant="h1" noWrap sx={{ flex: 1 }}>
            {sheet.taster}
          </Typography>
          <SaveStatus unsaved={outbox.get().unsaved} typing={draft !== null} finished={missing === 0} />
          {/* A phone is served no more than its sheet. */}
          {isShared && <HelpButton topic="scoring" />}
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
        {disputes.length > 0 ? <DisputedScore dispute={disputes[0]} /> : <DeliveryTrouble delivery={outbox.get()} />}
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
              onClick={() => go({ cup: index, factor: isAtEnd ? 0 : place.factor })}
              sx={{ minWidth: 84, minHeight: 52, fontSize: 22 }}
            >
              {cup.code}
            </Button>
          ))}
        </Stack>
      </Stack>
      <Stack spacing={0.75} sx={{ gridArea: 'factors', overflowY: 'auto', '& > *': { flexShrink: 0 } }}>
        {sheet.factors.map((factor, index) => (
          <FactorRow key={factor.name} factor={factor} index={index} control={control} />
        ))}
        {isAtEnd && (
          <Alert ref={end} tabIndex={-1} role="note" severity={missing > 0 ? 'warning' : 'info'} sx={{ outline: 0 }}>
            {missing > 0
              ? t(`That was the last cup. Scores still missing: ${missing}.`, `已是最后一杯。尚有 ${missing} 项未评。`)
              : t('That was the last score. Tap one to change it.', '已评到最后一项。如需修改，请点选该项。')}
          </Alert>
        )}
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
      <Stack spacing={1.5} sx={{ gridArea: 'keys' }}>
        <Keypad onKey={press} action={t('Next', '下一项')} onAction={next} />
        <Typography
          color="textSecondary"
          sx={{ display: { xs: 'none', md: 'block' }, [LOW_SCREEN]: { display: 'none' } }}
        >
          {t(
            'Enter saves and goes on. ↑ ↓ change factor, Page Up and Page Down change cup, → reaches the terms.',
            'Enter 保存并进入下一项；↑ ↓ 切换因子；Page Up、Page Down 切换样杯；→ 选择评语。',
          )}
        </Typography>
      </Stack>
    </Box>
  );
}
