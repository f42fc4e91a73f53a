import { Stack, Tab, Tabs } from '@mui/material';
import type { ReactNode } from 'react';
import { useLocation } from 'wouter';
import { useText } from '../i18n/language.ts';
import { SchemesPage } from './schemes/SchemesPage.tsx';
import { TastersPage } from './TastersPage.tsx';
import { TastingsPage } from './TastingsPage.tsx';

export default function PanelScreen(): ReactNode {
  const t = useText();
  const [location, navigate] = useLocation();
  const part = location.split('/')[2];
  const page = part === 'tasters' || part === 'schemes' ? part : '';
  return (
    <Stack sx={{ height: '100%' }}>
      <Tabs
        value={page}
        onChange={(_, next) => navigate(`/panel/${next}`)}
        sx={{ flex: 'none', borderBottom: 1, borderColor: 'divider' }}
      >
        <Tab value="" label={t('Tastings', '审评')} />
        <Tab value="tasters" label={t('Tasters’ records', '审评员档案')} />
        <Tab value="schemes" label={t('Schemes', '审评方案')} />
      </Tabs>
      {page === '' && <TastingsPage chosenId={Number(part)} />}
      {page === 'tasters' && <TastersPage />}
      {page === 'schemes' && <SchemesPage />}
    </Stack>
  );
}
