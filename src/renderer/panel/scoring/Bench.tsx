import { Alert, Box, Button, Stack, Typography } from '@mui/material';
import { LockOpen } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { call, type OutputOf } from '../../api/client.ts';
import { useCommand } from '../../api/queries.ts';
import { Field } from '../../components/Field.tsx';
import { FormDialog } from '../../components/FormDialog.tsx';
import { HelpButton } from '../../help/HelpButton.tsx';
import { useText } from '../../i18n/language.ts';
import { type HeldKeys, holdKeys } from './heldKeys.ts';
import type { Outbox } from './outbox.ts';
import { SecretDialog } from './SecretDialog.tsx';
import { SheetPage } from './SheetPage.tsx';
import { UnsavedScores } from './UnsavedScores.tsx';
import { outboxOf } from './workstationOutboxes.ts';

type State = NonNullable<OutputOf<'scoring.state'>>;
type Seat = State['seats'][number];

/** The shared workstation: tasters take turns, each behind their own key. */
export default function Bench({ seats, phoneFault }: State): ReactNode {
  const t = useText();
  const [asked, setAsked] = useState<Seat | 'leader' | 'forgotten'>();
  const [sitting, setSitting] = useState<{ outbox: Outbox; typedAhead: HeldKeys }>();
  // The sheet may never open.
  useEffect(() => () => void sitting?.typedAhead.release(), [sitting]);

  async function sit({ id }: Seat, key: string): Promise<void> {
    const typedAhead = holdKeys();
    try {
      const { token } = await call('scoring.sit', { seatId: id, key });
      setAsked(undefined);
      setSitting({ outbox: outboxOf(token), typedAhead });
    } catch (error) {
      typedAhead.release();
      throw error;
    }
  }

  if (sitting) return <SheetPage {...sitting} onLeave={() => setSitting(undefined)} />;
  return (
    <Stack
      component="main"
      spacing={3}
      sx={{ minHeight: '100vh', maxWidth: 1000, mx: 'auto', p: 3, justifyContent: 'center' }}
    >
      <Stack direction="row" sx={{ justifyContent: 'space-between', alignItems: 'center' }}>
        <Typography variant="h1">{t('Who is scoring?', '请选择审评员')}</Typography>
        <HelpButton topic="scoring" />
      </Stack>
      {phoneFault && (
        <Alert severity="error">
          {t('Phones are shut out. Tell the leader. ', '手机无法连接，请告知主评。')}
          {t(phoneFault)}
        </Alert>
      )}
      <UnsavedScores />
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
          onTry={(pin) => call('scoring.unlock', { pin })}
          onClose={() => setAsked(undefined)}
        >
          <Button onClick={() => setAsked('forgotten')}>{t('Forgotten the PIN?', '忘记 PIN？')}</Button>
        </SecretDialog>
      )}
      {asked === 'forgotten' && <ForgottenPinDialog onClose={() => setAsked(undefined)} />}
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

function ForgottenPinDialog({ onClose }: { onClose(): void }): ReactNode {
  const t = useText();
  const [name, setName] = useState('');
  const unlock = useCommand('scoring.unlockWithoutPin');
  return (
    <FormDialog
      title={t('Unlock without the PIN', '不用 PIN 解锁')}
      action={t('Unlock and record it', '解锁并记录')}
      disabled={!name.trim()}
      onSubmit={() => unlock.mutate({ name })}
      onClose={onClose}
    >
      <Typography>
        {t(
          'For the panel leader only: the lots and everyone’s scores can then be seen. Your name and the time stay with this tasting’s results for good.',
          '仅限主评使用：解锁后可看到批次和所有人的评分。您的姓名和解锁时间将永久记入本次审评。',
        )}
      </Typography>
      <Field autoFocus name="name" label={t('Your name', '您的姓名')} value={name} onType={setName} />
    </FormDialog>
  );
}
