import { Alert, AlertTitle, Button } from '@mui/material';
import { type ReactNode, useState } from 'react';
import { runName } from '../../shared/modelRoles.ts';
import { text } from '../../shared/text.ts';
import { useJob } from '../api/jobs.ts';
import { openProject } from '../api/session.ts';
import type { Fact } from '../components/Facts.tsx';
import { Field } from '../components/Field.tsx';
import { FormDialog } from '../components/FormDialog.tsx';
import { JobProgress } from '../components/JobProgress.tsx';
import { notify } from '../components/notices.ts';
import { PathField } from '../components/PathField.tsx';
import type { Project } from '../components/project.ts';
import { count, timedPath } from '../i18n/format.ts';
import { useText } from '../i18n/language.ts';
import { packageDialog } from './openPackageDialog.ts';
import { Report } from './TransferStatus.tsx';

interface Closable {
  onClose(): void;
}

export default function PackageDialog({
  kind,
  path,
  project,
}: NonNullable<typeof packageDialog.value> & { project?: Project }): ReactNode {
  const close = (): void => packageDialog.set(undefined);
  if (kind === 'export') return project && <ExportProjectDialog project={project} onClose={close} />;
  return kind === 'import' ? (
    <ImportProjectDialog dropped={path} onClose={close} />
  ) : (
    <ImportBundleDialog onClose={close} />
  );
}

function ExportProjectDialog({ project, onClose }: Closable & { project: Project }): ReactNode {
  const t = useText();
  const job = useJob('project.export', (input) => input.projectId === project.id);
  const [folder, setFolder] = useState('');

  async function start(): Promise<void> {
    const out = `${timedPath(folder, project.name)}.leaflab`;
    if (!(await job.start({ projectId: project.id, out }))) return;
    const name = out.split('/').at(-1);
    notify(text(`Exported ${name}`, `已导出 ${name}`));
    onClose();
  }

  return (
    <FormDialog
      title={t('Export project', '导出项目')}
      action={t('Export', '导出')}
      width="sm"
      disabled={!folder.trim() || job.running}
      onSubmit={start}
      onClose={onClose}
    >
      <PathField
        autoFocus
        name="out"
        kind="save"
        label={t('Save in', '保存到')}
        helperText={t(
          'One file with the pictures, lots, labels, models and reports, for another LeafLab. Passwords and sorters stay here.',
          '生成一个文件，含图片、批次、标注、模型和报告，供另一台 LeafLab 导入。不含密码和分选机。',
        )}
        value={folder}
        onChange={setFolder}
      />
      <JobProgress status={job.status} />
    </FormDialog>
  );
}

function ProjectName({ value, onType }: { value: string; onType(name: string): void }): ReactNode {
  const t = useText();
  return (
    <Field
      name="project"
      label={t('Into project (optional)', '导入到项目（可不填）')}
      helperText={t(
        'Left empty, it goes into its own project, which is made if missing.',
        '留空则导入到其所属项目，没有则新建。',
      )}
      value={value}
      onType={onType}
    />
  );
}

function ImportProjectDialog({ dropped = '', onClose }: Closable & { dropped?: string }): ReactNode {
  const t = useText();
  const [path, setPath] = useState(dropped);
  const [name, setName] = useState('');
  const job = useJob('project.import', (input) => input.path === path.trim());
  const [report, setReport] = useState<Awaited<ReturnType<typeof job.start>>>();
  const start = async (): Promise<void> =>
    setReport(await job.start({ path: path.trim(), project: name.trim() || undefined }));
  function open(): void {
    if (report) void openProject(report.projectId);
    onClose();
  }

  const facts = report?.changes.map(
    ({ what, added, updated }): Fact => [
      t(what),
      t(`${count(added)} added, ${count(updated)} updated`, `新增 ${count(added)}，更新 ${count(updated)}`),
    ],
  );
  const review = (
    <Button color="inherit" href="#/label/review" onClick={open}>
      {t('Review', '去复核')}
    </Button>
  );
  return (
    <FormDialog
      title={t('Import project', '导入项目')}
      action={report ? t('Open the project', '打开项目') : t('Import', '导入')}
      width="sm"
      disabled={!path.trim() || job.running}
      isDone={report !== undefined}
      onSubmit={report ? open : start}
      onClose={onClose}
    >
      {report ? (
        <>
          <Alert variant="outlined" severity="success">
            <AlertTitle>
              {report.changes.length + report.conflicts > 0
                ? t(`Merged into ${report.project}`, `已合并到 ${report.project}`)
                : t(`Nothing in it is new to ${report.project}`, `其中没有 ${report.project} 尚缺的内容`)}
            </AlertTitle>
            <Report notesFirst facts={facts ?? []} account={report} />
          </Alert>
          {report.conflicts > 0 && (
            <Alert severity="warning" action={review}>
              {t(`Conflicting labels: ${count(report.conflicts)}`, `标注冲突：${count(report.conflicts)} 处`)}
            </Alert>
          )}
        </>
      ) : (
        <>
          <PathField
            autoFocus
            name="path"
            kind="file"
            label={t('Project package (.leaflab)', '项目包（.leaflab）')}
            helperText={t(
              'New work is added. Where both sides changed a label, it waits in Review.',
              '只添加新内容。两边都改过的标注会留在“复核”中等待处理。',
            )}
            value={path}
            onChange={setPath}
          />
          <ProjectName value={name} onType={setName} />
          <JobProgress status={job.status} />
        </>
      )}
    </FormDialog>
  );
}

function ImportBundleDialog({ onClose }: Closable): ReactNode {
  const t = useText();
  const [path, setPath] = useState('');
  const [name, setName] = useState('');
  const job = useJob('bundle.import', (input) => input.path === path.trim());
  const [report, setReport] = useState<Awaited<ReturnType<typeof job.start>>>();
  const start = async (): Promise<void> =>
    setReport(await job.start({ path: path.trim(), project: name.trim() || undefined }));
  async function open(): Promise<void> {
    if (!report) return;
    await openProject(report.projectId);
    location.hash = `#/train/run/${report.runId}`;
    onClose();
  }

  return (
    <FormDialog
      title={t('Import bundle', '导入模型包')}
      action={report ? t('Open the model', '打开模型') : t('Import', '导入')}
      width="sm"
      disabled={!path.trim() || job.running}
      isDone={report !== undefined}
      onSubmit={report ? open : start}
      onClose={onClose}
    >
      {report ? (
        <Alert severity={report.warnings.length > 1 ? 'warning' : 'success'} sx={{ whiteSpace: 'pre-line' }}>
          <AlertTitle>
            {t(
              `It is ${runName(report.run).en} of ${report.project}`,
              `即 ${report.project} 的${runName(report.run).zh}`,
            )}
          </AlertTitle>
          {report.warnings.map((warning) => t(warning)).join('\n')}
        </Alert>
      ) : (
        <>
          <PathField
            autoFocus
            name="path"
            kind="folder"
            label={t('The bundle’s folder', '模型包文件夹')}
            helperText={t('It joins the project’s models, to release or push.', '导入后列入模型列表，可发布或下发。')}
            value={path}
            onChange={setPath}
          />
          <ProjectName value={name} onType={setName} />
          <JobProgress status={job.status} />
        </>
      )}
    </FormDialog>
  );
}
