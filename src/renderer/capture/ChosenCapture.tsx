import { Button, Stack, Typography } from '@mui/material';
import { RotateCcw } from 'lucide-react';
import type { ReactNode } from 'react';
import type { StationCapture } from '../../main/station/filing.ts';
import { doubtText } from '../../shared/finding.ts';
import { runName } from '../../shared/modelRoles.ts';
import { percent } from '../../shared/percent.ts';
import { UNKNOWN } from '../../shared/unknown.ts';
import { useQueryOf } from '../api/queries.ts';
import { Doubts } from '../components/Doubts.tsx';
import { FieldAnswers } from '../components/FieldAnswers.tsx';
import { DOUBTFUL, MarkedPicture } from '../components/MarkedPicture.tsx';
import { useProject } from '../components/project.ts';
import { Section } from '../components/Section.tsx';
import { Swatch } from '../components/Swatch.tsx';
import { useText } from '../i18n/language.ts';
import { FlagChips } from './FlagChips.tsx';
import { portionName } from './RecentStrip.tsx';

interface Props {
  capture: StationCapture;
  /** Absent while a retake cannot be made. */
  onRetake?(): void;
}

/** A capture just made: what is wrong with it, and what the project's newest model makes of it. */
export function ChosenCapture({ capture, onRetake }: Props): ReactNode {
  const t = useText();
  const { classes } = useProject();
  const { data: prediction } = useQueryOf('station.predict', { captureId: capture.id }, { live: false });
  const facts = [
    capture.pieces !== null && t(`Pieces: ${capture.pieces}`, `物料数：${capture.pieces}`),
    capture.grams !== null && `${capture.grams} g`,
    classes.find(({ id }) => id === capture.classId)?.name,
  ];
  const shown = capture.doubts.map((doubt) => t(doubtText(doubt)));
  const reasons = prediction?.refusals.map(({ words }) => t(words)).filter((words) => !shown.includes(words)) ?? [];
  const unknown = prediction?.unknown ?? [];
  const retake = (
    <Button startIcon={<RotateCcw />} disabled={!onRetake} onClick={onRetake}>
      {t('Retake (R)', '重拍（R）')}
    </Button>
  );
  return (
    <Section title={t(`Stored: ${portionName(capture)}`, `已保存：${portionName(capture)}`)} actions={retake}>
      <Stack spacing={1}>
        <Stack role="status" direction="row" sx={{ flexWrap: 'wrap', gap: 0.5, alignItems: 'center' }}>
          <Typography sx={{ mr: 0.5 }}>{facts.filter(Boolean).join(' · ')}</Typography>
          <FlagChips flags={capture.flags} />
        </Stack>
        <Doubts doubts={capture.doubts} />
        {prediction && (
          <Stack role="group" aria-label={t('Prediction', '预测')}>
            <Typography variant="caption" color="textSecondary">
              {t(`${t(runName(prediction.version))} predicts`, `${t(runName(prediction.version))} 的预测`)}
            </Typography>
            {prediction.refusals.length > 0 && (
              <Typography>{[t('No answer.', '无法判定。'), ...reasons].join(' ')}</Typography>
            )}
            {prediction.answers.map(({ name, colour, pieces, confidence, value }) => (
              <Stack key={name} direction="row" sx={{ alignItems: 'center' }}>
                {colour && <Swatch colour={colour} />}
                <Typography noWrap sx={{ flex: 1 }}>
                  {name} {pieces > 1 && `× ${pieces}`}
                </Typography>
                <Typography color="textSecondary">
                  {value === null
                    ? t(`${percent(confidence, 0)} sure`, `置信度 ${percent(confidence, 0)}`)
                    : value.toPrecision(4)}
                </Typography>
              </Stack>
            ))}
            <FieldAnswers fields={prediction.fields} />
            {unknown.length > 0 && (
              <Stack direction="row" sx={{ alignItems: 'center' }}>
                <Swatch colour={UNKNOWN.colour} />
                <Typography>
                  {t(UNKNOWN.name)} {unknown.length > 1 && `× ${unknown.length}`}
                </Typography>
              </Stack>
            )}
          </Stack>
        )}
        <MarkedPicture
          capture={capture}
          maxSide={640}
          marks={[
            [DOUBTFUL, capture.doubts.flatMap(({ boxes }) => boxes)],
            [{ stroke: UNKNOWN.colour }, unknown],
          ]}
        />
      </Stack>
    </Section>
  );
}
