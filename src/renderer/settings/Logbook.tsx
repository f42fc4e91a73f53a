import { Alert, Button, Dialog, DialogActions, DialogContent, DialogTitle, Stack } from '@mui/material';
import { Download, ScrollText } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { LOG_COLUMNS, logCells } from '../../shared/logbook.ts';
import { useJob } from '../api/jobs.ts';
import { useQueryOf } from '../api/queries.ts';
import { Choice } from '../components/Choice.tsx';
import { Field } from '../components/Field.tsx';
import { FigureTable } from '../components/FigureTable.tsx';
import { FormDialog } from '../components/FormDialog.tsx';
import { JobProgress } from '../components/JobProgress.tsx';
import { PathField } from '../components/PathField.tsx';
import { Section } from '../components/Section.tsx';
import { count, timedPath } from '../i18n/format.ts';
import { useLanguage, useText } from '../i18n/language.ts';

const ENTRIES_SHOWN = 200;

function ExportLog({ search, onClose }: { search: string; onClose(): void }): ReactNode {
  const t = useText();
  const language = useLanguage();
  const job = useJob('log.export');
  const [kind, setKind] = useState('xlsx');
  const [folder, setFolder] = useState('');
  return (
    <FormDialog
      title={t('Export the entries found', '导出查到的记录')}
      action={t('Export', '导出')}
      width="sm"
      disabled={!folder.trim()}
      onSubmit={() =>
        void job.start({ search, language, out: `${timedPath(folder, t('log', '操作日志'))}.${kind}` }, onClose)
      }
      onClose={onClose}
    >
      <Choice
        label={t('Format', '格式')}
        value={kind}
        options={[
          ['xlsx', 'xlsx'],
          ['csv', 'CSV'],
        ]}
        onChange={setKind}
      />
      <PathField autoFocus name="out" kind="save" label={t('Save in', '保存到')} value={folder} onChange={setFolder} />
    </FormDialog>
  );
}

function LogDialog({ title, onClose }: { title: string; onClose(): void }): ReactNode {
  const t = useText();
  const [search, setSearch] = useState('');
  const [exporting, setExporting] = useState(false);
  const { entries = [], total = 0 } =
    useQueryOf('log.search', { search, limit: ENTRIES_SHOWN }, { keepPrevious: true }).data ?? {};
  const exported = useJob('log.export').status;
  return (
    <Dialog open fullWidth maxWidth="lg" onClose={onClose} slotProps={{ paper: { sx: { height: '100%' } } }}>
      <DialogTitle>{title}</DialogTitle>
      <DialogContent>
        <Stack spacing={2} sx={{ pt: 1 }}>
          <Field
            autoFocus
            type="search"
            name="search"
            label={t('Search', '搜索')}
            placeholder={t('Person, sorter, lot, action or date', '人员、分选机、批号、操作或日期')}
            helperText={t(
              `Entries: ${count(total)}, shown: ${entries.length}`,
              `共 ${count(total)} 条，显示 ${entries.length} 条`,
            )}
            value={search}
            onType={setSearch}
          />
          <JobProgress status={exported} />
          {exported?.state === 'done' && (
            <Alert>{t(`Saved as ${exported.result.out}`, `已保存为 ${exported.result.out}`)}</Alert>
          )}
          <FigureTable
            label={title}
            head={LOG_COLUMNS.map((column) => t(column))}
            words={[1, 2, 3, 4]}
            rows={entries.map((entry) => logCells(entry, (words) => t(words)))}
          />
        </Stack>
      </DialogContent>
      <DialogActions sx={{ px: 3, py: 2 }}>
        <Button onClick={onClose}>{t('Close', '关闭')}</Button>
        <Button variant="contained" startIcon={<Download />} disabled={total === 0} onClick={() => setExporting(true)}>
          {t('Export', '导出')}
        </Button>
      </DialogActions>
      {exporting && <ExportLog search={search} onClose={() => setExporting(false)} />}
    </Dialog>
  );
}

export function Logbook(): ReactNode {
  const t = useText();
  const [isOpen, setOpen] = useState(false);
  const title = t('Activity log', '操作日志');
  return (
    <Section
      title={title}
      hint={t(
        'Who pushed, released, issued, restored, imported or changed people, and when.',
        '记录下发、发布、签发报告、恢复、导入和人员变动的操作人与时间。',
      )}
    >
      <Button variant="outlined" startIcon={<ScrollText />} onClick={() => setOpen(true)}>
        {t('Open the log', '查看日志')}
      </Button>
      {isOpen && <LogDialog title={title} onClose={() => setOpen(false)} />}
    </Section>
  );
}
