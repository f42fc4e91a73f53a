import { Autocomplete, Button, Stack, Typography } from '@mui/material';
import { type ReactNode, useState } from 'react';
import type { RunSummary } from '../../../main/models/runs.ts';
import type { InspectionMethod, LotTrial } from '../../../shared/inspection/result.ts';
import { useJob } from '../../api/jobs.ts';
import { useQueryOf } from '../../api/queries.ts';
import { Choice } from '../../components/Choice.tsx';
import { Field } from '../../components/Field.tsx';
import { FigureTable } from '../../components/FigureTable.tsx';
import { JobProgress } from '../../components/JobProgress.tsx';
import { useProject } from '../../components/project.ts';
import { Section } from '../../components/Section.tsx';
import { dateTime } from '../../i18n/format.ts';
import { useText } from '../../i18n/language.ts';
import { useRunNames } from '../../train/runs/naming.ts';
import { NoMethod } from './NoMethod.tsx';
import { ReleaseButton } from './ReleaseButton.tsx';
import { TrialTable } from './TrialTable.tsx';

export function MethodPage({ methods }: { methods: InspectionMethod[] }): ReactNode {
  const runs = useQueryOf('runs.list', { projectId: useProject().id }).data;
  if (!runs) return null;
  if (runs.length + methods.length === 0) return <NoMethod />;
  return (
    <Stack spacing={1.5} sx={{ p: 1.5, overflowY: 'auto', '& > *': { flexShrink: 0 } }}>
      {methods.length > 0 && <Releases methods={methods} runs={runs} />}
      {runs.length > 0 && <Candidate runs={runs} />}
    </Stack>
  );
}

function Releases({ methods, runs }: { methods: InspectionMethod[]; runs: RunSummary[] }): ReactNode {
  const names = useRunNames();
  const t = useText();
  const { subject } = useProject();
  const [{ weighed, target }] = methods;
  return (
    <Section
      title={t('Released methods', '已发布的方法')}
      hint={t(
        'The newest is in force. Training changes no verdict until the next release.',
        '以最近一次发布为准。再次发布之前，训练不会改变任何判定。',
      )}
    >
      <FigureTable
        label={t('Released methods', '已发布的方法')}
        head={[
          t('Release', '发布序号'),
          t('Model', '模型'),
          t('Class weights', '类别重量系数'),
          t('Released by', '发布人'),
          t('Date', '发布时间'),
        ]}
        words={[1, 2, 3]}
        strong={0}
        rows={methods.map((method) => [
          method.version,
          runs.filter(({ id }) => id === method.runId).map(names.scored),
          method.weighed ? t('Calibrated', '已标定') : '–',
          method.releasedBy ?? '–',
          dateTime(method.releasedAt),
        ])}
      />
      {!weighed && target === null && subject === 'many' && (
        <Typography color="textSecondary" sx={{ mt: 1 }}>
          {t(
            'For shares by mass, weigh some portions and label all their pieces, with at least one portion rich in each class. Then release the model again to calibrate the class weights.',
            '如需重量占比，请称量若干份样品并标注其中全部物料，每个类别至少有一份以其为主；然后重新发布，即可标定各类别的重量系数。',
          )}
        </Typography>
      )}
    </Section>
  );
}

interface ChosenLot {
  id: number;
  code: string;
}

function LotsField({ value, onChange }: { value: ChosenLot[]; onChange(lots: ChosenLot[]): void }): ReactNode {
  const t = useText();
  const [search, setSearch] = useState('');
  const options = useQueryOf('lots.search', { search }, { keepPrevious: true }).data?.lots ?? [];
  return (
    <Autocomplete<ChosenLot, true>
      multiple
      disableCloseOnSelect
      {...{ options, value }}
      filterOptions={(lots) => lots}
      getOptionLabel={({ code }) => code}
      isOptionEqualToValue={(a, b) => a.id === b.id}
      onChange={(_, lots) => onChange(lots)}
      onInputChange={(_, typed) => setSearch(typed)}
      renderInput={(props) => (
        <Field
          {...props}
          name="lotIds"
          label={t('Lots', '批次')}
          helperText={t('Left empty, the latest.', '留空则取最近的批次。')}
        />
      )}
      sx={{ flex: 1, minWidth: 0 }}
    />
  );
}

/** Any stored run: scored on lots of one's choosing, or released. */
function Candidate({ runs }: { runs: RunSummary[] }): ReactNode {
  const t = useText();
  const names = useRunNames();
  // Held from the start, so that a run that ends meanwhile does not take its place.
  const [runId, setRunId] = useState((runs.find(({ comparison }) => !comparison) ?? runs[0]).id);
  const [lots, setLots] = useState<ChosenLot[]>([]);
  const [scored, setScored] = useState<{ runId: number; trials?: LotTrial[] }>();
  const job = useJob('methods.try', (input) => input.runId === scored?.runId);
  const run = runs.find(({ id }) => id === runId) ?? runs[0];
  const score = async (): Promise<void> => {
    setScored({ runId: run.id });
    const lotIds = lots.length > 0 ? lots.map(({ id }) => id) : undefined;
    setScored({ runId: run.id, trials: await job.start({ runId: run.id, lotIds }) });
  };
  return (
    <Section
      title={t('Score or release a model', '评估或发布模型')}
      hint={t(
        'Scoring shows how a model would judge lots, and changes nothing.',
        '评估只显示模型会如何判定各批次，不改动任何结果。',
      )}
    >
      <Stack spacing={1.5}>
        <Stack direction="row" sx={{ gap: 1, alignItems: 'start', '& > button': { height: 36 } }}>
          <Choice
            label={t('Model', '模型')}
            value={run.id}
            options={runs.map((option) => [option.id, names.scored(option)])}
            onChange={setRunId}
            sx={{ flex: 1, minWidth: 0 }}
          />
          <LotsField value={lots} onChange={setLots} />
          <Button variant="outlined" disabled={job.running} onClick={score}>
            {t('Score', '评估')}
          </Button>
          <ReleaseButton key={run.id} run={run} variant="contained" />
        </Stack>
        <JobProgress status={job.status} />
        {scored?.runId === run.id && scored.trials && <TrialTable trials={scored.trials} />}
      </Stack>
    </Section>
  );
}
