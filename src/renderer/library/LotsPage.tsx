import {
  Button,
  Link,
  Stack,
  Table,
  TableBody,
  TableCell,
  TableContainer,
  TableHead,
  TableRow,
  TextField,
} from '@mui/material';
import { FileSpreadsheet, Package, Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Link as RouteLink, useLocation } from 'wouter';
import type { Lot } from '../../main/workspace/lots.ts';
import { LOT_FIELDS } from '../../shared/lots.ts';
import { SCORE_ATTRIBUTE } from '../../shared/panel/lotAttributes.ts';
import { useQueryOf } from '../api/queries.ts';
import { DropZone } from '../components/DropZone.tsx';
import { EmptyState } from '../components/EmptyState.tsx';
import { count } from '../i18n/format.ts';
import { useText } from '../i18n/language.ts';
import { ResultLine } from '../inspect/reports/LotResults.tsx';
import { VerdictChip } from '../inspect/VerdictChip.tsx';
import { LabelsButton } from './LabelsButton.tsx';
import { LotDialog } from './LotDialog.tsx';
import { LotImportDialog } from './LotImportDialog.tsx';
import { LotPage } from './LotPage.tsx';

const PAGE = 100;

export function LotsPage({ lotId }: { lotId?: number }): ReactNode {
  const t = useText();
  const [search, setSearch] = useState('');
  const [limit, setLimit] = useState(PAGE);
  const [dialog, setDialog] = useState<'new' | { table: string }>();
  const { lots = [], total } = useQueryOf('lots.search', { search, limit }, { keepPrevious: true }).data ?? {};
  const close = (): void => setDialog(undefined);

  return (
    <DropZone hint={t('Drop a table of lots', '松开即可导入批次表')} onPaths={([table]) => setDialog({ table })}>
      <Stack direction="row" sx={{ flex: 1, minHeight: 0 }}>
        <Stack sx={{ flex: 1, minWidth: 0 }}>
          <Stack direction="row" spacing={1} sx={{ p: 1.5, alignItems: 'center' }}>
            <TextField
              type="search"
              label={t('Search lots', '搜索批次')}
              value={search}
              slotProps={{ htmlInput: { maxLength: 200 } }}
              onChange={(event) => setSearch(event.target.value)}
              sx={{ flex: 1 }}
            />
            <LabelsButton ids={lots.map(({ id }) => id)} />
            <Button startIcon={<FileSpreadsheet />} onClick={() => setDialog({ table: '' })}>
              {t('Import lots', '导入批次')}
            </Button>
            <Button variant="contained" startIcon={<Plus />} onClick={() => setDialog('new')}>
              {t('New lot', '新建批次')}
            </Button>
          </Stack>
          {lots.length > 0 && <LotTable lots={lots} chosen={lotId} />}
          {total === 0 && (
            <EmptyState
              icon={Package}
              title={search ? t('No lot matches', '没有符合条件的批次') : t('No lots yet', '还没有批次')}
              hint={t(
                'A lot is a physical batch, with its captures and panel scores. Add one, or import a CSV or xlsx list.',
                '批次是一批实物样品，图片和审评分数都归在其下。请新建批次，或导入 CSV、xlsx 清单。',
              )}
            >
              {search ? (
                <Button onClick={() => setSearch('')}>{t('Show all', '显示全部')}</Button>
              ) : (
                <Button variant="contained" onClick={() => setDialog('new')}>
                  {t('Add the first lot', '添加第一个批次')}
                </Button>
              )}
            </EmptyState>
          )}
          {total !== undefined && total > lots.length && (
            <Button onClick={() => setLimit(limit + PAGE)}>
              {t(`Show more of ${count(total)}`, `显示更多（共 ${count(total)} 个）`)}
            </Button>
          )}
        </Stack>
        {lotId && <LotPage key={lotId} id={lotId} />}
      </Stack>
      {dialog === 'new' && <LotDialog onClose={close} />}
      {typeof dialog === 'object' && <LotImportDialog dropped={dialog.table} onClose={close} />}
    </DropZone>
  );
}

function LotTable({ lots, chosen }: { lots: Lot[]; chosen?: number }): ReactNode {
  const t = useText();
  const [, navigate] = useLocation();
  const results = useQueryOf('lots.results', { lotIds: lots.map(({ id }) => id) }, { keepPrevious: true }).data ?? [];
  const resultsOf = Map.groupBy(results, ({ lotId }) => lotId);
  const panelScore = ({ attributes: { [SCORE_ATTRIBUTE]: score } }: Lot): string | undefined =>
    score && t(`Panel ${score}`, `审评 ${score}`);
  // An open lot's page takes much of the width, and shows the rest.
  const fields = chosen ? LOT_FIELDS.slice(0, 2) : LOT_FIELDS;
  return (
    <TableContainer>
      <Table stickyHeader aria-label={t('Lots', '批次')} sx={{ '& td:first-of-type, & th:first-of-type': { pl: 1.5 } }}>
        <TableHead>
          <TableRow>
            {fields.map(([field, name]) => (
              <TableCell key={field}>{t(name)}</TableCell>
            ))}
            <TableCell sx={{ width: chosen ? '55%' : '40%' }}>{t('Result', '检验结果')}</TableCell>
          </TableRow>
        </TableHead>
        <TableBody>
          {lots.map((lot) => (
            <TableRow
              key={lot.id}
              hover
              selected={lot.id === chosen}
              sx={{ cursor: 'pointer' }}
              onClick={() => navigate(`/library/lots/${lot.id}`)}
            >
              <TableCell sx={{ minWidth: 120 }}>
                <Link component={RouteLink} href={`/library/lots/${lot.id}`} underline="hover">
                  {lot.code}
                </Link>
              </TableCell>
              {fields.slice(1).map(([field]) => (
                <TableCell key={field}>{lot[field]}</TableCell>
              ))}
              <TableCell>
                {resultsOf.get(lot.id)?.map((result) => (
                  <Stack key={result.projectId} direction="row" spacing={1} sx={{ alignItems: 'center' }}>
                    {result.verdict && <VerdictChip verdict={result.verdict} />}
                    <span>
                      <ResultLine {...result} /> · {result.number ?? t('no report yet', '未签发')}
                    </span>
                  </Stack>
                )) ?? panelScore(lot)}
              </TableCell>
            </TableRow>
          ))}
        </TableBody>
      </Table>
    </TableContainer>
  );
}
