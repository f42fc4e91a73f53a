import { Box, Stack } from '@mui/material';
import { type ReactNode, use } from 'react';
import { useRefusal, useVisitor } from '../api/visitor.ts';
import { ProjectContext } from '../components/project.ts';
import { Section } from '../components/Section.tsx';
import { useText } from '../i18n/language.ts';
import { FieldEditor } from '../label/classes/FieldEditor.tsx';
import { AppearanceSettings } from './AppearanceSettings.tsx';
import { Bin } from './Bin.tsx';
import { Logbook } from './Logbook.tsx';
import { MirrorSettings } from './MirrorSettings.tsx';
import { PeopleSettings } from './PeopleSettings.tsx';
import { ProjectSettings } from './ProjectSettings.tsx';
import { SharingSettings } from './SharingSettings.tsx';
import { WorkspaceSettings } from './WorkspaceSettings.tsx';

export default function SettingsScreen(): ReactNode {
  const t = useText();
  const { atHost } = useVisitor();
  const maySetMirror = !useRefusal('backbones.setMirror');
  const project = use(ProjectContext);
  return (
    <Box
      sx={{
        display: 'grid',
        gridTemplateColumns: 'repeat(2, minmax(0, 720px))',
        gap: 1.5,
        p: 1.5,
        alignItems: 'start',
      }}
    >
      <Stack spacing={1.5}>
        {project && <ProjectSettings />}
        {project && (
          <Section title={t('Classes', '类别')}>
            <FieldEditor />
          </Section>
        )}
        <AppearanceSettings />
        {maySetMirror && <MirrorSettings />}
        <Bin />
      </Stack>
      <Stack spacing={1.5}>
        <PeopleSettings />
        <Logbook />
        {atHost && <SharingSettings />}
        {atHost ? (
          <WorkspaceSettings />
        ) : (
          <Section
            title={t('Workspace', '工作区')}
            hint={t(
              'Capturing, backups, sorters’ addresses and sharing are at the computer that holds the workspace.',
              '采集、备份、分选机地址和共享设置请在存放工作区的主机上操作。',
            )}
          />
        )}
      </Stack>
    </Box>
  );
}
