import { Button } from '@mui/material';
import { Download, FolderInput } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Route, Switch, useLocation } from 'wouter';
import { DropZone } from '../components/DropZone.tsx';
import { useProject } from '../components/project.ts';
import { TabBar } from '../components/TabBar.tsx';
import { useText } from '../i18n/language.ts';
import { CapturesPage } from './CapturesPage.tsx';
import { WatchStatus } from './cube/WatchStatus.tsx';
import { ExportDialog } from './ExportDialog.tsx';
import { ImportDialog } from './ImportDialog.tsx';
import { LotsPage } from './LotsPage.tsx';
import { unlessPackage } from './openPackageDialog.ts';
import { TransferStatus } from './TransferStatus.tsx';

export default function LibraryScreen(): ReactNode {
  const t = useText();
  const project = useProject();
  const [location] = useLocation();
  const [importing, setImporting] = useState<string[]>();
  const [exporting, setExporting] = useState(false);
  const showsLots = location.startsWith('/library/lots');

  return (
    <>
      <TabBar
        tabs={[
          ['/library', t('Pictures', '图片')],
          ['/library/lots', t('Lots', '批次')],
        ]}
        current={showsLots ? '/library/lots' : '/library'}
      >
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
      </TabBar>
      <Switch>
        <Route path="/library/lots/:id?">{({ id }) => <LotsPage lotId={Number(id) || undefined} />}</Route>
        <Route>
          <DropZone hint={t('Drop to import', '松开即可导入')} onPaths={unlessPackage(setImporting)}>
            <TransferStatus />
            <WatchStatus />
            <CapturesPage onImport={() => setImporting([])} />
          </DropZone>
        </Route>
      </Switch>
      {importing && <ImportDialog project={project} dropped={importing} onClose={() => setImporting(undefined)} />}
      {exporting && <ExportDialog onClose={() => setExporting(false)} />}
    </>
  );
}
