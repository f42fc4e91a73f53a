import { Stack, Tab, Tabs } from '@mui/material';
import type { ReactNode } from 'react';
import { useLocation } from 'wouter';
import { useText } from '../i18n/language.ts';
import { KEEPS_FOCUS } from './keepsFocus.ts';

interface Props {
  tabs: [path: string, title: string][];
  current: string;
  /** Set at the right. */
  children?: ReactNode;
}

const BAR = { flex: 'none', pr: 1.5, alignItems: 'center', bgcolor: 'background.paper' };

/** The top of a screen that has several pages. */
export function TabBar({ tabs, current, children }: Props): ReactNode {
  const t = useText();
  const [, navigate] = useLocation();
  return (
    <Stack direction="row" sx={{ ...BAR, gap: 1, borderBottom: 1, borderColor: 'divider' }}>
      <Tabs
        value={current}
        aria-label={t('Views', '视图')}
        onChange={(_, path) => navigate(path)}
        sx={{ flex: 'none', mr: 'auto' }}
      >
        {tabs.map(([path, title]) => (
          <Tab key={path} value={path} label={title} {...KEEPS_FOCUS} />
        ))}
      </Tabs>
      {children}
    </Stack>
  );
}
