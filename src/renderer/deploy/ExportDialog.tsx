import { type ReactNode, useState } from 'react';
import type { RunSummary } from '../../main/models/runs.ts';
import { type ModelRole, modelFor } from '../../shared/modelRoles.ts';
import { text } from '../../shared/text.ts';
import { cancelJob, useJob } from '../api/jobs.ts';
import { useVisitor } from '../api/visitor.ts';
import { Choice } from '../components/Choice.tsx';
import { FormDialog } from '../components/FormDialog.tsx';
import { JobProgress } from '../components/JobProgress.tsx';
import { notify } from '../components/notices.ts';
import { PathField } from '../components/PathField.tsx';
import { useText } from '../i18n/language.ts';
import { useRunNames } from '../train/runs/naming.ts';

export function ExportDialog({ run, onClose }: { run: RunSummary; onClose(): void }): ReactNode {
  const t = useText();
  const { atHost } = useVisitor();
  const [role, setRole] = useState<ModelRole>('lab');
  const model = useRunNames().scored(modelFor(run, role));
  const job = useJob('bundle.export', ({ projectId }) => projectId === run.projectId);
  const [out, setOut] = useState(job.status?.input.out ?? '');
  const [started, setStarted] = useState(false);

  async function submit(): Promise<void> {
    setStarted(true);
    if (!(await job.start({ projectId: run.projectId, runId: modelFor(run, role).id, out }))) return;
    if (atHost) notify(text(`The bundle is in ${out}.`, `模型包已导出到 ${out}。`));
    onClose();
  }

  function cancel(): void {
    if (started && job.status?.state === 'running') cancelJob(job.status.id);
    onClose();
  }

  return (
    <FormDialog
      width="sm"
      title={t(`Export: ${model}`, `导出：${model}`)}
      action={t('Export', '导出')}
      disabled={!out || job.running}
      onSubmit={submit}
      onClose={cancel}
    >
      <PathField
        autoFocus
        name="out"
        kind="save"
        label={t('Folder', '文件夹')}
        value={out}
        onChange={setOut}
        helperText={t(
          'It gets model.onnx, manifest.json, checks/ and any learned finder.',
          '将写入 model.onnx、manifest.json、checks/，以及训练后的查找器（如有）。',
        )}
      />
      {run.forLine && (
        <Choice
          label={t('Model', '模型')}
          value={role}
          options={[
            ['lab', t('Lab model: more accurate', '实验室模型：更准确')],
            ['line', t('Line model: quick enough for a sorter', '产线模型：速度满足分选机')],
          ]}
          onChange={setRole}
        />
      )}
      {started && <JobProgress status={job.status} />}
    </FormDialog>
  );
}
