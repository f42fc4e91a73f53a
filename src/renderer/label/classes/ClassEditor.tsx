import { Chip, Stack, Table, TableBody, TableCell, TableHead, TableRow, Typography } from '@mui/material';
import { ArchiveRestore, Trash2 } from 'lucide-react';
import { Fragment, type ReactNode, useState } from 'react';
import type { LabelClass } from '../../../main/workspace/classes.ts';
import { CLASS_FIELD, type Field as LabelField } from '../../../shared/fields.ts';
import { useQueryOf } from '../../api/queries.ts';
import { FEW_CLASSES, grouped, matches } from '../../components/classGroups.ts';
import { Field } from '../../components/Field.tsx';
import { IconAction } from '../../components/IconAction.tsx';
import { useProject } from '../../components/project.ts';
import { useText } from '../../i18n/language.ts';
import { ClassRow } from './ClassRow.tsx';
import { change } from './change.ts';
import { NewClassField } from './NewClassField.tsx';
import { DeleteDialog, MergeDialog } from './RemovalDialogs.tsx';

/** The project's classes, or the values of one of its fields. */
export function ClassEditor({ field }: { field: LabelField }): ReactNode {
  const t = useText();
  const { id: projectId, subject } = useProject();
  const isClass = field.id === CLASS_FIELD;
  const [search, setSearch] = useState('');
  const { data: ranges = [] } = useQueryOf('leaves.ranges', { projectId });
  const [removal, setRemoval] = useState<{ entry: LabelClass; into?: LabelClass }>();
  const close = (): void => setRemoval(undefined);
  const { active = [], archived = [] } = Object.groupBy(field.classes, (entry) =>
    entry.archived ? 'archived' : 'active',
  );
  const groups = grouped(active);
  const numbered = isClass && ((subject === 'single' && !groups[0][0]) || ranges.length > 0);
  const headings = [
    t('Colour', '颜色'),
    t('Name', '名称'),
    t('Key', '按键'),
    isClass && t('Eject', '剔除'),
    numbered && t('Leaf numbers', '叶位'),
    t('Actions', '操作'),
  ];
  return (
    <div>
      {(active.length > FEW_CLASSES || search) && (
        <Field type="search" label={t('Search', '搜索')} value={search} onType={setSearch} sx={{ my: 1.5 }} />
      )}
      {active.length > 0 && (
        <Table aria-label={t('Classes', '类别')}>
          <TableHead>
            <TableRow>{headings.map((heading) => heading && <TableCell key={heading}>{heading}</TableCell>)}</TableRow>
          </TableHead>
          {groups.map(([heading, entries]) => (
            <TableBody key={heading?.en ?? ''}>
              {heading && !search && (
                <TableRow>
                  <TableCell
                    component="th"
                    scope="rowgroup"
                    colSpan={headings.filter(Boolean).length}
                    sx={{ fontWeight: 600 }}
                  >
                    {t(heading)}
                  </TableCell>
                </TableRow>
              )}
              {entries
                .filter((entry) => matches(entry, search))
                .map((entry) => (
                  <ClassRow
                    key={entry.id}
                    field={field}
                    entry={entry}
                    siblings={active}
                    isMovable={!heading}
                    range={numbered && ranges.find(({ classId }) => classId === entry.id)}
                    onRemove={(into) => setRemoval({ entry, into })}
                  />
                ))}
            </TableBody>
          ))}
        </Table>
      )}
      {!field.byClass && <NewClassField fieldId={field.id} />}
      {archived.length > 0 && (
        <Stack direction="row" useFlexGap spacing={1} sx={{ mt: 2, alignItems: 'center', flexWrap: 'wrap' }}>
          <Typography color="textSecondary">{t('Archived:', '已归档：')}</Typography>
          {archived.map((entry) => (
            <Fragment key={entry.id}>
              <Chip
                icon={<ArchiveRestore size={14} />}
                label={entry.name}
                aria-label={t(`Bring back ${entry.name}`, `恢复${entry.name}`)}
                onClick={() => change('classes.archive', { projectId, classId: entry.id, archived: false })}
              />
              <IconAction
                icon={Trash2}
                label={t(`Delete ${entry.name}`, `删除${entry.name}`)}
                onClick={() => setRemoval({ entry })}
              />
            </Fragment>
          ))}
        </Stack>
      )}
      {removal?.into && <MergeDialog fieldId={field.id} entry={removal.entry} into={removal.into} onClose={close} />}
      {removal && !removal.into && <DeleteDialog fieldId={field.id} entry={removal.entry} onClose={close} />}
    </div>
  );
}
