import { Alert, Button, Stack, Typography } from '@mui/material';
import { type ReactNode, useState } from 'react';
import { mediaUrl } from '../api/client.ts';
import { useJob } from '../api/jobs.ts';
import { useQueryOf } from '../api/queries.ts';
import { useMay } from '../api/visitor.ts';
import { JobProgress } from '../components/JobProgress.tsx';
import { Section } from '../components/Section.tsx';
import { count, dateTime } from '../i18n/format.ts';
import { useText } from '../i18n/language.ts';
import { BackupForm } from './BackupForm.tsx';
import { Problems } from './Problems.tsx';
import { RestoreDialog } from './RestoreDialog.tsx';

export function WorkspaceSettings(): ReactNode {
  const t = useText();
  const { data: about } = useQueryOf('workspace.about', {});
  if (!about) return null;
  return (
    <Stack spacing={1.5}>
      <Check folder={about.folder} />
      <Backup lastSnapshot={about.snapshots.at(0)?.takenAt} />
      <Section
        title={`LeafLab ${about.version}`}
        hint={t(
          'The support file holds versions and the log: no pictures, scores or passwords.',
          '诊断文件只含版本信息和日志，不含图片、评分或密码。',
        )}
      >
        <Button variant="outlined" href={mediaUrl('support.file', {})} download>
          {t('Save a support file', '保存诊断文件')}
        </Button>
      </Section>
    </Stack>
  );
}

function Check({ folder }: { folder: string }): ReactNode {
  const t = useText();
  const { status, running, start } = useJob('workspace.check');
  const report = status?.state === 'done' ? status.result : undefined;
  return (
    <Section title={t('Workspace', '工作区')} hint={folder}>
      <Stack spacing={1}>
        <Button variant="outlined" disabled={running} onClick={() => start({})} sx={{ alignSelf: 'start' }}>
          {t('Check every file', '校验所有文件')}
        </Button>
        <JobProgress status={status} />
        {report?.ok && (
          <Alert>
            {t(`All ${count(report.captures)} pictures are whole.`, `${count(report.captures)} 张图片均完好。`)}
          </Alert>
        )}
        <Problems problems={report?.problems ?? []} />
      </Stack>
    </Section>
  );
}

function Backup({ lastSnapshot }: { lastSnapshot?: string }): ReactNode {
  const t = useText();
  const { status, running, start } = useJob('backups.write');
  const mayRestore = useMay('engineer at host');
  const [restoring, setRestoring] = useState(false);
  return (
    <Section
      title={t('Backup', '备份')}
      actions={
        mayRestore && <Button onClick={() => setRestoring(true)}>{t('Restore a backup…', '从备份恢复…')}</Button>
      }
      hint={t(
        'LeafLab keeps a daily copy of its database inside the workspace. To survive a lost disk, back up to another one.',
        'LeafLab 每天在工作区内保留一份数据库副本。为防磁盘损坏，请另行备份到其他磁盘。',
      )}
    >
      <Stack spacing={1}>
        <BackupForm
          variant="contained"
          disabled={running}
          startAt={status?.input.folder}
          onBackUp={(folder) => start({ folder })}
        />
        <JobProgress status={status} />
        {status?.state === 'done' && (
          <Alert>{t(`Backed up to ${status.result.path}`, `已备份到 ${status.result.path}`)}</Alert>
        )}
        {lastSnapshot && (
          <Typography variant="caption" color="textSecondary">
            {t('Newest daily copy: ', '最新每日副本：') + dateTime(lastSnapshot)}
          </Typography>
        )}
      </Stack>
      {restoring && <RestoreDialog onClose={() => setRestoring(false)} />}
    </Section>
  );
}
