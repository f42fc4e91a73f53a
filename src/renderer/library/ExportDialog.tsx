import { type ReactNode, useState } from 'react';
import type { InputOf } from '../api/client.ts';
import { useJob } from '../api/jobs.ts';
import { useQueryOf } from '../api/queries.ts';
import { Choice } from '../components/Choice.tsx';
import { FormDialog } from '../components/FormDialog.tsx';
import { PathField } from '../components/PathField.tsx';
import { useProject } from '../components/project.ts';
import { timedPath } from '../i18n/format.ts';
import { useText } from '../i18n/language.ts';

interface Props {
  /** A model, to export what it learned from. By default the open project as it is. */
  of?: { projectId: number; runId: number; name: string };
  onClose(): void;
}

export function ExportDialog({ of, onClose }: Props): ReactNode {
  const t = useText();
  const project = useProject();
  const job = useJob('dataset.export');
  const [format, setFormat] = useState<InputOf<'dataset.export'>['format']>(
    project.subject === 'many' ? 'coco' : 'folders',
  );
  const [parent, setParent] = useState('');
  const formats = useQueryOf('dataset.formats', {}).data?.exports ?? [];
  const keeps = formats.find(({ name }) => name === format)?.keeps;

  function start(): void {
    const { name, ...source } = of ?? { projectId: project.id, name: project.name };
    void job.start({ ...source, format, out: timedPath(parent, `${name} ${format}`) }, onClose);
  }

  return (
    <FormDialog
      title={t('Export dataset', '导出数据集')}
      action={t('Export', '导出')}
      width="sm"
      disabled={!parent.trim()}
      onSubmit={start}
      onClose={onClose}
    >
      <Choice
        label={t('Format', '格式')}
        helperText={keeps && t(keeps)}
        value={format}
        options={formats.map(({ name, title }) => [name, t(title)])}
        onChange={setFormat}
      />
      <PathField
        autoFocus
        name="out"
        kind="save"
        label={t('Save in', '保存到')}
        helperText={t(
          'A new folder is made there, named by the project, format and time.',
          '将在其中新建文件夹，以项目、格式和时间命名。',
        )}
        value={parent}
        onChange={setParent}
      />
    </FormDialog>
  );
}
