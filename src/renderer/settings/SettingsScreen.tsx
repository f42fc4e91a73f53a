import { Box, Stack } from '@mui/material';
import { type ReactNode, use } from 'react';
import { ProjectContext } from '../components/project.ts';
import { AppearanceSettings } from './AppearanceSettings.tsx';
import { BinnedProjects } from './BinnedProjects.tsx';
import { ProjectSettings } from './ProjectSettings.tsx';
import { WorkspaceSettings } from './WorkspaceSettings.tsx';

export default function SettingsScreen(): ReactNode {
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
        <AppearanceSettings />
        <BinnedProjects />
      </Stack>
      <WorkspaceSettings />
    </Box>
  );
}
