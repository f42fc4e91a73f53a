import { Alert, Box, Button, Stack } from '@mui/material';
import { AppWindow, FolderClock, Moon, Unplug, Video, VideoOff } from 'lucide-react';
import type { ReactNode } from 'react';
import { useConnected } from '../api/events.ts';
import { useCommand, useQueryOf } from '../api/queries.ts';
import { EmptyState } from '../components/EmptyState.tsx';
import { useProject } from '../components/project.ts';
import { useText } from '../i18n/language.ts';
import { useStatus, useView } from './liveUpdates.ts';

function NoPicture(): ReactNode {
  const t = useText();
  const { resting, elsewhere, camera, faults } = useStatus();
  const projectId = useProject().id;
  const wake = useCommand('station.wake');
  const { data: projects } = useQueryOf('projects.list', {});
  if (!useConnected()) {
    const hint = t('Nothing is captured until the engine is back.', '后台程序恢复之前无法采集。');
    return <EmptyState icon={Unplug} title={t('No picture', '没有画面')} hint={hint} />;
  }
  if (elsewhere) {
    const name = projects?.find(({ id }) => id === elsewhere.projectId)?.name ?? '';
    return (
      <EmptyState
        icon={AppWindow}
        title={t('Another window has the station', '工位正由另一个窗口使用')}
        hint={t(
          `The door and the watched folder capture there, into ${name}.`,
          `关门采集和监视文件夹的图片会进入该窗口的项目“${name}”。`,
        )}
      >
        <Button variant="contained" onClick={() => wake.mutate({ projectId, insists: true })}>
          {t('Use it here', '在此窗口使用')}
        </Button>
      </EmptyState>
    );
  }
  if (resting) {
    return (
      <EmptyState
        icon={Moon}
        title={t('The station is off', '工位已关闭')}
        hint={t('The lamps are out and the camera is free.', '光源已熄灭，相机已释放。')}
      >
        <Button variant="contained" onClick={() => wake.mutate({ projectId })}>
          {t('Switch on', '开启工位')}
        </Button>
      </EmptyState>
    );
  }
  if (faults.length > 0) {
    const hint = t(
      'LeafLab keeps trying. The picture returns by itself once this is mended.',
      'LeafLab 会持续重试，故障排除后画面将自动恢复。',
    );
    return <EmptyState icon={VideoOff} title={t('No picture', '没有画面')} hint={hint} />;
  }
  if (camera?.live === false) {
    const hint = t(
      `Each picture saved in ${camera.name} is captured, under the lot and class chosen here.`,
      `保存到 ${camera.name} 的每张图片都会按此处所选的批次和类别入库。`,
    );
    return <EmptyState icon={FolderClock} title={t('Waiting for a file', '等待文件')} hint={hint} />;
  }
  return <EmptyState icon={Video} title={t('Connecting…', '正在连接…')} hint="" />;
}

/** The live picture, as large as fits. Its children lie exactly over it. */
export function Preview({ children }: { children: ReactNode }): ReactNode {
  const t = useText();
  const view = useView();
  const { faults } = useStatus();
  const connected = useConnected();
  const aspect = view ? view.width / view.height : 1;
  return (
    <Box
      sx={{
        position: 'relative',
        flex: 1,
        minHeight: 0,
        m: 1.5,
        display: 'grid',
        placeItems: 'center',
        containerType: 'size',
      }}
    >
      {view && connected ? (
        <div style={{ position: 'relative', aspectRatio: aspect, width: `min(100cqw, ${100 * aspect}cqh)` }}>
          <img
            alt={t('Live picture', '实时画面')}
            src={`data:image/jpeg;base64,${view.jpeg}`}
            draggable={false}
            style={{ position: 'absolute', width: '100%', height: '100%' }}
          />
          {children}
        </div>
      ) : (
        <NoPicture />
      )}
      <Stack spacing={1} sx={{ position: 'absolute', top: 0, insetInline: 0 }}>
        {connected &&
          faults.map((fault) => (
            <Alert key={fault.en} severity="error">
              {t(fault)}
            </Alert>
          ))}
      </Stack>
    </Box>
  );
}
