import { Box, Stack } from '@mui/material';
import { lazy, type ReactNode, Suspense } from 'react';
import { ErrorBoundary } from 'react-error-boundary';
import { Redirect, useLocation } from 'wouter';
import type { Preferences } from '../../main/workspace/preferences.ts';
import { useJob } from '../api/jobs.ts';
import { useQueryOf } from '../api/queries.ts';
import { ProjectContext } from '../components/project.ts';
import { NavigationRail } from './NavigationRail.tsx';
import { ScreenFailure } from './ScreenFailure.tsx';
import { FIRST_SCREEN, SCREENS } from './screens.ts';
import { TopBar } from './TopBar.tsx';

const Welcome = lazy(() => import('./Welcome.tsx'));

export function Workstation({ preferences }: { preferences: Preferences }): ReactNode {
  const [location] = useLocation();
  const { data: projects } = useQueryOf('projects.list', {});
  const { data: operators } = useQueryOf('operators.list', {});
  const buildingDemo = useJob('demo.build').running;
  if (!projects || !operators) return null;

  // Until the demo is whole, a newcomer stays with its progress on the first screen.
  const first = projects.find(({ simulated }) => !(simulated && buildingDemo));
  const project = projects.find(({ id }) => id === preferences.projectId) ?? first;
  const operator = operators.find(({ id }) => id === preferences.operatorId);
  const screen = SCREENS.find(({ path }) => location.startsWith(path));
  if (!screen) return <Redirect replace to={operator ? FIRST_SCREEN[operator.role] : '/library'} />;

  return (
    <ProjectContext value={project}>
      <Box sx={{ display: 'grid', gridTemplate: 'auto minmax(0, 1fr) / auto minmax(0, 1fr)', height: '100vh' }}>
        <TopBar projects={projects} project={project} operators={operators} operator={operator} />
        <NavigationRail current={screen} />
        <Stack component="main" sx={{ overflow: 'auto', position: 'relative' }}>
          <ErrorBoundary key={`${screen.path} ${project?.id}`} FallbackComponent={ScreenFailure}>
            <Suspense>{project || screen.worksWithoutProject ? <screen.component /> : <Welcome />}</Suspense>
          </ErrorBoundary>
        </Stack>
      </Box>
    </ProjectContext>
  );
}
