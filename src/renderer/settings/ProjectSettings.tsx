import { Button, Stack } from '@mui/material';
import { Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { text } from '../../shared/text.ts';
import { useCommand } from '../api/queries.ts';
import { useRefusal } from '../api/visitor.ts';
import { Check } from '../components/Check.tsx';
import { Facts } from '../components/Facts.tsx';
import { Field } from '../components/Field.tsx';
import { notify } from '../components/notices.ts';
import { useProject } from '../components/project.ts';
import { Section } from '../components/Section.tsx';
import { useText } from '../i18n/language.ts';
import { SUBJECT_NAMES } from '../i18n/terms.ts';

export function ProjectSettings(): ReactNode {
  const t = useText();
  const { id: projectId, name, ordered, subject } = useProject();
  const update = useCommand('projects.update').mutate;
  const mayRemove = !useRefusal('projects.delete');
  const remove = useCommand('projects.delete').mutate;
  // Untouched, the field follows the name, so that leaving it never undoes another window's renaming.
  const [typed, setTyped] = useState<string>();

  const rename = (): void => {
    if (typed !== undefined) update({ projectId, name: typed, ordered }, { onSuccess: () => setTyped(undefined) });
  };
  const moveToBin = (): void =>
    remove({ projectId }, { onSuccess: () => notify(text(`“${name}” is in the bin.`, `“${name}”已移入回收站。`)) });

  return (
    <Section
      title={t('Project', '项目')}
      actions={
        mayRemove && (
          <Button color="error" startIcon={<Trash2 />} onClick={moveToBin}>
            {t('Move to the bin', '移入回收站')}
          </Button>
        )
      }
    >
      <Stack sx={{ gap: 1 }}>
        <Field
          name="name"
          label={t('Name', '名称')}
          value={typed ?? name}
          onType={setTyped}
          onBlur={rename}
          onKeyDown={({ key, nativeEvent }) => key === 'Enter' && !nativeEvent.isComposing && rename()}
        />
        <Facts facts={[[t('Subject', '拍摄对象'), t(SUBJECT_NAMES[subject])]]} />
        <Check
          label={t('The classes are grades, in order from the best', '类别是等级，按从优到劣排列')}
          checked={ordered}
          onChange={(ordered) => update({ projectId, name, ordered })}
        />
      </Stack>
    </Section>
  );
}
