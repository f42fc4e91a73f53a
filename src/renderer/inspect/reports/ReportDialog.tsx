import { Alert, Box, Button, Dialog, DialogActions, DialogTitle, Stack } from '@mui/material';
import { useMutation } from '@tanstack/react-query';
import { Download, Pencil, Printer } from 'lucide-react';
import { type ReactNode, useRef, useState } from 'react';
import { type FrozenReport, REPORT_FILES, type ReportFileKind } from '../../../shared/inspection/report.ts';
import { range } from '../../../shared/vector.ts';
import { fetchMedia, mediaUrl } from '../../api/client.ts';
import { useQueryOf } from '../../api/queries.ts';
import { Choice } from '../../components/Choice.tsx';
import { saveFile } from '../../components/saveFile.ts';
import { fileStem } from '../../i18n/format.ts';
import { useLanguage, useText } from '../../i18n/language.ts';
import { ProvenanceButton } from '../../train/runs/ProvenanceButton.tsx';
import { IssueDialog } from './IssueDialog.tsx';

/** An issued report, in any revision and either language, to print, save or correct. */
export function ReportDialog({ id, onClose }: { id: number; onClose(): void }): ReactNode {
  const t = useText();
  const latest = useQueryOf('reports.get', { id }).data;
  const [language, setLanguage] = useState(useLanguage());
  const [earlier, setEarlier] = useState<number>();
  const [corrects, setCorrects] = useState<FrozenReport>();
  const frame = useRef<HTMLIFrameElement>(null);
  const revision = earlier ?? latest?.revision;
  const release = useQueryOf('reports.release', revision ? { id, revision } : null).data;
  const url = (as: ReportFileKind | 'page'): string => mediaUrl('reports.render', { id, revision, language, as });
  const save = useMutation({
    async mutationFn(kind: ReportFileKind) {
      const name = fileStem(`${latest?.number} r${revision} ${latest?.lot.slice(0, 50)} ${language}`);
      saveFile(`${name}.${kind}`, await (await fetchMedia(url(kind))).blob());
    },
  });
  if (!latest) return null;

  const title = t(`Report ${latest.number}`, `报告 ${latest.number}`);
  return (
    <Dialog open fullWidth maxWidth="md" onClose={onClose} slotProps={{ paper: { sx: { height: '100%' } } }}>
      <Stack direction="row" spacing={1} sx={{ alignItems: 'center', pr: 3 }}>
        <DialogTitle sx={{ flex: 1 }}>{title}</DialogTitle>
        {release && <ProvenanceButton {...release} />}
        <Choice
          inline
          label={t('Revision', '版次')}
          value={revision}
          options={range(latest.revision).map((before) => [before + 1, before + 1])}
          onChange={setEarlier}
        />
        <Choice
          inline
          label={t('Language', '语言')}
          value={language}
          options={[
            ['zh', '中文'],
            ['en', 'English'],
          ]}
          onChange={setLanguage}
        />
      </Stack>
      {revision !== latest.revision && (
        <Alert severity="warning" sx={{ mx: 3, mb: 1 }}>
          {t(`Revision ${latest.revision} has replaced this one.`, `本版已被第 ${latest.revision} 版取代。`)}
        </Alert>
      )}
      <Box
        component="iframe"
        // A frame that is pointed elsewhere adds to the window's history.
        key={url('page')}
        ref={frame}
        title={title}
        src={url('page')}
        sx={{ flex: 1, mx: 3, p: 2, border: 1, borderColor: 'divider', bgcolor: '#fff' }}
      />
      <DialogActions sx={{ px: 3, py: 2 }}>
        <Button startIcon={<Pencil />} onClick={() => setCorrects(latest)} sx={{ mr: 'auto' }}>
          {t('Correct', '更正')}
        </Button>
        <Button onClick={onClose}>{t('Close', '关闭')}</Button>
        {REPORT_FILES.map((kind) => (
          <Button key={kind} startIcon={<Download />} disabled={save.isPending} onClick={() => save.mutate(kind)}>
            {kind === 'pdf' ? t('Save as PDF', '保存为 PDF') : t('Save as xlsx', '保存为 xlsx')}
          </Button>
        ))}
        <Button variant="contained" startIcon={<Printer />} onClick={() => frame.current?.contentWindow?.print()}>
          {t('Print', '打印')}
        </Button>
      </DialogActions>
      {corrects && (
        <IssueDialog
          lotId={corrects.lotId}
          projectId={corrects.projectId}
          corrects={corrects}
          onIssued={() => setEarlier(undefined)}
          onClose={() => setCorrects(undefined)}
        />
      )}
    </Dialog>
  );
}
