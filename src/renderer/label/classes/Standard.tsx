import { Alert, Button, Table, TableBody, TableCell, TableRow } from '@mui/material';
import { type ReactNode, useState } from 'react';
import { areGrades, FACTORS } from '../../../shared/tobaccoGrades.ts';
import { useCommand, useQueryOf } from '../../api/queries.ts';
import { grouped } from '../../components/classGroups.ts';
import { FormDialog } from '../../components/FormDialog.tsx';
import { useProject } from '../../components/project.ts';
import { dateTime } from '../../i18n/format.ts';
import { useLanguage, useText } from '../../i18n/language.ts';

/** Shows the project's grades and factors as they stand, or the factors that confirming will add. */
function StandardDialog({ onClose }: { onClose(): void }): ReactNode {
  const t = useText();
  const language = useLanguage();
  const { id: projectId, template, classes, fields } = useProject();
  const confirm = useCommand('fields.confirmStandard');
  const hasFields = template === 'gb-2635' || fields.some(({ byClass }) => byClass);
  const names = (entries: { name: string }[]): string[] => entries.map(({ name }) => name);
  const rows: [string, string[]][] = [
    ...grouped(classes).map(([heading, own]): [string, string[]] => [heading ? t(heading) : '', names(own)]),
    ...(hasFields
      ? fields.map(({ name, classes: values }): [string, string[]] => [name, names(values)])
      : FACTORS.map(({ name, levels }): [string, string[]] => [t(name), levels.map((level) => t(level))])),
  ];
  return (
    <FormDialog
      title={t('Grades and factors of GB 2635', 'GB 2635 的等级与分级因素')}
      action={t('Confirm', '确认')}
      width="sm"
      onSubmit={() => confirm.mutate({ projectId, language }, { onSuccess: onClose })}
      onClose={onClose}
    >
      <Alert severity="warning">
        {t(
          'The template was not taken from the text of the standard. Check it against your lab’s copy before you confirm. Whatever differs can be changed under Classes.',
          '模板并非摘自标准原文。确认前请与本实验室的标准文本逐项核对，不符之处可在“类别”中修改。',
        )}
      </Alert>
      <Table>
        <TableBody>
          {rows.map(([heading, values]) => (
            <TableRow key={heading}>
              <TableCell component="th" scope="row" sx={{ whiteSpace: 'nowrap' }}>
                {heading}
              </TableCell>
              <TableCell>{values.join(t(', ', '、')) || t('A number', '数值')}</TableCell>
            </TableRow>
          ))}
        </TableBody>
      </Table>
    </FormDialog>
  );
}

/** For a project whose classes are tobacco grades. */
export function StandardButton(): ReactNode {
  const t = useText();
  const { id: projectId, classes, template } = useProject();
  const applies = template === 'gb-2635' || areGrades(classes);
  const { data: confirmed } = useQueryOf('fields.confirmation', applies ? { projectId } : null);
  const [isOpen, setOpen] = useState(false);
  if (!applies) return null;
  const signature = confirmed && [confirmed.by, dateTime(confirmed.at)].filter(Boolean).join(' · ');
  return (
    <>
      <Button onClick={() => setOpen(true)}>
        {signature
          ? t(`GB 2635 confirmed: ${signature}`, `GB 2635 已确认：${signature}`)
          : t('Check GB 2635…', '核对 GB 2635…')}
      </Button>
      {isOpen && <StandardDialog onClose={() => setOpen(false)} />}
    </>
  );
}

/** Stands until the lab has confirmed the template. */
export function UnconfirmedStandard(): ReactNode {
  const t = useText();
  const { id: projectId, template } = useProject();
  if (useQueryOf('fields.confirmation', template === 'gb-2635' ? { projectId } : null).data !== null) return null;
  return (
    <Alert severity="warning" action={<StandardButton />} sx={{ py: 0, borderRadius: 0 }}>
      {t(
        'The grades and factors are yet to be checked against your copy of the standard.',
        '等级与分级因素尚未与标准文本核对。',
      )}
    </Alert>
  );
}
