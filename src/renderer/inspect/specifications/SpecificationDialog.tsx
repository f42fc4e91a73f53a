import { Button, Stack } from '@mui/material';
import { Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Project } from '../../../main/workspace/projects.ts';
import type { InspectionMethod } from '../../../shared/inspection/result.ts';
import type { Limit, StoredSpecification } from '../../../shared/inspection/specification.ts';
import { useCommand } from '../../api/queries.ts';
import { Field } from '../../components/Field.tsx';
import { FormDialog } from '../../components/FormDialog.tsx';
import { useProject } from '../../components/project.ts';
import { useUnsavedWork } from '../../components/unsavedWork.ts';
import { useText } from '../../i18n/language.ts';
import { blankLimit, draftOf, faultOf, fieldsFor, limitOf } from './draft.ts';
import { LimitFields } from './LimitFields.tsx';
import { KIND_NAMES } from './terms.ts';

interface Props {
  method: InspectionMethod | undefined;
  /** Without an id it is saved as a new one. */
  start: Partial<StoredSpecification>;
  onClose(): void;
}

/** Those that the method can answer, the likeliest first. */
function kindsFor(method: InspectionMethod | undefined, project: Project): Limit['of'][] {
  const all = (Object.keys(KIND_NAMES) as Limit['of'][]).filter(
    (of) => (of === 'part' ? project.partClasses : fieldsFor(of, project))?.length !== 0,
  );
  if (!method) return all;
  const own: Limit['of'][] =
    method.field !== undefined
      ? [method.target === null ? 'field' : 'mean']
      : method.target !== null
        ? ['value']
        : method.grades
          ? ['grade', 'share']
          : ['share'];
  return [...own, ...all.filter((kind) => ![...own, 'share', 'grade', 'value'].includes(kind))];
}

export function SpecificationDialog({ method, start, onClose }: Props): ReactNode {
  const t = useText();
  const project = useProject();
  const projectId = project.id;
  const save = useCommand('specifications.save');
  const kinds = kindsFor(method, project);
  const [first] = useState(() => ({
    name: start.name ?? '',
    standard: start.standard ?? '',
    sieves: start.sieves?.join(', ') ?? '',
    limits: start.limits?.map(draftOf) ?? [blankLimit(kinds[0])],
  }));
  const [draft, setDraft] = useState(first);
  const [submitted, setSubmitted] = useState(false);
  useUnsavedWork(draft !== first);

  const { limits } = draft;
  const submit = (): void => {
    setSubmitted(true);
    if (limits.some(faultOf)) return;
    const sieves = draft.sieves
      .normalize('NFKC')
      .split(/[\s,;、]+/)
      .filter(Boolean)
      .map(Number);
    save.mutate({ projectId, id: start.id, ...draft, sieves, limits: limits.map(limitOf) }, { onSuccess: onClose });
  };
  const typed = (name: 'name' | 'standard' | 'sieves', label: string, helperText: string): ReactNode => (
    <Field
      fullWidth
      autoFocus={name === 'name'}
      {...{ name, label, helperText }}
      value={draft[name]}
      onChange={(event) => setDraft({ ...draft, [name]: event.target.value })}
    />
  );
  return (
    <FormDialog
      operation="specifications.save"
      width="md"
      title={start.id ? t('Edit the specification', '编辑质量标准') : t('New specification', '新建质量标准')}
      action={t('Save', '保存')}
      onSubmit={submit}
      onClose={onClose}
    >
      <Stack direction="row" spacing={1}>
        {typed('name', t('Name', '名称'), t('The product or customer.', '产品或客户名称。'))}
        {typed(
          'standard',
          t('Standard', '检验依据'),
          t('Or contract. It is printed on reports.', '标准号或合同号，会印在报告上。'),
        )}
        {typed(
          'sieves',
          t('Sieves (mm)', '筛孔（mm）'),
          t('Such as 0.5, 1, 2. Dust passes the finest.', '如 0.5, 1, 2。最细筛的筛下物为碎末。'),
        )}
      </Stack>
      {[...limits.entries()].map(([index, limit]) => (
        <LimitFields
          key={index}
          {...{ index, limit, kinds }}
          fault={submitted ? faultOf(limit) : undefined}
          onChange={(changed) => setDraft({ ...draft, limits: limits.with(index, changed) })}
          onRemove={limits.length > 1 ? () => setDraft({ ...draft, limits: limits.toSpliced(index, 1) }) : undefined}
        />
      ))}
      <Button
        startIcon={<Plus />}
        onClick={() => {
          setSubmitted(false);
          setDraft({ ...draft, limits: [...limits, blankLimit(kinds[0])] });
        }}
        sx={{ alignSelf: 'start' }}
      >
        {t('Add a limit', '添加指标')}
      </Button>
    </FormDialog>
  );
}
