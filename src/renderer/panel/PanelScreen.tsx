import { Stack } from '@mui/material';
import type { ReactNode } from 'react';
import { useLocation } from 'wouter';
import { TabBar } from '../components/TabBar.tsx';
import { useText } from '../i18n/language.ts';
import { SchemesPage } from './schemes/SchemesPage.tsx';
import { TastersPage } from './TastersPage.tsx';
import { TastingsPage } from './TastingsPage.tsx';

export default function PanelScreen(): ReactNode {
  const t = useText();
  const [location] = useLocation();
  const part = location.split('/')[2];
  const page = part === 'tasters' || part === 'schemes' ? part : '';
  return (
    <Stack sx={{ height: '100%' }}>
      <TabBar
        tabs={[
          ['/panel/', t('Tastings', '审评')],
          ['/panel/tasters', t('Tasters’ records', '审评员档案')],
          ['/panel/schemes', t('Schemes', '审评方案')],
        ]}
        current={`/panel/${page}`}
      />
      {page === '' && <TastingsPage chosenId={Number(part)} />}
      {page === 'tasters' && <TastersPage />}
      {page === 'schemes' && <SchemesPage />}
    </Stack>
  );
}
