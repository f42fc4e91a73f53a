import { Chip, Stack, Table, TableBody, TableCell, TableHead, TableRow, Typography } from '@mui/material';
import { ArchiveRestore } from 'lucide-react';
import type { ReactNode } from 'react';
import { useCommand, useQueryOf } from '../../api/queries.ts';
import { useProject } from '../../components/project.ts';
import { useText } from '../../i18n/language.ts';
import { ClassRow } from './ClassRow.tsx';
import { NewClassField } from './NewClassField.tsx';

/** The open project's classes. Every change is saved at once, and can be undone from the Label screen. */
export function ClassEditor(): ReactNode {
  const t = useText();
  const { id: projectId, subject, classes } = useProject();
  const { data: ranges = [] } = useQueryOf('leaves.ranges', { projectId });
  const archive = useCommand('classes.archive');
  const { active = [], archived = [] } = Object.groupBy(classes, (entry) => (entry.archived ? 'archived' : 'active'));
  const numbered = subject === 'single' || ranges.length > 0;
  const headings = [
    t('Colour', '颜色'),
    t('Name', '名称'),
    t('Key', '按键'),
    t('Eject', '剔除'),
    numbered && t('Leaf numbers', '叶位'),
    t('Actions', '操作'),
  ];
  return (
    <div>
      {active.length > 0 && (
        <Table aria-label={t('Classes', '类别')}>
          <TableHead>
            <TableRow>{headings.map((heading) => heading && <TableCell key={heading}>{heading}</TableCell>)}</TableRow>
          </TableHead>
          <TableBody>
            {active.map((entry) => (
              <ClassRow
                key={entry.id}
                entry={entry}
                siblings={active}
                range={numbered && ranges.find(({ classId }) => classId === entry.id)}
              />
            ))}
          </TableBody>
        </Table>
      )}
      <NewClassField />
      {archived.length > 0 && (
        <Stack direction="row" useFlexGap spacing={1} sx={{ mt: 2, alignItems: 'center', flexWrap: 'wrap' }}>
          <Typography color="textSecondary">{t('Archived, with their labels:', '已归档（标注仍保留）：')}</Typography>
          {archived.map(({ id, name }) => (
            <Chip
              key={id}
              icon={<ArchiveRestore size={14} />}
              label={name}
              aria-label={t(`Bring back ${name}`, `恢复${name}`)}
              onClick={() => archive.mutate({ projectId, classId: id, archived: false })}
            />
          ))}
        </Stack>
      )}
    </div>
  );
}
