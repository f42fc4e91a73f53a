import { Box, Button, Stack, Typography } from '@mui/material';
import { LockOpen } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import type { Sheet } from '../../../shared/panel/sheet.ts';
import { call, type OutputOf } from '../../api/client.ts';
import { useText } from '../../i18n/language.ts';
import { type Outbox, openOutbox } from './outbox.ts';
import { ScoringSheet } from './ScoringSheet.tsx';
import { SecretDialog } from './SecretDialog.tsx';

type Seat = NonNullable<OutputOf<'scoring.state'>>[number];

/** A sheet that is left open is put away after this long without an entry. */
const IDLE_MS = 5 * 60_000;

/** The shared workstation: tasters take turns, each behind their own key. */
export default function Bench({ seats }: { seats: Seat[] }): ReactNode {
  const t = useText();
  const [asked, setAsked] = useState<Seat | 'leader'>();
  const [sitting, setSitting] = useState<{ sheet: Sheet; outbox: Outbox }>();
  useEffect(() => {
    let timer: number | undefined;
    const wait = (): void => {
      clearTimeout(timer);
      timer = window.setTimeout(() => setSitting(undefined), IDLE_MS);
    };
    const stop = sitting?.outbox.subscribe(wait);
    wait();
    return () => {
      stop?.();
      clearTimeout(timer);
    };
  }, [sitting]);

  async function sit({ id }: Seat, key: string): Promise<void> {
    const { token } = await call('scoring.sit', { seatId: id, key });
    const sheet = await call('scoring.sheet', { token });
    const outbox = openOutbox(`seat ${id}`, (entry, signal) =>
      fetch('/api/scoring.enter', { method: 'POST', body: JSON.stringify({ token, entry }), signal }),
    );
    setAsked(undefined);
    setSitting({ sheet, outbox });
  }

  if (sitting) return <ScoringSheet {...sitting} onLeave={() => setSitting(undefined)} />;
  return (
    <Stack
      component="main"
      spacing={3}
      sx={{ minHeight: '100vh', maxWidth: 1000, mx: 'auto', p: 3, justifyContent: 'center' }}
    >
      <Typography variant="h1">{t('Who is scoring?', '请选择审评员')}</Typography>
      <Box sx={{ display: 'grid', gridTemplateColumns: 'repeat(auto-fill, minmax(220px, 1fr))', gap: 1.5 }}>
        {seats.map((seat) => (
          <Button
            key={seat.id}
            variant="outlined"
            onClick={() => setAsked(seat)}
            sx={{ minHeight: 104, flexDirection: 'column', fontSize: 22, whiteSpace: 'normal' }}
          >
            {seat.taster}
            <Typography component="span" color="textSecondary">
              {t(`${seat.scores} of ${seat.of} scored`, `已评 ${seat.scores} / ${seat.of}`)}
            </Typography>
          </Button>
        ))}
      </Box>
      <Button startIcon={<LockOpen />} onClick={() => setAsked('leader')} sx={{ alignSelf: 'end', minHeight: 44 }}>
        {t('Leader: unlock', '主评解锁')}
      </Button>
      {asked === 'leader' && (
        <SecretDialog
          title={t('Unlock the workstation', '解锁工作站')}
          label={t('Leader’s PIN', '主评 PIN')}
          hint={t('If it is forgotten, see "leaflab panel unlock".', '如忘记 PIN，请参见“leaflab panel unlock”。')}
          onTry={(pin) => call('scoring.unlock', { pin })}
          onClose={() => setAsked(undefined)}
        />
      )}
      {typeof asked === 'object' && (
        <SecretDialog
          title={asked.taster}
          label={t('Your key', '口令')}
          hint={t('The four digits on your slip.', '凭条上的四位数字。')}
          onTry={(key) => sit(asked, key)}
          onClose={() => setAsked(undefined)}
        />
      )}
    </Stack>
  );
}
