import { Button, Stack, Typography } from '@mui/material';
import { Trash2 } from 'lucide-react';
import { type ReactNode, type SyntheticEvent, useState } from 'react';
import { text } from '../../../shared/text.ts';
import { KEEPS_FOCUS } from '../../components/clicks.ts';
import { Field } from '../../components/Field.tsx';
import { IconAction } from '../../components/IconAction.tsx';
import { notify } from '../../components/notices.ts';
import { useProject } from '../../components/project.ts';
import { Swatch } from '../../components/Swatch.tsx';
import { useText } from '../../i18n/language.ts';
import { SavedField } from '../SavedField.tsx';
import { change } from './change.ts';

/** The open project's classes of part. Until it has one, only a button shows. */
export function PartClassEditor(): ReactNode {
  const t = useText();
  const { id: projectId, partClasses } = useProject();
  const [isAsked, setAsked] = useState(false);
  const [name, setName] = useState('');
  if (partClasses.length === 0 && !isAsked) {
    return (
      <Button sx={{ mt: 1 }} onClick={() => setAsked(true)}>
        {t('Add parts, such as a bud or a lesion', '添加局部区域（如芽、病斑）')}
      </Button>
    );
  }

  async function add(event: SyntheticEvent): Promise<void> {
    event.preventDefault();
    setName('');
    if (!(await change('partClasses.add', { projectId, name }))) setName((typed) => typed || name);
  }
  async function remove(id: number, old: string): Promise<void> {
    if (!(await change('partClasses.delete', { projectId, id }))) return;
    notify(text(`Deleted ${old} and its outlines. Undo brings them back.`, `已删除${old}及其轮廓。撤销即可恢复。`));
  }
  return (
    <Stack component="section" aria-label={t('Parts', '局部区域')} spacing={1} sx={{ mt: 2 }}>
      <Typography component="h3" sx={{ fontWeight: 600 }}>
        {t('Parts', '局部区域')}
      </Typography>
      {partClasses.map(({ id, name: own, colour }) => (
        <Stack key={id} direction="row" spacing={1} sx={{ alignItems: 'center' }}>
          <Swatch colour={colour} />
          <SavedField
            ariaLabel={t(`Name of the part ${own}`, `局部区域${own}的名称`)}
            value={own}
            onSave={(typed) => change('partClasses.rename', { projectId, id, name: typed })}
          />
          <IconAction
            icon={Trash2}
            label={t(`Delete the part ${own}`, `删除局部区域${own}`)}
            onClick={() => remove(id, own)}
          />
        </Stack>
      ))}
      <Stack component="form" direction="row" spacing={1} onSubmit={add} sx={{ pt: 0.5, alignItems: 'flex-start' }}>
        <Field name="part" autoFocus={isAsked} label={t('New part', '新局部区域')} value={name} onType={setName} />
        <Button type="submit" disabled={name.trim() === ''} {...KEEPS_FOCUS}>
          {t('Add the part', '添加局部区域')}
        </Button>
      </Stack>
    </Stack>
  );
}
