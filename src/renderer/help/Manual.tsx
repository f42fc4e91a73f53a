import { Box, Dialog, Stack, Tab, Tabs } from '@mui/material';
import { ArrowLeft, X } from 'lucide-react';
import { type ReactNode, useCallback, useState } from 'react';
import { IconAction } from '../components/IconAction.tsx';
import { useLanguage, useText } from '../i18n/language.ts';
import { Page } from './Page.tsx';
import { follow, type ManualPlace, mainPages, titleOf } from './pages.ts';

/** @param start An address within docs/. */
export default function Manual({ start, onClose }: { start: string; onClose(): void }): ReactNode {
  const t = useText();
  const pages = mainPages(useLanguage());
  const [visited, setVisited] = useState([follow(start) as ManualPlace]);
  const visit = useCallback((place: ManualPlace) => setVisited((earlier) => [...earlier, place]), []);
  const place = visited[visited.length - 1];

  // The article takes the focus, so that the arrow keys scroll it.
  const show = useCallback(
    (article: HTMLElement | null) => {
      article?.focus();
      article?.querySelector(place.heading ? `#${CSS.escape(place.heading)}` : 'h1')?.scrollIntoView();
    },
    [place],
  );

  return (
    <Dialog
      open
      fullWidth
      maxWidth={false}
      onClose={onClose}
      // React would pass them on to whatever holds the button, such as a score sheet.
      onKeyDown={(event) => event.key !== 'F1' && event.stopPropagation()}
      onClick={(event) => event.stopPropagation()}
      slotProps={{ paper: { 'aria-label': t('Help', '帮助'), sx: { height: '100%', maxWidth: 1000 } } }}
    >
      <Stack direction="row" spacing={1} sx={{ px: 1, alignItems: 'center', borderBottom: 1, borderColor: 'divider' }}>
        <IconAction
          icon={ArrowLeft}
          label={t('Back', '返回')}
          disabled={visited.length === 1}
          onClick={() => setVisited(visited.slice(0, -1))}
        />
        <Tabs
          variant="scrollable"
          value={pages.includes(place.file) && place.file}
          onChange={(_, file) => visit({ file })}
          sx={{ flex: 1 }}
        >
          {pages.map((file) => (
            <Tab key={file} value={file} label={titleOf(file)} />
          ))}
        </Tabs>
        <IconAction icon={X} label={t('Close', '关闭')} onClick={onClose} />
      </Stack>
      <Box component="article" ref={show} tabIndex={0} sx={{ px: 4, pb: '50vh', overflow: 'auto', outline: 0 }}>
        <Page file={place.file} onFollow={visit} />
      </Box>
    </Dialog>
  );
}
