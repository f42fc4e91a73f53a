import { Button } from '@mui/material';
import { Images } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { Redirect } from 'wouter';
import { useQueryOf } from '../../api/queries.ts';
import { useVisitor } from '../../api/visitor.ts';
import { EmptyState } from '../../components/EmptyState.tsx';
import { useProject } from '../../components/project.ts';
import { useText } from '../../i18n/language.ts';
import { useField } from '../field.ts';
import { Frame } from '../frame/Frame.tsx';
import { useHeldInput } from '../inputQueue.ts';
import { useOpened } from './opened.ts';
import { Workbench } from './Workbench.tsx';

/** By project, so that coming back from another screen resumes the work. */
const lastOpened = new Map<number, number>();

export function PictureView({ captureId, objectId }: { captureId?: number; objectId?: number }): ReactNode {
  const { id: projectId } = useProject();
  const opened = useOpened(projectId, useField().id, captureId);
  useEffect(() => {
    if (opened) lastOpened.set(projectId, opened.capture.id);
    if (opened === null) lastOpened.delete(projectId);
  }, [projectId, opened]);

  if (!captureId) return <Start />;
  if (opened === null) return <Redirect replace to="/label" />;
  return opened ? <Workbench opened={opened} objectId={objectId} /> : <Frame view="picture">{null}</Frame>;
}

function Start(): ReactNode {
  const t = useText();
  const { id: projectId } = useProject();
  const { atHost } = useVisitor();
  const { data, isFetching } = useQueryOf('label.start', { projectId });
  const captureId = lastOpened.get(projectId) ?? (isFetching ? undefined : data?.captureId);
  useHeldInput(isFetching && data?.captureId !== null);
  if (captureId) return <Redirect replace to={`/label/${captureId}`} />;
  return (
    <Frame view="picture">
      {data?.captureId === null && (
        <EmptyState
          icon={Images}
          title={t('No pictures to label yet', '还没有可标注的图片')}
          hint={t('Import some, or take them with the camera.', '请先导入图片，或用相机采集。')}
        >
          <Button variant="contained" href="#/library">
            {t('Import pictures', '导入图片')}
          </Button>
          {atHost && <Button href="#/capture">{t('Use the camera', '使用相机')}</Button>}
        </EmptyState>
      )}
    </Frame>
  );
}
