import { Button, Stack, TextField } from '@mui/material';
import { Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { text } from '../../shared/text.ts';
import { useCommand, useQueryOf } from '../api/queries.ts';
import { Check } from '../components/Check.tsx';
import { Facts } from '../components/Facts.tsx';
import { notify } from '../components/notices.ts';
import { useProject } from '../components/project.ts';
import { Section } from '../components/Section.tsx';
import { useText } from '../i18n/language.ts';
import { SUBJECT_NAMES } from '../i18n/terms.ts';

export function ProjectSettings(): ReactNode {
  const t = useText();
  const { id: projectId, name, ordered, subject } = useProject();
  const update = useCommand('projects.update').mutate;
  const remove = useCommand('projects.delete').mutate;
  const pushed = useQueryOf('line.history', { projectId }).data?.some(({ state }) => state === 'delivered');
  const [typed, setTyped] = useState(name);

  const rename = (): void => {
    if (typed !== name) update({ projectId, name: typed, ordered }, { onError: () => setTyped(name) });
  };
  const moveToBin = (): void =>
    remove({ projectId }, { onSuccess: () => notify(text(`“${name}” is in the bin.`, `“${name}”已移入回收站。`)) });

  return (
    <Section
      title={t('Project', '项目')}
      actions={
        <Button color="error" startIcon={<Trash2 />} onClick={moveToBin}>
          {t('Move to the bin', '移入回收站')}
        </Button>
      }
    >
      <Stack sx={{ gap: 1 }}>
        <TextField
          label={t('Name', '名称')}
          helperText={
            pushed
              ? t(
                  'Sorters know the project by this name. Under a new one it starts with no model on them.',
                  '分选机按此名称识别项目。改名后需重新下发模型。',
                )
              : undefined
          }
          value={typed}
          onChange={(event) => setTyped(event.target.value)}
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
