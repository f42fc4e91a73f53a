import { Alert, Stack, type TextFieldProps, Typography } from '@mui/material';
import { useStore } from '@nanostores/react';
import { type ReactNode, useState } from 'react';
import type { ReportSubject } from '../../../main/inspection/report/stored.ts';
import type { FrozenReport, ReportEntries } from '../../../shared/inspection/report.ts';
import { rounded } from '../../../shared/panel/figures.ts';
import { useJob } from '../../api/jobs.ts';
import { useQueryOf } from '../../api/queries.ts';
import { useVisitor } from '../../api/visitor.ts';
import { session } from '../../api/windowState.ts';
import { Check } from '../../components/Check.tsx';
import { Field } from '../../components/Field.tsx';
import { FormDialog } from '../../components/FormDialog.tsx';
import { JobProgress } from '../../components/JobProgress.tsx';
import { SuggestingField } from '../../components/SuggestingField.tsx';
import { useText } from '../../i18n/language.ts';
import { VerdictChip } from '../VerdictChip.tsx';

type Typed = Record<keyof ReportEntries | 'reason', string>;

interface Props extends ReportSubject {
  lab?: string;
  /** The revision to correct. */
  corrects?: FrozenReport;
  onIssued(id: number): void;
  onClose(): void;
}

export function IssueDialog({ lotId, projectId, lab = '', corrects, onIssued, onClose }: Props): ReactNode {
  const t = useText();
  const signer = useVisitor().person?.name;
  const { operatorId } = useStore(session);
  const operators = useQueryOf('operators.list', {}).data ?? [];
  const lot = useQueryOf('lots.get', { id: lotId }).data;
  const [keepResults, setKeepResults] = useState(false);
  const isFresh = projectId !== null && !keepResults;
  const present = useQueryOf('inspection.get', isFresh ? { projectId, lotId } : null);
  const issue = useJob('reports.issue', (order) => order.lotId === lotId && order.projectId === projectId);
  const [tried, setTried] = useState(false);
  const [typed, setTyped] = useState<Partial<Typed>>({});

  const inspector = operators.find(({ id }) => id === operatorId)?.name ?? '';
  const first = { lab, inspector, reviewer: '', standard: '', remarks: '', reason: '', ...corrects?.entries };
  const values: Typed = {
    ...first,
    grams: String(corrects?.entries.grams ?? ''),
    ...typed,
    ...(signer && { reviewer: signer }),
  };
  const found = isFresh ? { ...present.data, standard: present.data?.specification?.standard } : corrects?.findings;
  const verdict = found?.verdict ?? null;
  const field = (name: keyof Typed, label: string, usual?: string | number | null): TextFieldProps => ({
    name,
    label,
    fullWidth: true,
    value: values[name],
    helperText: usual ? t(`If empty: ${usual}`, `留空则为：${usual}`) : undefined,
    onChange: ({ target }) => setTyped({ ...typed, [name]: target.value }),
  });

  async function submit(): Promise<void> {
    const seen = { revision: corrects?.revision ?? 0, verdict };
    const grams = values.grams ? Number(values.grams) : null;
    const issued = await issue.start({ ...values, grams, lotId, projectId, keepResults, seen }, () => setTried(true));
    if (!issued) return;
    onClose();
    onIssued(issued.id);
  }

  const people = operators.flatMap(({ name, removed }) => (removed ? [] : name));
  const required = [values.lab, values.inspector, ...(corrects ? [values.reason] : [])];
  return (
    <FormDialog
      operation="reports.issue"
      width="sm"
      title={
        corrects ? t(`Correct report ${corrects.number}`, `更正报告 ${corrects.number}`) : t('Issue report', '签发报告')
      }
      action={t('Issue', '签发')}
      disabled={issue.running || (isFresh && present.isPending) || required.some((value) => !value.trim())}
      onSubmit={submit}
      onClose={onClose}
    >
      <Stack direction="row" spacing={1} sx={{ alignItems: 'center', justifyContent: 'space-between' }}>
        <Typography variant="h3" sx={{ overflowWrap: 'anywhere' }}>
          {[lot?.code, lot?.supplier].filter(Boolean).join(' · ')}
        </Typography>
        {verdict && <VerdictChip verdict={verdict} />}
      </Stack>
      {corrects && <Field {...field('reason', t('Reason for the correction', '更正原因'))} required autoFocus />}
      {corrects && (
        <Check
          label={t('Keep the results and pictures of the last revision', '沿用上一版的检验结果和图片')}
          checked={keepResults}
          onChange={setKeepResults}
        />
      )}
      <Field {...field('lab', t('Lab', '实验室'))} required autoFocus={!corrects && !lab} />
      <Stack direction="row" spacing={2} useFlexGap>
        <SuggestingField {...field('inspector', t('Inspector', '检验员'))} required options={people} />
        <SuggestingField
          {...field('reviewer', t('Reviewer', '审核人'))}
          autoFocus={!corrects && !!lab}
          disabled={signer !== undefined}
          options={people}
        />
      </Stack>
      <Stack direction="row" spacing={2}>
        <Field {...field('standard', t('Standard', '检验依据'), found?.standard)} />
        <Field
          {...field('grams', t('Sample mass (g)', '样品质量（g）'), found?.grams && rounded(found.grams))}
          slotProps={{ htmlInput: { type: 'number', step: 'any' } }}
        />
      </Stack>
      <Field {...field('remarks', t('Remarks', '备注'))} multiline minRows={2} />
      <Alert severity="info">
        {t(
          'An issued report cannot be changed or deleted, only followed by a revision. Supplier and further fields come from the lot’s page.',
          '报告签发后不能修改或删除，只能另出更正版。供应商及其他信息取自批次页面。',
        )}
      </Alert>
      {tried && <JobProgress status={issue.status} />}
    </FormDialog>
  );
}
