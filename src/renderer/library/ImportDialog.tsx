import { Stack, Typography } from '@mui/material';
import { type ReactNode, useState } from 'react';
import type { FormatName } from '../../main/exchange/formats/registry.ts';
import { findByName, namesIn } from '../../shared/names.ts';
import { SUBJECTS, type Subject } from '../../shared/segmentation.ts';
import { useJob } from '../api/jobs.ts';
import { useQueryOf } from '../api/queries.ts';
import { useVisitor } from '../api/visitor.ts';
import { Check } from '../components/Check.tsx';
import { Choice } from '../components/Choice.tsx';
import { Field } from '../components/Field.tsx';
import { FormDialog } from '../components/FormDialog.tsx';
import { PathField } from '../components/PathField.tsx';
import type { Project } from '../components/project.ts';
import { useText } from '../i18n/language.ts';
import { SUBJECT_NAMES } from '../i18n/terms.ts';
import { useImport } from './useImport.ts';

interface Props {
  /** The open project, which is offered first. */
  project?: Project;
  dropped: string[];
  onClose(): void;
}

const lastNameIn = (path: string): string => path.trim().split(/[/\\]/).findLast(Boolean) ?? '';

/** Starts an import, whose progress and report TransferStatus shows. */
export function ImportDialog({ project, dropped, onClose }: Props): ReactNode {
  const t = useText();
  const { atHost } = useVisitor();
  const job = useImport();
  const watch = useJob('cubes.watch');
  const [watching, setWatching] = useState(false);
  const [path, setPath] = useState('');
  const [typedName, setName] = useState(project?.name);
  const name = typedName ?? lastNameIn(dropped.length === 1 ? dropped[0] : path);
  const [subject, setSubject] = useState<Subject>();
  const [format, setFormat] = useState<FormatName>();
  const [table, setTable] = useState<string | false>('');
  const [fieldNames, setFieldNames] = useState('');
  const [folderClass, setFolderClass] = useState(true);
  const [partNames, setPartNames] = useState<string | false>(false);
  const formats = useQueryOf('dataset.formats', {}).data?.imports ?? [];
  const existing = findByName(useQueryOf('projects.list', {}).data ?? [], name.trim());
  const automatic = [undefined, t('Recognise by itself', '自动识别')] as const;

  function start(): void {
    const paths = dropped.length > 0 ? dropped : [path.trim()];
    const into = { project: existing?.name ?? name, table: table === '' ? undefined : table };
    const [parts, fields] = [partNames || '', table === false ? '' : fieldNames].map(namesIn);
    if (watching) void watch.start({ ...into, folder: paths[0] }, onClose);
    else
      void job.start(
        { ...into, paths, format, folderClass, parts, fields, subject: existing ? undefined : subject },
        onClose,
      );
  }

  return (
    <FormDialog
      title={t('Import', '导入')}
      action={t('Import', '导入')}
      width="sm"
      disabled={!name.trim() || (dropped.length === 0 && !path.trim())}
      onSubmit={start}
      onClose={onClose}
    >
      {dropped.length > 0 ? (
        <Typography noWrap>{dropped.slice(0, 20).map(lastNameIn).join(', ')}</Typography>
      ) : (
        <PathField
          autoFocus
          name={watching ? 'folder' : 'paths'}
          kind="folder"
          label={t('Folder', '文件夹')}
          helperText={t(
            'Pictures or ENVI cubes, a folder for each class, or COCO, YOLO, labelme, Pascal VOC or CVAT.',
            '图片或 ENVI 高光谱数据、按类别分的文件夹，或 COCO、YOLO、labelme、Pascal VOC、CVAT 数据集。',
          )}
          value={path}
          onChange={setPath}
        />
      )}
      <Field
        name="project"
        slotProps={{ htmlInput: { maxLength: 200 } }}
        autoFocus={dropped.length > 0}
        label={t('Into project', '导入到项目')}
        helperText={t('A new name makes a new project.', '输入新名称即新建项目。')}
        value={name}
        onChange={(event) => setName(event.target.value)}
      />
      <Stack direction="row" spacing={1}>
        <Choice<Subject | undefined>
          fullWidth
          label={t('Subject', '拍摄对象')}
          disabled={Boolean(existing)}
          value={existing?.subject ?? subject}
          options={[automatic, ...SUBJECTS.map((option) => [option, t(SUBJECT_NAMES[option])] as const)]}
          onChange={setSubject}
        />
        <Choice<FormatName | undefined>
          fullWidth
          label={t('Format', '格式')}
          value={format}
          options={[automatic, ...formats.map((option) => [option.name, t(option.title)] as const)]}
          onChange={setFormat}
        />
      </Stack>
      <Check
        label={t(
          "A single folder's name, such as “stalk”, is its pictures' class",
          '单个文件夹的名称（如“茶梗”）即其中图片的类别',
        )}
        checked={folderClass}
        onChange={setFolderClass}
      />
      <Check
        label={t('Take classes, lots and attributes from a table', '从表格读取类别、批次和属性')}
        checked={table !== false}
        onChange={(checked) => setTable(checked && '')}
      />
      {table !== false && (
        <PathField
          name="table"
          kind="file"
          label={t('Label table', '标注表')}
          helperText={t(
            "CSV or xlsx with the columns file, class and lot. Left empty, the folder's labels.csv is used if there is one.",
            '含“文件、类别、批次”列的 CSV 或 xlsx。留空则使用文件夹中的 labels.csv（如有）。',
          )}
          value={table}
          onChange={setTable}
        />
      )}
      {table !== false && !watching && (
        <Field
          name="fields"
          label={t('Columns that are label fields', '作为标注项的列')}
          helperText={t('If any, with commas between, such as: maturity, damage', '如有，用逗号分隔，如：成熟度，残伤')}
          value={fieldNames}
          onType={setFieldNames}
        />
      )}
      <Check
        label={t('Some shapes are parts of pieces', '有些形状是物料的局部区域')}
        checked={partNames !== false}
        onChange={(checked) => setPartNames(checked && '')}
      />
      {partNames !== false && (
        <Field
          autoFocus
          name="parts"
          label={t('Classes that are parts', '属于局部区域的类别')}
          helperText={t('With commas between, such as: lesion, hole', '用逗号分隔，如：病斑，破洞')}
          value={partNames}
          onType={setPartNames}
        />
      )}
      {dropped.length === 0 && (
        <Check
          label={t('Watch the folder for hyperspectral cubes', '监视此文件夹，持续导入高光谱数据')}
          checked={watching}
          disabled={watch.running || !atHost}
          onChange={setWatching}
        />
      )}
    </FormDialog>
  );
}
