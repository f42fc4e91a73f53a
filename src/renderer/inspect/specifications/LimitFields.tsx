import { Autocomplete, Stack, Typography } from '@mui/material';
import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { BASIS_NAMES, limitUnit } from '../../../shared/inspection/limits.ts';
import { BASES, type Limit } from '../../../shared/inspection/specification.ts';
import { PART_MEASURE_NAMES, PART_MEASURES } from '../../../shared/parts.ts';
import type { Text } from '../../../shared/text.ts';
import { Choice } from '../../components/Choice.tsx';
import { Field } from '../../components/Field.tsx';
import { IconAction } from '../../components/IconAction.tsx';
import { NumberField } from '../../components/NumberField.tsx';
import { useProject } from '../../components/project.ts';
import { useText } from '../../i18n/language.ts';
import { blankLimit, type DraftLimit, fieldsFor } from './draft.ts';
import { KIND_NAMES } from './terms.ts';

interface Props {
  index: number;
  limit: DraftLimit;
  kinds: Limit['of'][];
  fault: Text | undefined;
  onChange(limit: DraftLimit): void;
  /** Absent for the only one. */
  onRemove?(): void;
}

export function LimitFields({ index, limit, kinds, fault, onChange, onRemove }: Props): ReactNode {
  const t = useText();
  const project = useProject();
  const { of } = limit;
  const fields = fieldsFor(of, project);
  const classes = fields ? (fields.find(({ id }) => id === limit.field)?.classes ?? []) : project.classes;
  const together = fields ? t('Values, together', '取值（合计）') : t('Classes, together', '类别（合计）');
  const number = (key: 'min' | 'max' | 'over' | 'under', label: string, unit?: string): ReactNode => (
    <NumberField
      name={`limits.${index}.${key}`}
      label={unit ? t(`${label} (${unit})`, `${label}（${unit}）`) : label}
      value={limit[key]}
      onCommit={(value) => onChange({ ...limit, [key]: value })}
      sx={key === 'min' || key === 'max' ? { flex: 'none', width: 124 } : { flex: 1 }}
    />
  );
  return (
    <Stack role="group" aria-label={t(`Limit ${index + 1}`, `指标 ${index + 1}`)} spacing={0.5}>
      <Stack direction="row" sx={{ gap: 1, alignItems: 'start' }}>
        <Choice
          label={t('Limit on', '指标')}
          value={of}
          options={[...new Set([...kinds, of])].map((kind) => [kind, t(KIND_NAMES[kind])])}
          onChange={(kind) => onChange(blankLimit(kind))}
          sx={{ flex: 'none', width: 170 }}
        />
        <Stack direction="row" sx={{ flex: 1, minWidth: 0, gap: 1, rowGap: 1.5, flexWrap: fields && 'wrap' }}>
          {fields && (
            <Choice
              label={t('Field', '标注项')}
              value={limit.field}
              options={fields.map(({ id, name }) => [id, name])}
              onChange={(field) => onChange({ ...limit, field, classes: [] })}
              sx={{ flex: '1 0 100%', minWidth: 0 }}
            />
          )}
          {(of === 'share' || of === 'field' || of === 'grade') && (
            <Autocomplete
              multiple
              disableClearable
              options={classes
                .filter(({ id, archived }) => !archived || limit.classes.includes(id))
                .map(({ id }) => id)}
              getOptionLabel={(classId) => classes.find(({ id }) => id === classId)?.name ?? '?'}
              value={limit.classes}
              onChange={(_, chosen) => onChange({ ...limit, classes: chosen })}
              renderInput={(props) => (
                <Field
                  {...props}
                  name={`limits.${index}.classes`}
                  label={of === 'grade' ? t('Accepted grades', '合格等级') : together}
                />
              )}
              sx={{ flex: 1, minWidth: 0 }}
            />
          )}
          {(of === 'share' || of === 'field' || of === 'foreign') && (
            <Choice
              label={t('By', '计量方式')}
              value={limit.by}
              options={BASES.filter((basis) => of === 'share' || basis !== 'byMass').map((basis) => [
                basis,
                t(BASIS_NAMES[basis]),
              ])}
              onChange={(by) => onChange({ ...limit, by })}
              sx={{ flex: 'none', width: 124 }}
            />
          )}
          {of === 'part' && (
            <>
              <Choice
                label={t('Part', '局部区域')}
                value={limit.part}
                options={project.partClasses.map(({ id, name }) => [id, name])}
                onChange={(part) => onChange({ ...limit, part })}
                sx={{ flex: 1, minWidth: 0 }}
              />
              <Choice
                label={t('Measure', '测量项')}
                value={limit.measure}
                options={PART_MEASURES.map((measure) => [measure, t(PART_MEASURE_NAMES[measure])])}
                onChange={(measure) => onChange({ ...limit, measure })}
                sx={{ flex: 1, minWidth: 0 }}
              />
            </>
          )}
          {of === 'fraction' && number('over', t('Stays on', '筛上'), 'mm')}
          {of === 'fraction' && number('under', t('Passes', '筛下'), 'mm')}
        </Stack>
        {of !== 'grade' && number('min', t('Least', '下限'), limitUnit(limit))}
        {of !== 'grade' && number('max', t('Most', '上限'), limitUnit(limit))}
        <IconAction
          icon={X}
          label={t('Remove this limit', '删除此指标')}
          disabled={!onRemove}
          onClick={onRemove}
          sx={{ mt: 0.5 }}
        />
      </Stack>
      {fault && (
        <Typography role="alert" variant="caption" color="error">
          {t(fault)}
        </Typography>
      )}
    </Stack>
  );
}
