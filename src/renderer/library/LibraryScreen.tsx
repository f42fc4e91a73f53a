import { Box, Button, Stack, Tab, Tabs } from '@mui/material';
import { Download, FolderInput } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Route, Switch, useLocation } from 'wouter';
import { DropZone } from '../components/DropZone.tsx';
import { useProject } from '../components/project.ts';
import { useText } from '../i18n/language.ts';
import { CapturesPage } from './CapturesPage.tsx';
import { ExportDialog } from './ExportDialog.tsx';
import { ImportDialog } from './ImportDialog.tsx';
import { LotsPage } from './LotsPage.tsx';
import { TransferStatus } from './TransferStatus.tsx';

export default function LibraryScreen(): ReactNode {
  const t = useText();
  const project = useProject();
  const [location, navigate] = useLocation();
  const [importing, setImporting] = useState<string[]>();
  const [exporting, setExporting] = useState(false);
  const showsLots = location.startsWith('/library/lots');

  return (
    <>
      <Stack
        direction="row"
        spacing={1}
        sx={{ pr: 1.5, alignItems: 'center', borderBottom: 1, borderColor: 'divider' }}
      >
        <Tabs value={showsLots ? '/library/lots' : '/library'} onChange={(_, path) => navigate(path)}>
          <Tab value="/library" label={t('Captures', '图片')} />
          <Tab value="/library/lots" label={t('Lots', '批次')} />
        </Tabs>
        <Box sx={{ flex: 1 }} />
        {!showsLots && (
          <>
            <Button startIcon={<Download />} onClick={() => setExporting(true)}>
              {t('Export dataset', '导出数据集')}
            </Button>
            <Button variant="contained" startIcon={<FolderInput />} onClick={() => setImporting([])}>
              {t('Import', '导入')}
            </Button>
          </>
        )}
      </Stack>
      <Switch>
        <Route path="/library/lots/:id?">{({ id }) => <LotsPage lotId={Number(id) || undefined} />}</Route>
        <Route path="/library/:ofLot?/:id?">
          {({ id }) => (
            <DropZone hint={t('Drop to import', '松开即可导入')} onPaths={setImporting}>
              <TransferStatus />
              <CapturesPage key={id} lotId={Number(id) || undefined} onImport={() => setImporting([])} />
            </DropZone>
          )}
        </Route>
      </Switch>
      {importing && <ImportDialog project={project} dropped={importing} onClose={() => setImporting(undefined)} />}
      {exporting && <ExportDialog onClose={() => setExporting(false)} />}
    </>
  );
}
