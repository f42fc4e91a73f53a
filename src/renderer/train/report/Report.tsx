import { Box, Stack } from '@mui/material';
import type { ReactNode } from 'react';
import type { Run } from '../../../main/models/runs.ts';
import { attributeTitle } from '../../../shared/panel/lotAttributes.ts';
import { useQueryOf } from '../../api/queries.ts';
import { Facts } from '../../components/Facts.tsx';
import { Section } from '../../components/Section.tsx';
import { useText } from '../../i18n/language.ts';
import { AutoFindings } from '../auto/AutoFindings.tsx';
import { ForeignMatter } from '../auto/Ejection.tsx';
import { figuresOf, heldOutIn, onlyFinds } from '../figures.ts';
import { BandLoadings } from './BandLoadings.tsx';
import { Checks } from './Checks.tsx';
import { ClassFigures } from './ClassFigures.tsx';
import { Confusion } from './Confusion.tsx';
import { DrawnTree } from './DrawnTree.tsx';
import { FeatureCharts } from './FeatureCharts.tsx';
import { FieldScores } from './FieldScores.tsx';
import { FinderHeadline, Finding } from './Finding.tsx';
import { Headline } from './Headline.tsx';
import { CARDS } from './layout.ts';
import { Misjudged } from './Misjudged.tsx';
import { Parts } from './Parts.tsx';
import { Projections } from './Projections.tsx';
import { Provenance } from './Provenance.tsx';
import { Regression } from './Regression.tsx';
import { SearchCharts } from './SearchCharts.tsx';
import { StepCurves } from './StepCurves.tsx';
import { isScored } from './samples.ts';
import { WeakestLots } from './WeakestLots.tsx';

/** All that a run found, on screen and in its file. A part with nothing to show draws nothing. */
export function Report({ run, children }: { run: Run; children?: ReactNode }): ReactNode {
  if (run.basis.isBundleAlone) return <StatedReport run={run} />;
  return (
    <Stack spacing={1.5}>
      {children}
      {onlyFinds(run) ? <FinderHeadline run={run} /> : <Headline run={run} />}
      <FieldScores run={run} />
      <Parts run={run} />
      {(!onlyFinds(run) || run.report.warnings.length > 0) && <Checks warnings={run.report.warnings} />}
      <Finding run={run} />
      {onlyFinds(run) ? <ForeignMatter /> : <ClassifierCards run={run} />}
      <Provenance run={run} />
    </Stack>
  );
}

/** All that a bundle says of itself. */
function StatedReport({ run }: { run: Run }): ReactNode {
  const t = useText();
  return (
    <Stack spacing={1.5}>
      <Section title={t('As the bundle states', '模型包自带的评估结果')}>
        <Facts facts={figuresOf(run.basis).map((figure) => [t(figure.title), heldOutIn(run.evaluation, figure)])} />
      </Section>
      <Checks warnings={run.report.warnings} />
      <Provenance run={run} />
    </Stack>
  );
}

function ClassifierCards({ run }: { run: Run }): ReactNode {
  const t = useText();
  const { basis, report } = run;
  const { findings } = report;
  const samples = useQueryOf('runs.samples', { runId: run.id }, { live: false }).data ?? [];
  const scored = samples.filter(isScored);
  const [score] = figuresOf(basis);
  return (
    <>
      <Box sx={CARDS}>
        <Confusion run={run} title={t('Confusion matrix', '混淆矩阵')} />
        <ClassFigures run={run} />
        {basis.target !== null && <Regression target={t(attributeTitle(basis.target))} samples={scored} />}
        <WeakestLots run={run} samples={scored} />
      </Box>
      <Misjudged run={run} samples={scored} />
      <Box sx={CARDS}>
        <AutoFindings run={run} />
        {findings.bands && <BandLoadings bands={findings.bands} />}
        <FeatureCharts findings={findings} score={score} />
        <SearchCharts findings={findings} score={score} />
        {findings.curves && <StepCurves curves={findings.curves} byEpoch={'rate' in findings.curves} />}
        <Projections findings={findings} basis={basis} samples={samples} />
      </Box>
      <DrawnTree findings={findings} basis={basis} />
    </>
  );
}
