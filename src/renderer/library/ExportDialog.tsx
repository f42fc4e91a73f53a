import { type ReactNode, useState } from 'react';
import type { InputOf } from '../api/client.ts';
import { useJob } from '../api/jobs.ts';
import { useQueryOf } from '../api/queries.ts';
import { Choice } from '../components/Choice.tsx';
import { FormDialog } from '../components/FormDialog.tsx';
import { PathField } from '../components/PathField.tsx';
import { useProject } from '../components/project.ts';
import { dateTime, fileStem } from '../i18n/format.ts';
import { useText } from '../i18n/language.ts';

export function ExportDialog({ onClose }: { onClose(): void }): ReactNode {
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
    // With its seconds and their fraction, so that no two exports want one folder.
    const now = new Date().toISOString();
    const time = `${dateTime(now)} ${now.slice(17, 21)}`;
    const name = fileStem(`${project.name} ${format} ${time}`);
    const out = `${parent.trim().replace(/^"(.+)"$/, '$1')}/${name}`;
    void job.start({ projectId: project.id, format, out }, onClose);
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
