import { Button, Link, Stack, Typography } from '@mui/material';
import { Pencil, Trash2, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useLocation } from 'wouter';
import { LOT_FIELDS, ownFields } from '../../shared/lots.ts';
import { SCORE_ATTRIBUTE } from '../../shared/panel/lotAttributes.ts';
import { useCommand, useQueryOf } from '../api/queries.ts';
import { openProject } from '../api/session.ts';
import { type Fact, Facts } from '../components/Facts.tsx';
import { FormDialog } from '../components/FormDialog.tsx';
import { IconAction } from '../components/IconAction.tsx';
import { Section } from '../components/Section.tsx';
import { count } from '../i18n/format.ts';
import { useText } from '../i18n/language.ts';
import { LotResults } from '../inspect/reports/LotResults.tsx';
import { LotVerdict } from '../panel/LotVerdict.tsx';
import { keepFilter } from './keptFilter.ts';
import { LabelsButton } from './LabelsButton.tsx';
import { LotDialog } from './LotDialog.tsx';
import { SupplierDialog } from './SupplierDialog.tsx';

/** Everything that is known of one lot, a Section for each kind of record. */
export function LotPage({ id }: { id: number }): ReactNode {
  const t = useText();
  const [, navigate] = useLocation();
  const [dialog, setDialog] = useState<'edit' | 'delete' | 'supplier'>();
  const remove = useCommand('lots.delete');
  const lot = useQueryOf('lots.get', remove.isPending || remove.isSuccess ? null : { id }).data;
  const close = (): void => setDialog(undefined);
  const leave = (): void => navigate('/library/lots');
  if (!lot) return null;

  return (
    <Stack
      component="aside"
      aria-label={lot.code}
      spacing={1.5}
      sx={{ width: '42%', flex: 'none', p: 1.5, overflowY: 'auto', borderLeft: 1, borderColor: 'divider' }}
    >
      <Stack direction="row" spacing={0.5} sx={{ alignItems: 'center' }}>
        <Typography variant="h2" sx={{ flex: 1, overflowWrap: 'anywhere' }}>
          {lot.code}
        </Typography>
        <LabelsButton ids={[id]} />
        <IconAction icon={Pencil} label={t('Edit lot', '编辑批次')} onClick={() => setDialog('edit')} />
        <IconAction icon={Trash2} label={t('Delete lot', '删除批次')} onClick={() => setDialog('delete')} />
        <IconAction icon={X} label={t('Close', '关闭')} onClick={leave} />
      </Stack>
      <Section
        title={t('Particulars', '基本信息')}
        actions={
          lot.supplier && <Button onClick={() => setDialog('supplier')}>{t('Rename supplier', '供应商改名')}</Button>
        }
      >
        <Facts
          facts={[...LOT_FIELDS.map(([field, name]): Fact => [t(name), lot[field]]), ...ownFields(lot.attributes)]}
        />
      </Section>
      <LotResults lotId={id} isTasted={SCORE_ATTRIBUTE in lot.attributes} />
      <LotCaptures lotId={id} projects={lot.projects} />
      <LotVerdict lotId={id} />
      {dialog === 'edit' && <LotDialog lot={lot} onClose={close} />}
      {dialog === 'supplier' && <SupplierDialog supplier={lot.supplier} onClose={close} />}
      {dialog === 'delete' && (
        <FormDialog
          title={t(`Delete lot ${lot.code}?`, `删除批次 ${lot.code}？`)}
          action={t('Delete', '删除')}
          onSubmit={() => remove.mutate({ id }, { onSuccess: leave, onSettled: close })}
          onClose={close}
        >
          {t(
            'Only a lot without pictures, scores or reports can be deleted.',
            '只能删除没有图片、评分和检验报告的批次。',
          )}
        </FormDialog>
      )}
    </Stack>
  );
}

function LotCaptures({
  lotId,
  projects,
}: {
  lotId: number;
  projects: { id: number; name: string; captures: number }[];
}): ReactNode {
  const t = useText();
  const [, navigate] = useLocation();
  const show = (projectId: number): void => {
    keepFilter(projectId, { lotId });
    void openProject(projectId).then(() => navigate('/library'));
  };
  return (
    <Section
      title={t('Pictures', '图片')}
      hint={
        projects.length > 0
          ? undefined
          : t(
              'None yet. Scan its label at the station, or move pictures here.',
              '暂无。可在“采集”页扫描其标签，或将图片移入此批次。',
            )
      }
    >
      <Facts
        facts={projects.map(({ id, name, captures }) => [
          <Link key={id} component="button" onClick={() => show(id)}>
            {name}
          </Link>,
          count(captures),
        ])}
      />
    </Section>
  );
}
