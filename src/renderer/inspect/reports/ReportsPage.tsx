import { Box, Button, Link, Stack, TextField } from '@mui/material';
import { FileCheck } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Link as RouteLink } from 'wouter';
import { type LotVerdict, VERDICT_NAMES, VERDICTS } from '../../../shared/inspection/result.ts';
import { useQueryOf } from '../../api/queries.ts';
import { Choice } from '../../components/Choice.tsx';
import { EmptyState } from '../../components/EmptyState.tsx';
import { FigureTable } from '../../components/FigureTable.tsx';
import { useText } from '../../i18n/language.ts';
import { VerdictChip } from '../VerdictChip.tsx';
import { ResultLine } from './LotResults.tsx';
import { ReportDialog } from './ReportDialog.tsx';

const PAGE = 100;

/** Those of every project, since the lab numbers them together. */
export function ReportsPage(): ReactNode {
  const t = useText();
  const [search, setSearch] = useState('');
  const [verdict, setVerdict] = useState<LotVerdict | null>(null);
  const [limit, setLimit] = useState(PAGE);
  const [shown, setShown] = useState<number>();
  const reports = useQueryOf('reports.list', { search, verdict, limit }, { keepPrevious: true }).data;

  return (
    <>
      <Stack direction="row" spacing={1} sx={{ p: 1.5 }}>
        <TextField
          type="search"
          label={t('Number, lot or supplier', '编号、批号或供应商')}
          value={search}
          slotProps={{ htmlInput: { maxLength: 200 } }}
          onChange={(event) => setSearch(event.target.value)}
          sx={{ flex: 1 }}
        />
        <Choice
          label={t('Verdict', '判定')}
          value={verdict}
          options={[[null, t('All', '全部')], ...VERDICTS.map((one) => [one, t(VERDICT_NAMES[one])] as const)]}
          onChange={setVerdict}
          sx={{ width: 180 }}
        />
      </Stack>
      {reports?.length === 0 && (
        <EmptyState
          icon={FileCheck}
          title={search || verdict ? t('No report matches', '没有符合条件的报告') : t('No reports yet', '还没有报告')}
          hint={t(
            'Inspect a lot and press "Issue report". A lot that was only tasted gets one on its page in the Library.',
            '检验批次后单击“签发报告”。只经审评的批次，可在图库的批次页面签发。',
          )}
        >
          {search || verdict ? (
            <Button
              onClick={() => {
                setSearch('');
                setVerdict(null);
              }}
            >
              {t('Show all', '显示全部')}
            </Button>
          ) : (
            <Button variant="contained" href="#/inspect">
              {t('Inspect a lot', '检验批次')}
            </Button>
          )}
        </EmptyState>
      )}
      {reports && reports.length > 0 && (
        <Box sx={{ px: 1.5, overflowY: 'auto' }}>
          <FigureTable
            label={t('Reports', '检验报告')}
            head={[
              t('Number', '编号'),
              t('Issued', '签发日期'),
              t('Lot', '批号'),
              t('Supplier', '供应商'),
              t('Verdict', '判定'),
              t('Result', '结果'),
            ]}
            words={[1, 2, 3, 4, 5]}
            rows={reports.map((report) => [
              <Link key="number" component="button" onClick={() => setShown(report.id)}>
                {report.number}
                {report.revision > 1 && t(`, revision ${report.revision}`, `（第 ${report.revision} 版）`)}
              </Link>,
              <Box key="day" sx={{ whiteSpace: 'nowrap' }}>
                {report.day}
              </Box>,
              <Link
                key="lot"
                component={RouteLink}
                href={`/library/lots/${report.lotId}`}
                sx={{ display: 'block', minWidth: 100 }}
              >
                {report.lot}
              </Link>,
              report.supplier,
              <VerdictChip key="verdict" verdict={report.verdict} />,
              <ResultLine key="result" {...report} />,
            ])}
          />
          {reports.length >= limit && (
            <Button fullWidth onClick={() => setLimit(limit + PAGE)}>
              {t('Show more', '显示更多')}
            </Button>
          )}
        </Box>
      )}
      {shown && <ReportDialog id={shown} onClose={() => setShown(undefined)} />}
    </>
  );
}
