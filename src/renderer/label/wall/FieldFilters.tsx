import { Badge, Popover, Stack, Typography } from '@mui/material';
import { ListFilter } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Field } from '../../../shared/fields.ts';
import type { FieldCondition } from '../../../shared/labeling.ts';
import { ClassChoice } from '../../components/ClassChoice.tsx';
import { IconAction } from '../../components/IconAction.tsx';
import { notifyFailure } from '../../components/notices.ts';
import { useProject } from '../../components/project.ts';
import { useText } from '../../i18n/language.ts';
import { valueFrom } from '../classes/commands.ts';
import { fieldsOf, nameOf, useField } from '../field.ts';
import { SavedField } from '../SavedField.tsx';

interface FieldProps {
  field: Field;
  condition?: FieldCondition;
  onChange(condition?: FieldCondition): void;
}

function FieldFilter({ field, condition, onChange }: FieldProps): ReactNode {
  const t = useText();
  if (field.kind !== 'number') {
    return (
      <ClassChoice
        label={t(nameOf(field))}
        classes={field.classes}
        others={[[undefined, t('All', '全部')]]}
        value={condition?.classId}
        onChange={(classId) => onChange(classId ? { classId } : undefined)}
      />
    );
  }
  async function bound(end: 'least' | 'most', words: string): Promise<void> {
    const next = {
      ...condition,
      classId: field.classes[0].id,
      [end]: words.trim() ? valueFrom(field, words).number : undefined,
    };
    onChange(next.least === undefined && next.most === undefined ? undefined : next);
  }
  return (
    <Stack role="group" aria-label={field.name} direction="row" spacing={1} sx={{ alignItems: 'center' }}>
      <Typography noWrap sx={{ flex: 1 }}>
        {field.name}
      </Typography>
      {(['least', 'most'] as const).map((end) => (
        <SavedField
          key={end}
          sx={{ width: 84 }}
          label={end === 'least' ? t('From', '最小') : t('To', '最大')}
          value={String(condition?.[end] ?? '')}
          onSave={(words) => bound(end, words).catch(notifyFailure)}
        />
      ))}
    </Stack>
  );
}

/** Narrows the wall by the labels in any field. */
export function FieldFilters({
  where = [],
  onChange,
}: {
  where?: FieldCondition[];
  onChange(where: FieldCondition[]): void;
}): ReactNode {
  const t = useText();
  const project = useProject();
  const { id: labelledId } = useField();
  const [anchor, setAnchor] = useState<Element>();
  if (project.fields.length === 0) return null;
  const conditionOf = ({ classes }: Field): FieldCondition | undefined =>
    where.find(({ classId }) => classes.some(({ id }) => id === classId));
  return (
    <>
      <Badge badgeContent={where.length} color="primary" overlap="circular">
        <IconAction
          icon={ListFilter}
          label={t('Filter by other fields', '按其他标注项筛选')}
          onClick={({ currentTarget }) => setAnchor(currentTarget)}
        />
      </Badge>
      <Popover
        open={Boolean(anchor)}
        anchorEl={anchor}
        anchorOrigin={{ vertical: 'bottom', horizontal: 'left' }}
        onClose={() => setAnchor(undefined)}
      >
        <Stack spacing={1.5} sx={{ p: 2, width: 340 }}>
          {fieldsOf(project)
            .filter((field) => field.id !== labelledId || field.kind === 'number' || conditionOf(field))
            .map((field) => (
              <FieldFilter
                key={field.id}
                field={field}
                condition={conditionOf(field)}
                onChange={(next) =>
                  onChange([...where.filter((other) => other !== conditionOf(field)), ...(next ? [next] : [])])
                }
              />
            ))}
        </Stack>
      </Popover>
    </>
  );
}
