import { Alert, AlertTitle, Box, Stack, Typography } from '@mui/material';
import type { ReactNode } from 'react';
import type { ImportReport } from '../../main/exchange/importing/importSet.ts';
import type { Account } from '../../main/exchange/ledger.ts';
import { FORMAT_TITLES } from '../../shared/formats.ts';
import { type JobStatus, useJob } from '../api/jobs.ts';
import { type Fact, Facts } from '../components/Facts.tsx';
import { JobProgress } from '../components/JobProgress.tsx';
import { createStore, useStore } from '../components/store.ts';
import { count } from '../i18n/format.ts';
import { type Translate, useText } from '../i18n/language.ts';
import { SUBJECT_NAMES } from '../i18n/terms.ts';

const SKIPPED_SHOWN = 500;

/** By job id. It outlives the screen, so that a closed report stays closed. */
const dismissed = createStore<number[]>([]);

/** The progress, and then the report, of the latest import or export. */
export function TransferStatus(): ReactNode {
  const t = useText();
  const imported = useJob('dataset.import').status;
  const exported = useJob('dataset.export').status;
  const showsExport = (exported?.id ?? 0) > (imported?.id ?? 0);
  const status = showsExport ? exported : imported;
  const closed = useStore(dismissed);
  if (!status || closed.includes(status.id)) return null;

  const { title, facts = [] } = showsExport ? exportSummary(t, exported) : importSummary(t, imported);
  const isClean = status.state === 'done' && status.result.skippedCount === 0;
  return (
    <Box sx={{ px: 1.5, pt: 1.5 }}>
      {status.state === 'running' ? (
        <JobProgress status={status} />
      ) : (
        <Alert
          variant="outlined"
          severity={status.state === 'failed' ? 'error' : isClean ? 'success' : 'warning'}
          onClose={() => dismissed.set([...closed, status.id])}
          sx={{ bgcolor: 'background.paper', whiteSpace: 'pre-line', '& .MuiAlert-message': { flex: 1 } }}
        >
          {status.state === 'failed' ? t(status.error) : <AlertTitle>{title}</AlertTitle>}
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

function importSummary(t: Translate, status?: JobStatus<unknown, ImportReport>): Summary {
  if (status?.state !== 'done') {
    return {
      title: t(
        'Import cancelled. What was finished is kept; import again to go on.',
        '导入已取消。已完成的部分会保留，再次导入即可继续。',
      ),
    };
  }
  const { images, objects, format, subject, table, classes, duplicates, twins } = status.result;
  return {
    title: t(
      `Imported. Pictures: ${count(images)}, objects: ${count(objects)}`,
      `已导入 ${count(images)} 张图片、${count(objects)} 个物料`,
    ),
    facts: [
      [t('Read as', '识别为'), `${t(FORMAT_TITLES[format])} · ${t(SUBJECT_NAMES[subject])}`],
      [t('Label table', '标注表'), table],
      [
        t('Classes', '类别'),
        Object.entries(classes)
          .map(([name, total]) => `${name} ${count(total)}`)
          .join(' · '),
      ],
      [t('Already here', '已存在'), duplicates > 0 && count(duplicates)],
      [t('Twins of another capture', '与其他图片内容相同'), twins > 0 && count(twins)],
    ],
  };
}

function exportSummary(
  t: Translate,
  status?: JobStatus<unknown, { images: number; objects: number; out: string }>,
): Summary {
  if (status?.state !== 'done') return { title: t('Export cancelled.', '导出已取消。') };
  const { images, objects, out } = status.result;
  return {
    title: t(
      `Exported. Pictures: ${count(images)}, objects: ${count(objects)}`,
      `已导出 ${count(images)} 张图片、${count(objects)} 个物料`,
    ),
    facts: [[t('Saved in', '保存位置'), out]],
  };
}

function Report({ facts, account }: { facts: Fact[]; account: Account }): ReactNode {
  const t = useText();
  const { converted, notes, skipped, skippedCount } = account;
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
      <Facts
        facts={[...facts, ...[...converted, ...notes].map((tally): Fact => [t(tally.what), count(tally.count)])]}
      />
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
