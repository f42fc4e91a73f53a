import { Box, Button, Stack } from '@mui/material';
import { useStore } from '@nanostores/react';
import { FolderX, Trash2 } from 'lucide-react';
import { lazy, type ReactNode, Suspense, useEffect, useLayoutEffect } from 'react';
import { ErrorBoundary } from 'react-error-boundary';
import { Redirect, useLocation } from 'wouter';
import type { Preferences } from '../../main/workspace/preferences.ts';
import type { Role } from '../../shared/session.ts';
import { useJob } from '../api/jobs.ts';
import { useQueryOf } from '../api/queries.ts';
import { useVisitor } from '../api/visitor.ts';
import { changeSession, session } from '../api/windowState.ts';
import { EmptyState } from '../components/EmptyState.tsx';
import { dismissFailure } from '../components/notices.ts';
import { ProjectContext } from '../components/project.ts';
import { topicAt } from '../help/topics.ts';
import { useText } from '../i18n/language.ts';
import { packageDialog } from '../library/openPackageDialog.ts';
import { NavigationRail } from './NavigationRail.tsx';
import { ScreenFailure } from './ScreenFailure.tsx';
import { firstScreen, preloadScreens, SCREENS } from './screens.ts';
import { TopBar } from './TopBar.tsx';

const PackageDialog = lazy(() => import('../library/PackageDialog.tsx'));
const Welcome = lazy(() => import('./Welcome.tsx'));

export function Workstation({ preferences }: { preferences: Preferences }): ReactNode {
  const [location] = useLocation();
  const { data: projects } = useQueryOf('projects.list', {});
  const operators = useQueryOf('operators.list', {}).data?.filter(({ removed }) => !removed);
  const { atHost } = useVisitor();
  const dialog = useStore(packageDialog);
  const buildingDemo = useJob('demo.build').running;

  // Until the demo is whole, a newcomer stays with its progress on the first screen.
  const ready = projects?.filter(({ simulated }) => !(simulated && buildingDemo)) ?? [];
  const last = ready.find(({ id }) => id === preferences.projectId) ?? ready.at(0);
  const { projectId = last?.id, operatorId = preferences.operatorId ?? null } = useStore(session);
  // A window starts where the last one was, and from then on follows no other.
  useLayoutEffect(() => changeSession({ projectId, operatorId }), [projectId, operatorId]);

  const screen = SCREENS.find(({ path }) => location.startsWith(path));
  const place = `${screen?.path} ${projectId}`;
  // A failure belongs to the place where it was met, down to the picture or tab.
  useEffect(() => dismissFailure, [location, projectId]);
  useEffect(preloadScreens, []);
  if (!projects || !operators) return null;

  const project = projects.find(({ id }) => id === projectId);
  const operator = operators.find(({ id }) => id === operatorId);
  if (!screen) return <ToFirstScreen role={operator?.role} projectId={project?.id} />;
  if (screen.needsHost && !atHost) return <Redirect replace to="/label" />;
  const showsScreen = project || screen.worksWithoutProject;
  const withoutProject = ready.length > 0 ? <ProjectGone id={projectId} /> : <Welcome />;

  return (
    <ProjectContext value={project}>
      <Box
        sx={{
          display: 'grid',
          gridTemplate: 'auto minmax(0, 1fr) / auto minmax(0, 1fr)',
          height: 'calc(100vh - var(--banner-height, 0px))',
        }}
      >
        <TopBar
          projects={projects}
          project={project}
          operators={operators}
          operator={operator}
          helpTopic={showsScreen ? topicAt(location) : '/'}
        />
        <NavigationRail current={screen} />
        <Stack component="main" sx={{ overflow: 'auto', position: 'relative' }}>
          <ErrorBoundary key={place} FallbackComponent={ScreenFailure}>
            <Suspense>{showsScreen ? <screen.component /> : withoutProject}</Suspense>
          </ErrorBoundary>
        </Stack>
      </Box>
      <Suspense>{dialog && <PackageDialog {...dialog} project={project} />}</Suspense>
    </ProjectContext>
  );
}

function ToFirstScreen({ role, projectId }: { role?: Role; projectId?: number }): ReactNode {
  const { data: methods = [], isFetching } = useQueryOf('methods.list', projectId ? { projectId } : null);
  return !isFetching && <Redirect replace to={role ? firstScreen(role, methods.length > 0) : '/library'} />;
}

/** No other project takes its place, or the next key would act on that one. */
function ProjectGone({ id }: { id?: number }): ReactNode {
  const t = useText();
  const { data: binned, isFetching } = useQueryOf('projects.bin', {});
  if (!binned?.some((project) => project.id === id)) {
    return (
      !isFetching && (
        <EmptyState
          icon={FolderX}
          title={t('This project is no longer in the workspace', '工作区中已没有此项目')}
          hint={t(
            'The bin was emptied, or an older backup was restored. Choose another project above.',
            '回收站已清空，或已恢复到较早的备份。请在上方选择其他项目。',
          )}
        />
      )
    );
  }
  return (
    <EmptyState
      icon={Trash2}
      title={t('This project is in the bin', '此项目已移入回收站')}
      hint={t('Choose another above, or restore it in Settings.', '请在上方选择其他项目，或在“设置”中将其还原。')}
    >
      <Button href="#/settings">{t('Go to Settings', '前往设置')}</Button>
    </EmptyState>
  );
}
