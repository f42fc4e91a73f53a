import { Box, Button, Chip, Link, Stack } from '@mui/material';
import { ChartLine } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Trend, TrendFigure, TrendSummary } from '../../../main/inspection/report/trends.ts';
import { fixed } from '../../../shared/panel/figures.ts';
import { percent } from '../../../shared/percent.ts';
import { useQueryOf } from '../../api/queries.ts';
import { Choice } from '../../components/Choice.tsx';
import { EmptyState } from '../../components/EmptyState.tsx';
import { Field } from '../../components/Field.tsx';
import { FigureTable } from '../../components/FigureTable.tsx';
import { useProject } from '../../components/project.ts';
import { Section } from '../../components/Section.tsx';
import { count } from '../../i18n/format.ts';
import { useText } from '../../i18n/language.ts';
import { ControlChart } from './ControlChart.tsx';
import { ReportDialog } from './ReportDialog.tsx';

export function TrendsPage(): ReactNode {
  const t = useText();
  const projectId = useProject().id;
  const figures = useQueryOf('trends.figures', { projectId }).data;
  const suppliers = useQueryOf('suppliers.list', {}).data ?? [];
  const [key, setKey] = useState<string>();
  const [supplierId, setSupplierId] = useState<number>();
  const [period, setPeriod] = useState<{ from?: string; to?: string }>({});
  const figure = figures?.find((one) => one.key === key) ?? figures?.at(0);
  const trend = useQueryOf('trends.get', figure ? { projectId, figure: figure.key, supplierId, ...period } : null).data;
  const empty = (
    <EmptyState
      icon={ChartLine}
      title={t('No reports to chart', '没有可绘图的报告')}
      hint={t('Each issued report adds a point to the control charts.', '每签发一份报告，控制图上就增加一个点。')}
    >
      <Button variant="contained" href="#/inspect">
        {t('Inspect a lot', '检验批次')}
      </Button>
    </EmptyState>
  );
  if (!figure) return figures && empty;

  return (
    <>
      <Stack direction="row" spacing={1} sx={{ p: 1.5 }}>
        <Choice
          fullWidth
          label={t('Result', '指标')}
          value={figure.key}
          options={figures?.map((one) => [one.key, t(one.name)]) ?? []}
          onChange={setKey}
        />
        <Choice
          fullWidth
          label={t('Supplier', '供应商')}
          value={supplierId}
          options={[[undefined, t('All', '全部')], ...suppliers.map(({ id, name }) => [id, name] as const)]}
          onChange={setSupplierId}
        />
        {(['from', 'to'] as const).map((end) => (
          <Field
            key={end}
            name={end}
            type="date"
            label={end === 'from' ? t('From', '起始日期') : t('To', '截止日期')}
            slotProps={{ inputLabel: { shrink: true }, htmlInput: { max: '9999-12-31' } }}
            onChange={({ target }) => setPeriod({ ...period, [end]: target.value || undefined })}
            sx={{ flex: 'none' }}
          />
        ))}
      </Stack>
      {trend ? <TrendView trend={trend} figure={figure} onSupplier={setSupplierId} /> : trend === null && empty}
    </>
  );
}

function TrendView({
  trend,
  figure,
  onSupplier,
}: {
  trend: Trend;
  figure: TrendFigure;
  onSupplier(id: number): void;
}): ReactNode {
  const t = useText();
  const [shown, setShown] = useState<number>();
  const write = figure.isShare ? (value: number) => percent(value) : (value: number) => fixed(value);
  const head = [t('Reports', '报告数'), t('Mean', '均值'), t('Rejected', '不合格'), t('Signals', '异常点')];
  const cells = ({ reports, mean, rejected, signals }: TrendSummary): string[] => [
    count(reports),
    write(mean),
    count(rejected),
    count(signals),
  ];
  const [points, reports] = [count(trend.points.length), count(trend.reports)];
  return (
    <Stack spacing={1.5} sx={{ px: 1.5, pb: 1.5, overflowY: 'auto' }}>
      <Section
        title={t('Control chart', '控制图')}
        actions={trend.simulated && <Chip color="secondary" variant="outlined" label={t('Simulated', '模拟数据')} />}
        hint={
          trend.limits
            ? t(
                `The last ${points} of ${reports} reports; click one to open it. A signal is a result beyond the limits, or the eighth in a row on one side of the mean.`,
                `共 ${reports} 份报告，显示最近 ${points} 份，单击可打开。异常点指超出控制限，或连续第 8 点位于均值同侧。`,
              )
            : t('Control limits need five reports.', '满 5 份报告后才计算控制限。')
        }
      >
        <ControlChart {...trend} name={t(figure.name)} write={write} onOpen={setShown} />
      </Section>
      <Box sx={{ display: 'grid', gridTemplateColumns: '3fr 2fr', gap: 1.5, alignItems: 'start' }}>
        <Section title={t('By supplier', '按供应商')}>
          <FigureTable
            head={[t('Supplier', '供应商'), ...head, t('Own limits', '各自的控制限')]}
            rows={trend.suppliers.map(({ id, name, limits, ...summary }) => [
              id ? (
                <Link key={id} component="button" align="left" onClick={() => onSupplier(id)}>
                  {name}
                </Link>
              ) : (
                t('None given', '未填写')
              ),
              ...cells(summary),
              limits ? `${write(limits.lower)} – ${write(limits.upper)}` : '–',
            ])}
          />
        </Section>
        <Section title={t('By month', '按月')}>
          <FigureTable
            head={[t('Month', '月份'), ...head]}
            rows={trend.months.toReversed().map((one) => [one.month, ...cells(one)])}
          />
        </Section>
      </Box>
      {shown && <ReportDialog id={shown} onClose={() => setShown(undefined)} />}
    </Stack>
  );
}
