import { ButtonBase, Stack } from '@mui/material';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { useVisitor } from '../api/visitor.ts';
import { useText } from '../i18n/language.ts';
import { SCREENS, type Screen } from './screens.ts';

const ITEM = {
  flexDirection: 'column',
  gap: 0.25,
  py: 1,
  borderRadius: 1,
  fontSize: 12,
  color: 'text.secondary',
  '&:hover': { bgcolor: 'action.hover' },
  '&[aria-current]': { bgcolor: 'action.selected', color: 'primary.main', fontWeight: 600 },
  '&:last-child': { mt: 'auto' },
};

export function NavigationRail({ current }: { current: Screen }): ReactNode {
  const t = useText();
  const { atHost } = useVisitor();
  return (
    <Stack
      component="nav"
      aria-label={t('Screens', '页面')}
      sx={{ width: 72, p: 0.75, gap: 0.25, borderRight: 1, borderColor: 'divider', bgcolor: 'background.paper' }}
    >
      {SCREENS.filter(({ needsHost }) => atHost || !needsHost).map((screen) => (
        <ButtonBase
          key={screen.path}
          component={Link}
          href={screen.path}
          aria-current={screen === current ? 'page' : undefined}
          sx={ITEM}
        >
          <screen.icon size={20} strokeWidth={1.6} />
          {t(screen.title)}
        </ButtonBase>
      ))}
    </Stack>
  );
}
