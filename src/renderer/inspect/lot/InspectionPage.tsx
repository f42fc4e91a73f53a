import { Box, Button, Stack } from '@mui/material';
import { ImagePlus, ScanBarcode } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { LabError } from '../../../shared/errors.ts';
import type { InspectionMethod } from '../../../shared/inspection/result.ts';
import { folderOf } from '../../../shared/station.ts';
import { useQueryOf } from '../../api/queries.ts';
import { useVisitor } from '../../api/visitor.ts';
import { CaptureButton } from '../../capture/CaptureButton.tsx';
import { LotField } from '../../capture/LotField.tsx';
import { useSampleForm } from '../../capture/sample.ts';
import { useCapturing } from '../../capture/useCapturing.ts';
import { LOT_KEY, useStationKeys } from '../../capture/useStationKeys.ts';
import { DropZone } from '../../components/DropZone.tsx';
import { EmptyState } from '../../components/EmptyState.tsx';
import { dismissFailure, notifyFailure } from '../../components/notices.ts';
import { useProject } from '../../components/project.ts';
import { useText } from '../../i18n/language.ts';
import { ResultPanel } from '../result/ResultPanel.tsx';
import { AddPicturesDialog } from './AddPicturesDialog.tsx';
import { LiveStation } from './LiveStation.tsx';
import { Portions } from './Portions.tsx';
import { useJudging } from './useJudging.ts';

const COLUMNS = 'minmax(0, 1fr) / minmax(0, 1fr) clamp(360px, 33vw, 560px)';

/** The lot in hand: its portions on the left, and its running result on the right. */
export function InspectionPage({ method }: { method: InspectionMethod }): ReactNode {
  const t = useText();
  const { atHost } = useVisitor();
  const projectId = useProject().id;
  const overview = useQueryOf('station.overview', atHost ? { projectId } : null).data;
  const { sample, next, latest, chooseLot } = useSampleForm();
  const { lot, lotId } = sample;
  // Until the answer comes, nothing may say that the lot has no portions.
  const { data, isLoading } = useQueryOf('inspection.get', lotId ? { projectId, lotId } : null);
  const inspection = data ?? undefined;
  const judging = useJudging(lot, inspection);
  const capturing = useCapturing();
  const [adding, setAdding] = useState<string[]>();

  const profile = overview?.profile;
  // A failure belongs to the lot that it was met with.
  useEffect(() => dismissFailure, [lot]);

  const capture = (): void => {
    if (!profile) setAdding([]);
    else if (latest().lot === null) notifyFailure(new LabError('Scan the lot first.', '请先扫描或输入批号。'));
    // A class chosen on Capture would label every piece.
    else if (folderOf(profile.settings) === null) capturing.capture({ ...latest(), classId: null });
  };
  useStationKeys({
    pedalKey: profile?.settings.pedalKey ?? ' ',
    onCapture: capture,
    onScan: chooseLot,
    onKey(key) {
      if (key === LOT_KEY) capturing.lotInput.current?.focus();
      else if (key === 'w' && profile) capturing.weigh();
    },
  });
  if (atHost && !overview) return null;

  return (
    <DropZone
      hint={lot ? t(`Drop to add to ${lot}`, `松开即可加入批次 ${lot}`) : t('Drop to inspect', '松开即可检验')}
      onPaths={(paths) =>
        lot ? judging.start({ projectId, lot, lotId: lotId ?? undefined, paths }) : setAdding(paths)
      }
    >
      <Box sx={{ flex: 1, minHeight: 0, display: 'grid', gridTemplate: COLUMNS }}>
        <Stack>
          <Stack direction="row" sx={{ gap: 1, px: 1.5, pt: 2, alignItems: 'start' }}>
            <Box sx={{ flex: 1, maxWidth: 320, mr: 'auto' }}>
              <LotField lot={lot} isNew={Boolean(next?.newLot)} input={capturing.lotInput} onChange={chooseLot} />
            </Box>
            <Button
              variant={profile ? 'text' : 'contained'}
              startIcon={<ImagePlus />}
              onClick={() => setAdding([])}
              sx={{ height: 36 }}
            >
              {t('Add pictures…', '添加图片…')}
            </Button>
            {profile && (
              <CaptureButton
                settings={profile.settings}
                portion={(inspection?.portions.length ?? 0) + 1}
                busy={capturing.busy}
                onClick={capture}
                sx={{ height: 36 }}
              />
            )}
          </Stack>
          {lot === null ? (
            <EmptyState
              icon={ScanBarcode}
              title={t('Scan a lot', '请扫描批次条码')}
              hint={t(
                'Or press L and type its code. Then capture its portions, or drop their pictures here.',
                '也可按 L 键输入批号。然后逐份采集样品，或将样品图片拖到此处。',
              )}
            >
              <Button variant="outlined" onClick={() => capturing.lotInput.current?.focus()}>
                {t('Type its code', '输入批号')}
              </Button>
            </EmptyState>
          ) : (
            <>
              {overview?.profile && <LiveStation order={{ projectId, lot, lotId }} check={overview.check} />}
              {!isLoading && (
                <Portions
                  key={lotId}
                  method={method}
                  portions={inspection?.portions ?? []}
                  overview={overview}
                  onWeigh={capturing.weigh}
                />
              )}
            </>
          )}
        </Stack>
        {!isLoading && <ResultPanel lot={lot} inspection={inspection} judging={judging} />}
      </Box>
      {adding && (
        <AddPicturesDialog
          inHand={lot}
          dropped={adding}
          onAdd={(order) => {
            if (order.lot !== lot) chooseLot(order.lot);
            setAdding(undefined);
            void judging.start({ projectId, ...order });
          }}
          onClose={() => setAdding(undefined)}
        />
      )}
    </DropZone>
  );
}
