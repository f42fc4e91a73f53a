import { Button, Stack, Typography } from '@mui/material';
import { type ReactNode, useState } from 'react';
import type { Person } from '../../../shared/access.ts';
import { useQueryOf } from '../../api/queries.ts';
import { HelpButton } from '../../help/HelpButton.tsx';
import { dateTime } from '../../i18n/format.ts';
import { useText } from '../../i18n/language.ts';
import { LanguageButton } from '../../shell/LanguageButton.tsx';
import { PersonMenu } from '../../shell/PersonMenu.tsx';
import type { Outbox } from './outbox.ts';
import { SheetPage } from './SheetPage.tsx';
import { outboxOf } from './workstationOutboxes.ts';

/** All that a taster who has signed in sees: their own sheets. */
export default function OwnSeats(person: Person): ReactNode {
  const t = useText();
  const { data: seats } = useQueryOf('scoring.ownSeats', {});
  const [outbox, setOutbox] = useState<Outbox>();
  if (outbox) return <SheetPage outbox={outbox} onLeave={() => setOutbox(undefined)} />;

  return (
    <Stack component="main" spacing={2} sx={{ maxWidth: 600, mx: 'auto', mt: '12vh', p: 3 }}>
      <Stack direction="row" spacing={1} sx={{ alignItems: 'center' }}>
        <Typography variant="h1" sx={{ flex: 1 }}>
          {t('Your tastings', '我的审评')}
        </Typography>
        <PersonMenu {...person} />
        <LanguageButton />
        <HelpButton topic="scoring" />
      </Stack>
      {seats?.length === 0 && (
        <Typography color="textSecondary">
          {t(
            `No open tasting has a seat for “${person.name}”. It appears here when the leader begins one.`,
            `目前没有“${person.name}”参加的审评。主评开始后会显示在这里。`,
          )}
        </Typography>
      )}
      {seats?.map(({ token, heldAt }) => (
        <Button
          key={token}
          variant="outlined"
          sx={{ minHeight: 64, fontSize: 18 }}
          onClick={() => setOutbox(outboxOf(token))}
        >
          {t(`Score the tasting of ${dateTime(heldAt)}`, `开始评分：${dateTime(heldAt)} 的审评`)}
        </Button>
      ))}
    </Stack>
  );
}
