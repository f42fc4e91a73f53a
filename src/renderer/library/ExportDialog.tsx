import { type ReactNode, useState } from 'react';
import { EXPORT_NAMES, type ExportName, FORMAT_TITLES } from '../../shared/formats.ts';
import { type Text, text } from '../../shared/text.ts';
import { useJob } from '../api/jobs.ts';
import { Choice } from '../components/Choice.tsx';
import { FormDialog } from '../components/FormDialog.tsx';
import { PathField } from '../components/PathField.tsx';
import { useProject } from '../components/project.ts';
import { dateTime } from '../i18n/format.ts';
import { useText } from '../i18n/language.ts';

const EVERYTHING = text(
  'Keeps outlines, holes, parts and unlabelled objects.',
  '保留轮廓、孔、多部分物料及未标注物料。',
);
const BOXES = text('Keeps only the box around each labelled object.', '仅保留已标注物料的外接矩形。');
const MEASUREMENTS = text(
  'A row for each object, with its class, lot, size and shape.',
  '每个物料一行，含类别、批次、尺寸和形状。',
);
const KEEPS: Record<ExportName, Text> = {
  folders: text(
    'A folder for each class, without outlines. Loose pieces are cut out.',
    '每个类别一个文件夹，不含轮廓。散料会逐个抠出。',
  ),
  coco: text('Keeps the outlines, holes and parts of labelled objects.', '保留已标注物料的轮廓、孔和各部分。'),
  yolo: text(
    'One polygon for each labelled object, with a split by lot.',
    '每个已标注物料一个多边形，并按批次划分验证集。',
  ),
  'yolo-boxes': BOXES,
  labelme: EVERYTHING,
  voc: BOXES,
  cvat: EVERYTHING,
  csv: MEASUREMENTS,
  xlsx: MEASUREMENTS,
};

export function ExportDialog({ onClose }: { onClose(): void }): ReactNode {
  const t = useText();
  const project = useProject();
  const job = useJob('dataset.export');
  const [format, setFormat] = useState<ExportName>(project.subject === 'many' ? 'coco' : 'folders');
  const [parent, setParent] = useState('');
  const name = `${project.name} ${format} ${dateTime(new Date().toISOString())}`.replace(/[^\p{L}\p{N}]+/gu, '-');

  function start(): void {
    void job.start({ projectId: project.id, format, out: `${parent.trim()}/${name}` });
    onClose();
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
        helperText={t(KEEPS[format])}
        value={format}
        options={EXPORT_NAMES.map((option) => [option, t(FORMAT_TITLES[option])])}
        onChange={setFormat}
      />
      <PathField
        autoFocus
        kind="folder"
        label={t('Save in', '保存到')}
        helperText={t(`A new folder is made there: ${name}`, `将在其中新建文件夹：${name}`)}
        value={parent}
        onChange={setParent}
      />
    </FormDialog>
  );
}
