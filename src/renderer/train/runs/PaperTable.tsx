import { Alert, Button, Link, Typography } from '@mui/material';
import { FileText } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Run, RunSummary } from '../../../main/models/runs.ts';
import { FigureTable } from '../../components/FigureTable.tsx';
import { Section } from '../../components/Section.tsx';
import { significant } from '../../i18n/format.ts';
import { useText } from '../../i18n/language.ts';
import { figureIn, figuresOf, heldOutIn, intervalIn, written } from '../figures.ts';
import { Checks } from '../report/Checks.tsx';
import { ReportFile } from '../report/ReportFile.tsx';
import { UNSEEN } from '../terms.ts';
import { DeleteRuns } from './DeleteRuns.tsx';
import { useRunNames } from './naming.ts';
import { useRuns } from './useRuns.ts';

/** A paper's comparison table, on the user's data. */
export function PaperTable({ rows }: { rows: RunSummary[] }): ReactNode {
  const t = useText();
  const names = useRunNames();
  const runs = useRuns(rows);
  const [saving, setSaving] = useState(false);
  if (runs.length === 0 || runs.length < rows.length) return null;

  const title = names.recipe(runs[0]);
  const actions = (
    <>
      <DeleteRuns runs={rows} label={t('Delete this table', '删除此对比表')} />
      <Button startIcon={<FileText />} onClick={() => setSaving(true)}>
        {t('Save or print', '保存或打印')}
      </Button>
    </>
  );
  return (
    <>
      <Typography variant="h2">{title}</Typography>
      <Rows runs={runs} actions={actions} />
      {saving && (
        <ReportFile title={title} onClose={() => setSaving(false)}>
          <Rows runs={runs} />
        </ReportFile>
      )}
    </>
  );
}

function Rows({ runs, actions }: { runs: Run[]; actions?: ReactNode }): ReactNode {
  const t = useText();
  const [{ basis, evaluation, report }] = runs;
  const [lead, ...others] = figuresOf(basis);
  const scores = runs.map((run) => figureIn(run.evaluation.scores, lead) ?? 0);
  const unseen = UNSEEN[evaluation.unit];
  const shortfall = useRunNames().shortfall(runs);
  return (
    <>
      {shortfall && (
        <Alert severity="warning">
          {t(
            `${shortfall}. The best method may be among the missing ones. With the same settings and data, running the table again adds them.`,
            `${shortfall}。最优方法可能在缺少的各组中。参数和数据不变时，再次运行对比表即可补齐。`,
          )}
        </Alert>
      )}
      <Section
        title={t("The paper's table", '论文对比表')}
        hint={t(
          `${unseen.en}, with the same samples and folds in every row. The best row is in bold. Being picked from many flatters it, and rows whose intervals overlap may be equally good.`,
          `各组使用相同的样本和划分，在${unseen.zh}上评估。最优一组加粗显示；从多组中择优会使其略偏高，区间重叠的各组可能并无差别。`,
        )}
        actions={actions}
      >
        <FigureTable
          strong={scores.indexOf(Math.max(...scores))}
          head={[
            t('Method', '方法'),
            t(lead.title),
            t('95% interval', '95% 置信区间'),
            ...others.map(({ title }) => t(title)),
            report.paper && t(report.paper.title),
            t('ms a sample', '毫秒/样本'),
          ]}
          rows={runs.map((run) => [
            <Link key={run.id} href={`#/train/run/${run.id}`}>
              {run.comparison?.cells.map((cell) => t(cell)).join(' · ')}
            </Link>,
            heldOutIn(run.evaluation, lead),
            intervalIn(run.evaluation, lead),
            ...others.map((figure) => heldOutIn(run.evaluation, figure)),
            report.paper && written(run.report.paper?.scores, lead),
            significant(run.report.millisecondsPerSample),
          ])}
        />
      </Section>
      <Checks warnings={report.warnings} />
    </>
  );
}
