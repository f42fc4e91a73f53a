import { Alert, AlertTitle, Box, Stack, Typography } from '@mui/material';
import { type ReactNode, use } from 'react';
import type { ExportReport } from '../../main/exchange/exporting/exportSet.ts';
import type { ImportReport } from '../../main/exchange/importing/importSet.ts';
import type { TransferNotes } from '../../main/exchange/transferLog.ts';
import { FIELD_KIND_NAMES } from '../../shared/fields.ts';
import type { Text } from '../../shared/text.ts';
import { dismissJob, type JobStatus, useJob } from '../api/jobs.ts';
import { useQueryOf } from '../api/queries.ts';
import { type Fact, Facts } from '../components/Facts.tsx';
import { JobProgress } from '../components/JobProgress.tsx';
import { ProjectContext } from '../components/project.ts';
import { Question } from '../components/Question.tsx';
import { count } from '../i18n/format.ts';
import { type Translate, useText } from '../i18n/language.ts';
import { SUBJECT_NAMES } from '../i18n/terms.ts';
import { useImport } from './useImport.ts';

const SKIPPED_SHOWN = 500;

/** The progress, and then the report, of the latest import or export. A report stays with its project until it is closed. */
export function TransferStatus(): ReactNode {
  const t = useText();
  const projectId = use(ProjectContext)?.id;
  const formats = useQueryOf('dataset.formats', {}).data?.exports;
  const { status: latest, start } = useImport();
  const imported = latest?.state === 'done' && latest.result.projectId !== projectId ? undefined : latest;
  const exported = useJob('dataset.export', (input) => input.projectId === projectId && !input.runId).status;
  const showsExport = (exported?.id ?? 0) > (imported?.id ?? 0);
  const status = showsExport ? exported : imported;
  if (!status) return null;

  const close = (): void => {
    for (const job of [imported, exported]) if (job && job.state !== 'running') dismissJob(job.id);
  };
  const { title, facts = [] } = showsExport ? exportSummary(t, exported) : importSummary(t, imported, formats);
  const isClean = status.state === 'done' && status.result.skippedCount === 0;
  return (
    <Box sx={{ px: 1.5, pt: 1.5 }}>
      {status.state === 'running' || status.state === 'interrupted' ? (
        <JobProgress status={status} />
      ) : status.state === 'failed' ? (
        <Question
          failure={status}
          onAnswer={(answer) => imported && start({ ...imported.input, ...answer })}
          onClose={close}
        />
      ) : (
        <Alert
          variant="outlined"
          severity={isClean ? 'success' : 'warning'}
          onClose={close}
          sx={{ bgcolor: 'background.paper', whiteSpace: 'pre-line', '& .MuiAlert-message': { flex: 1 } }}
        >
          <AlertTitle>{title}</AlertTitle>
          {status.state === 'done' && <Report facts={facts} account={status.result} />}
        </Alert>
      )}
    </Box>
  );
}

interface Summary {
  title: string;
  facts?: Fact[];
}

function importSummary(
  t: Translate,
  status?: JobStatus<unknown, ImportReport>,
  formats: { name: string; title: Text }[] = [],
): Summary {
  if (status?.state !== 'done') {
    return {
      title: t(
        'Import cancelled. What was finished is kept; import again to go on.',
        '导入已取消。已完成的部分会保留，再次导入即可继续。',
      ),
    };
  }
  const { images, objects, format, subject, table, classes, parts, fields, duplicates, twins } = status.result;
  const read = formats.find(({ name }) => name === format);
  const listed = (totals: Record<string, number>): string =>
    Object.entries(totals)
      .map(([name, total]) => `${name} ${count(total)}`)
      .join(' · ');
  return {
    title: t(
      `Imported. Pictures: ${count(images)}, pieces: ${count(objects)}`,
      `已导入 ${count(images)} 张图片、${count(objects)} 个物料`,
    ),
    facts: [
      [t('Read as', '识别为'), `${read ? t(read.title) : format} · ${t(SUBJECT_NAMES[subject])}`],
      [t('Label table', '标注表'), table],
      [t('Classes', '类别'), listed(classes)],
      [
        t('Fields', '标注项'),
        listed(
          Object.fromEntries(
            fields.map((field) => [
              t(
                `${field.name} (${FIELD_KIND_NAMES[field.kind].en})`,
                `${field.name}（${FIELD_KIND_NAMES[field.kind].zh}）`,
              ),
              field.count,
            ]),
          ),
        ),
      ],
      [t('Parts', '局部区域'), listed(parts)],
      [t('Already here', '已存在'), duplicates > 0 && count(duplicates)],
      [t('Twins of another capture', '与其他图片内容相同'), twins > 0 && count(twins)],
    ],
  };
}

export function exportSummary(t: Translate, status?: JobStatus<unknown, ExportReport>): Summary {
  if (status?.state !== 'done') return { title: t('Export cancelled.', '导出已取消。') };
  const { images, objects, out, cannotCarry } = status.result;
  return {
    title: t(
      `Exported. Pictures: ${count(images)}, pieces: ${count(objects)}`,
      `已导出 ${count(images)} 张图片、${count(objects)} 个物料`,
    ),
    facts: [
      [t('Saved in', '保存位置'), out],
      [t('Not carried', '未包含'), cannotCarry?.map((words) => t(words)).join('\n')],
    ],
  };
}

interface ReportProps {
  facts: Fact[];
  account: TransferNotes;
  /** Where the facts are so many that they would push the notes out of sight. */
  notesFirst?: boolean;
}

export function Report({ facts, account, notesFirst }: ReportProps): ReactNode {
  const t = useText();
  const { converted, notes, skipped, skippedCount } = account;
  const remarks = [...converted, ...notes].map((tally): Fact => [t(tally.what), count(tally.count)]);
  const shown = skipped.slice(0, SKIPPED_SHOWN);
  const unshown = count(skippedCount - shown.length);
  return (
    <Stack
      spacing={1}
      tabIndex={0}
      role="group"
      aria-label={t('Report', '报告')}
      sx={{ maxHeight: '24vh', overflowY: 'auto', color: 'text.primary' }}
    >
      <Facts facts={notesFirst ? [...remarks, ...facts] : [...facts, ...remarks]} />
      {skippedCount > 0 && (
        <>
          <Typography variant="h3">
            {t(`Skipped: ${count(skippedCount)}`, `已跳过 ${count(skippedCount)} 项`)}
          </Typography>
          <Facts facts={shown.map(({ file, reason }) => [file, t(reason)])} />
          {skippedCount > shown.length && t(`…and ${unshown} more.`, `……另有 ${unshown} 项。`)}
        </>
      )}
    </Stack>
  );
}
