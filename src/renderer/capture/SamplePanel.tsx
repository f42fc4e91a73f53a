import { Stack } from '@mui/material';
import type { ReactNode } from 'react';
import type { StationSettings } from '../../shared/station.ts';
import { ClassChoice } from '../components/ClassChoice.tsx';
import { useProject } from '../components/project.ts';
import { useText } from '../i18n/language.ts';
import { CaptureButton } from './CaptureButton.tsx';
import { LotField } from './LotField.tsx';
import type { SampleForm } from './sample.ts';
import type { Capturing } from './useCapturing.ts';
import { Weight } from './Weight.tsx';

interface Props {
  settings: StationSettings;
  inHand: SampleForm;
  capturing: Capturing;
  onCapture(): void;
}

/** What the next picture is of, and the button that takes it. */
export function SamplePanel({ settings, inHand, capturing, onCapture }: Props): ReactNode {
  const t = useText();
  const { classes } = useProject();
  const { sample, next, change, chooseLot } = inHand;
  const choices = classes
    .filter(({ archived }) => !archived)
    .map((entry) => (entry.key ? { ...entry, name: `${entry.name} (${entry.key})` } : entry));
  return (
    <Stack spacing={2}>
      <LotField lot={sample.lot} isNew={Boolean(next?.newLot)} input={capturing.lotInput} onChange={chooseLot} />
      <ClassChoice
        label={t('Class of the whole frame', '整张图片的类别')}
        value={sample.classId}
        classes={choices}
        others={[[null, t('Label later', '稍后标注')]]}
        onChange={(classId) => change({ classId })}
      />
      <Weight settings={settings} onWeigh={capturing.weigh} />
      <CaptureButton
        settings={settings}
        portion={next?.portion ?? 1}
        busy={capturing.busy}
        onClick={onCapture}
        size="large"
        sx={{ py: 1.25 }}
      />
    </Stack>
  );
}
