import { Alert, Box, Link, Typography } from '@mui/material';
import type { ReactNode } from 'react';
import type { Run, RunSummary } from '../../../main/models/runs.ts';
import { foundShare } from '../../../shared/finding.ts';
import { percent } from '../../../shared/percent.ts';
import { useQueryOf } from '../../api/queries.ts';
import { FigureTable } from '../../components/FigureTable.tsx';
import { Section } from '../../components/Section.tsx';
import { count, significant } from '../../i18n/format.ts';
import { useText } from '../../i18n/language.ts';
import { type Figure, figuresOf, heldOutIn, intervalIn, onlyFinds, written } from '../figures.ts';
import { Confusion } from '../report/Confusion.tsx';
import { CARDS } from '../report/layout.ts';
import { FOUND_RIGHTLY, UNSEEN, useTerm } from '../terms.ts';
import { useRunNames } from './naming.ts';
import { useRuns } from './useRuns.ts';

type Row = [title: string, cell: (run: Run) => ReactNode];

export function SideBySide({ chosen }: { chosen: RunSummary[] }): ReactNode {
  const t = useText();
  const term = useTerm();
  const names = useRunNames();
  const runs = useRuns(chosen).reverse();
  const haveSameData = useQueryOf('runs.haveSameData', { runIds: chosen.map(({ id }) => id) }).data;
  const classifiers = runs.filter((run) => !onlyFinds(run));
  const figures = [...new Set(classifiers.flatMap(({ basis }) => figuresOf(basis)))];
  const settings = [...new Set(runs.flatMap(({ report }) => Object.keys(report.findings.chosen ?? {})))];
  const lead = ({ basis }: Run): Figure => figuresOf(basis)[0];
  const ofClassifier = (...[title, cell]: Row): Row => [title, (run) => (onlyFinds(run) ? '–' : cell(run))];
  const found: Row = [
    t(FOUND_RIGHTLY),
    ({ evaluation: { finding } }) => (finding ? percent(foundShare(finding)) : '–'),
  ];
  const rows: Row[] = [
    [t('Recipe', '训练方案'), names.recipe],
    [t('Scored', '评估范围'), ({ evaluation }) => t(UNSEEN[evaluation.unit])],
    ...(runs.some((run) => run.evaluation.finding) ? [found] : []),
    ...figures.map((figure) => ofClassifier(t(figure.title), (run) => <Scored run={run} figure={figure} />)),
    ofClassifier(t("By the paper's protocol", '按论文方式'), (run) => written(run.report.paper?.scores, lead(run))),
    ofClassifier(t('On training samples', '训练集'), (run) => written(run.report.training, lead(run))),
    [t('ms a sample', '毫秒/样本'), ({ report }) => significant(report.millisecondsPerSample)],
    [t('Seconds to train', '训练用时（秒）'), ({ report }) => significant(report.seconds)],
    [t('Samples', '样本数'), ({ manifest }) => count(manifest.data.samples)],
    [t('Warnings', '警告'), ({ report }) => report.warnings.length],
    ...settings.map((name): Row => [term(name), ({ report }) => term(report.findings.chosen?.[name] ?? '–')]),
  ];

  return (
    <>
      <Typography variant="h2">{t('Models side by side', '模型对比')}</Typography>
      {haveSameData === false && (
        <Alert severity="warning">
          {t(
            'These models were not scored on the same samples, labels and lots, so a difference may come from the data.',
            '这些模型的样本、标注或批次不完全相同，差异可能来自数据本身。',
          )}
        </Alert>
      )}
      <Section title={t('Figures', '指标')}>
        <FigureTable
          head={[
            '',
            ...runs.map((run) => (
              <Link key={run.id} href={`#/train/run/${run.id}`}>
                {names.number(run)}
              </Link>
            )),
          ]}
          rows={rows.map(([title, cell]) => [title, ...runs.map(cell)])}
        />
      </Section>
      <Box sx={CARDS}>
        {classifiers.map((run) => (
          <Confusion key={run.id} run={run} title={names.full(run)} />
        ))}
      </Box>
    </>
  );
}

function Scored({ run: { evaluation }, figure }: { run: Run; figure: Figure }): ReactNode {
  const interval = intervalIn(evaluation, figure);
  return (
    <>
      {interval && (
        <Typography component="span" variant="caption" color="textSecondary" sx={{ mr: 1 }}>
          ({interval})
        </Typography>
      )}
      {heldOutIn(evaluation, figure)}
    </>
  );
}
