import { Alert, Box, Button } from '@mui/material';
import { ImageDown } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { InspectionMethod, PortionSummary } from '../../../shared/inspection/result.ts';
import { useCommand } from '../../api/queries.ts';
import { useVisitor } from '../../api/visitor.ts';
import type { Overview } from '../../capture/liveUpdates.ts';
import { Preview } from '../../capture/Preview.tsx';
import { RegionMarks } from '../../capture/RegionMarks.tsx';
import { StatusBar } from '../../capture/StatusBar.tsx';
import { Weight } from '../../capture/Weight.tsx';
import { EmptyState } from '../../components/EmptyState.tsx';
import { useText } from '../../i18n/language.ts';
import { PortionStrip } from './PortionStrip.tsx';
import { PortionView } from './PortionView.tsx';

interface Props {
  method: InspectionMethod;
  portions: PortionSummary[];
  /** None at a computer that is not the station's. */
  overview?: Overview;
  onWeigh(): void;
}

/** One portion of a lot, or the live picture, above the strip of them all. */
export function Portions({ method, portions, overview, onWeigh }: Props): ReactNode {
  const profile = overview?.profile;
  const t = useText();
  const { atHost } = useVisitor();
  const [picked, setPicked] = useState<{ captureId: number | null; newest?: number }>();
  const [takenBack, setTakenBack] = useState<PortionSummary>();
  const remove = useCommand('captures.delete');
  const restore = useCommand('captures.restore');

  // A choice in the strip lasts until the next portion comes.
  const newest = portions.at(-1)?.captureId;
  const wanted = picked && picked.newest === newest ? picked.captureId : newest;
  const chosen =
    wanted === null ? undefined : (portions.find(({ captureId }) => captureId === wanted) ?? portions.at(-1));
  return (
    <>
      {takenBack && (
        <Alert
          severity="info"
          sx={{ mx: 1.5, mt: 1, py: 0, overflowWrap: 'anywhere' }}
          action={
            <Button
              color="inherit"
              onClick={() =>
                restore.mutate({ ids: [takenBack.captureId] }, { onSuccess: () => setTakenBack(undefined) })
              }
            >
              {t('Undo', '撤销')}
            </Button>
          }
        >
          {t(
            `${takenBack.name} is in the bin, and no longer counts.`,
            `${takenBack.name} 已移入回收站，不再计入结果。`,
          )}
        </Alert>
      )}
      {chosen && (
        <PortionView
          key={chosen.captureId}
          method={method}
          portion={chosen}
          number={portions.indexOf(chosen) + 1}
          onTakeBack={() => remove.mutate({ ids: [chosen.captureId] }, { onSuccess: () => setTakenBack(chosen) })}
        />
      )}
      {!chosen && overview?.profile && (
        <>
          <StatusBar profile={overview.profile} calibration={overview.calibration} />
          <Preview>
            <RegionMarks region={overview.profile.settings.region} />
          </Preview>
        </>
      )}
      {!chosen && !profile && (
        <EmptyState
          icon={ImageDown}
          title={t('Drop the lot’s pictures here', '请将本批次的图片拖到此处')}
          hint={t(
            'Each is one portion. Take them as the method’s were taken: the same background, light and distance.',
            '每张图片算作一份样品。背景、光照和拍摄距离须与建立方法时一致。',
          )}
        >
          {atHost && <Button href="#/capture">{t('Set up a camera', '设置相机')}</Button>}
        </EmptyState>
      )}
      {(profile || chosen) && (
        <PortionStrip
          portions={portions}
          chosen={chosen}
          live={Boolean(profile)}
          onChoose={(captureId) => setPicked({ captureId, newest })}
        >
          {profile && (
            <Box
              sx={{
                flex: 'none',
                display: 'grid',
                pl: 1.5,
                pr: 1,
                borderLeft: 1,
                borderColor: 'divider',
                '&:empty': { display: 'none' },
              }}
            >
              <Weight settings={profile.settings} onWeigh={onWeigh} />
            </Box>
          )}
        </PortionStrip>
      )}
    </>
  );
}
