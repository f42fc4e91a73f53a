import { Box, Button, Stack, Typography } from '@mui/material';
import { Copy, ListChecks, Pencil, Plus, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { limitAllowed, limitName } from '../../../shared/inspection/limits.ts';
import type { InspectionMethod } from '../../../shared/inspection/result.ts';
import type { StoredSpecification } from '../../../shared/inspection/specification.ts';
import { useCommand, useQueryOf } from '../../api/queries.ts';
import { EmptyState } from '../../components/EmptyState.tsx';
import { FigureTable } from '../../components/FigureTable.tsx';
import { FormDialog } from '../../components/FormDialog.tsx';
import { IconAction } from '../../components/IconAction.tsx';
import { useProject } from '../../components/project.ts';
import { Section } from '../../components/Section.tsx';
import { useText } from '../../i18n/language.ts';
import { SpecificationDialog } from './SpecificationDialog.tsx';

export function SpecificationsPage({ method }: { method: InspectionMethod | undefined }): ReactNode {
  const t = useText();
  const stored = useQueryOf('specifications.list', { projectId: useProject().id }).data;
  const [editing, setEditing] = useState<Partial<StoredSpecification>>();
  if (!stored) return null;

  const hint = t(
    'A specification holds the limits for one product or customer. A lot is accepted when its 95% intervals lie within them all.',
    '质量标准规定某个产品或客户的各项指标。各项结果的 95% 置信区间都在限值以内时，批次判为合格。',
  );
  const add = (
    <Button variant="contained" startIcon={<Plus />} onClick={() => setEditing({})}>
      {t('New specification', '新建质量标准')}
    </Button>
  );
  return (
    <>
      {stored.length === 0 ? (
        <EmptyState icon={ListChecks} title={t('No specification yet', '还没有质量标准')} hint={hint}>
          {add}
        </EmptyState>
      ) : (
        <Stack spacing={1.5} sx={{ p: 1.5, overflowY: 'auto' }}>
          <Stack direction="row" spacing={2} sx={{ alignItems: 'center', justifyContent: 'space-between' }}>
            <Typography color="textSecondary">{hint}</Typography>
            {add}
          </Stack>
          <Box sx={{ display: 'grid', gridTemplateColumns: 'repeat(auto-fill, minmax(400px, 1fr))', gap: 1.5 }}>
            {stored.map((specification) => (
              <SpecificationCard key={specification.id} specification={specification} onEdit={setEditing} />
            ))}
          </Box>
        </Stack>
      )}
      {editing && <SpecificationDialog method={method} start={editing} onClose={() => setEditing(undefined)} />}
    </>
  );
}

interface CardProps {
  specification: StoredSpecification;
  onEdit(start: Partial<StoredSpecification>): void;
}

function SpecificationCard({ specification, onEdit }: CardProps): ReactNode {
  const t = useText();
  const project = useProject();
  const remove = useCommand('specifications.delete');
  const [asking, setAsking] = useState(false);
  const { id, name, standard, sieves, limits } = specification;
  const facts = [standard, sieves.length > 0 && t(`Sieves ${sieves.join(', ')} mm`, `筛孔 ${sieves.join('、')} mm`)];
  const actions = (
    <>
      <IconAction icon={Trash2} label={t('Delete', '删除')} onClick={() => setAsking(true)} />
      <IconAction icon={Copy} label={t('Copy', '复制')} onClick={() => onEdit({ standard, sieves, limits })} />
      <Button startIcon={<Pencil />} onClick={() => onEdit(specification)}>
        {t('Edit', '编辑')}
      </Button>
    </>
  );
  return (
    <Section title={name} hint={facts.filter(Boolean).join(' · ')} actions={actions} sx={{ overflowWrap: 'anywhere' }}>
      <FigureTable
        head={[t('Limit on', '指标'), t('Allowed', '要求')]}
        words={[1]}
        rows={limits.map((limit) => [t(limitName(limit, project)), t(limitAllowed(limit, project))])}
      />
      {asking && (
        <FormDialog
          title={t(`Delete "${name}"?`, `删除“${name}”？`)}
          action={t('Delete', '删除')}
          onSubmit={() => remove.mutate({ id })}
          onClose={() => setAsking(false)}
        >
          <Typography>
            {t(
              'Lots that are judged by it lose their verdict. Issued reports stay as they are.',
              '按此标准判定的批次将不再有判定结果。已签发的报告不受影响。',
            )}
          </Typography>
        </FormDialog>
      )}
    </Section>
  );
}
