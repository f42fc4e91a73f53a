import { Alert, Button, List, ListItem, ListItemButton, Stack, Typography } from '@mui/material';
import { type ReactNode, useState } from 'react';
import type { CalibrationStep } from '../../main/station/steps.ts';
import { driftWords } from '../../shared/station.ts';
import { mediaUrl } from '../api/client.ts';
import { useCommand } from '../api/queries.ts';
import { FormDialog } from '../components/FormDialog.tsx';
import { NumberField } from '../components/NumberField.tsx';
import { useProject } from '../components/project.ts';
import { Section } from '../components/Section.tsx';
import { dateTime } from '../i18n/format.ts';
import { useText } from '../i18n/language.ts';
import { ChartPatches } from './ChartPatches.tsx';
import { GUIDES } from './calibrationSteps.ts';
import { type Overview, useStatus } from './liveUpdates.ts';

interface Props {
  overview: Overview;
  step: CalibrationStep;
  onStep(step: CalibrationStep): void;
}

function StepCard({ overview: { calibration, check }, step, onStep }: Props): ReactNode {
  const t = useText();
  const projectId = useProject().id;
  const take = useCommand('station.calibrate');
  const { title, instruction } = GUIDES[step.kind];
  const fit = take.data?.fit ?? calibration.colour;
  const measure = (
    <Button variant="contained" loading={take.isPending} onClick={() => take.mutate({ projectId, step })}>
      {t('Measure', '测量')}
    </Button>
  );
  return (
    <Section title={t(title)} actions={measure}>
      <Stack spacing={1.5}>
        <Typography color="textSecondary">{t(instruction)}</Typography>
        {'mm' in step && (
          <NumberField
            name="mm"
            label={step.kind === 'disc' ? t('Diameter (mm)', '直径（mm）') : t('Length (mm)', '长度（mm）')}
            value={step.mm}
            onCommit={(mm) => onStep({ ...step, mm: mm && mm > 0 ? mm : step.mm })}
          />
        )}
        {'mm' in step && calibration.scale && (
          <Typography sx={{ fontWeight: 600 }}>{calibration.scale.mmPerPixel.toPrecision(5)} mm/px</Typography>
        )}
        {take.data?.refusal && <Alert severity="error">{t(take.data.refusal)}</Alert>}
        {step.kind === 'chart' && fit && <ChartPatches fit={fit} />}
        {step.kind === 'check' && check.last && (
          <Alert severity={check.last.passed ? 'success' : 'warning'}>{t(driftWords(check.last))}</Alert>
        )}
      </Stack>
    </Section>
  );
}

export function CalibrationPanel({ overview, step, onStep }: Props): ReactNode {
  const t = useText();
  const projectId = useProject().id;
  const { stale = [] } = useStatus();
  const [discarding, setDiscarding] = useState(false);
  const calibrated = Boolean(overview.profile?.calibrationId);
  const discard = useCommand('station.discardCalibration');
  return (
    <>
      <List disablePadding>
        {Object.values(GUIDES).map(({ start, gives, title }) => {
          const at = (gives ? overview.calibration[gives] : overview.check.last)?.at;
          const needed = gives ? stale.includes(gives) : overview.check.due;
          return (
            <ListItem key={start.kind} disablePadding>
              <ListItemButton
                selected={start.kind === step.kind}
                onClick={() => onStep(start)}
                sx={{ px: 1, py: 0.25, borderRadius: 1 }}
              >
                <Typography sx={{ flex: 1 }}>{t(title)}</Typography>
                <Typography variant="caption" color={needed ? 'warning' : 'textSecondary'}>
                  {needed ? t('Needed', '待完成') : at ? dateTime(at) : '–'}
                </Typography>
              </ListItemButton>
            </ListItem>
          );
        })}
      </List>
      <StepCard key={step.kind} overview={overview} step={step} onStep={onStep} />
      <Stack direction="row" sx={{ justifyContent: 'space-between' }}>
        <Button
          disabled={!calibrated || stale.length > 0}
          href={mediaUrl('station.calibrationFile', { projectId })}
          download
        >
          {t('Save for a sorter', '导出给分选机')}
        </Button>
        <Button color="error" disabled={!calibrated || overview.lockers.length > 0} onClick={() => setDiscarding(true)}>
          {t('Discard…', '放弃标定…')}
        </Button>
      </Stack>
      {discarding && (
        <FormDialog
          title={t('Discard the calibration?', '放弃标定？')}
          action={t('Discard', '放弃')}
          onSubmit={() => discard.mutate({ projectId }, { onSuccess: () => setDiscarding(false) })}
          onClose={() => setDiscarding(false)}
        >
          <Typography>
            {t(
              'New pictures will be uncorrected. Earlier ones keep theirs.',
              '此后采集的图片将不再校正，已有图片不受影响。',
            )}
          </Typography>
        </FormDialog>
      )}
    </>
  );
}
