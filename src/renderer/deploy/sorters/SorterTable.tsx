import {
  Button,
  Chip,
  type ChipProps,
  Link,
  Table,
  TableBody,
  TableCell,
  TableHead,
  TableRow,
  Typography,
} from '@mui/material';
import { Pencil, Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import type { SorterState } from '../../../main/line/sorterState.ts';
import { type Behaviour, describeBehaviour } from '../../../shared/line/behaviour.ts';
import { STANDING_NAMES } from '../../../shared/line/terms.ts';
import { runName } from '../../../shared/modelRoles.ts';
import { useConnected } from '../../api/events.ts';
import { IconAction } from '../../components/IconAction.tsx';
import { count } from '../../i18n/format.ts';
import { useText } from '../../i18n/language.ts';
import type { WatchedSorter } from './useSorters.ts';

const COLOURS: Record<SorterState['state'], ChipProps['color']> = {
  running: 'success',
  holding: 'success',
  empty: 'default',
  faulty: 'error',
  unreachable: 'error',
};

function StateChip({ standing }: { standing?: SorterState }): ReactNode {
  const t = useText();
  if (!useConnected()) return <Chip variant="outlined" label={t('Unknown', '未知')} />;
  if (!standing) return <Chip variant="outlined" label={t('Asking…', '查询中…')} />;
  const { state, error, unconfirmed } = standing;
  if (unconfirmed && !unconfirmed.changed)
    return <Chip variant="outlined" color="warning" label={t('To be confirmed', '待确认')} />;
  if (state === 'running' && error)
    return <Chip variant="outlined" color="warning" label={t('Sorting, with a warning', '分选中，有警告')} />;
  return <Chip variant="outlined" color={COLOURS[state]} label={t(STANDING_NAMES[state])} />;
}

/** In short: the classes, and the limits that are set. */
function Ejects({ behaviour }: { behaviour: Behaviour }): ReactNode {
  const t = useText();
  const { classes, threshold } = describeBehaviour(behaviour);
  return [
    t(classes),
    behaviour.threshold !== null && `≥\u00a0${t(threshold)}`,
    behaviour.novelty !== null && t('foreign matter', '未知异物'),
  ]
    .filter(Boolean)
    .join(' · ');
}

interface Props {
  sorters: WatchedSorter[];
  selected: WatchedSorter;
  busy: boolean;
  onSelect(id: number): void;
  onEdit(sorter: WatchedSorter): void;
  onRollBack(sorter: WatchedSorter): void;
}

export function SorterTable({ sorters, selected, busy, onSelect, onEdit, onRollBack }: Props): ReactNode {
  const t = useText();
  return (
    <Table>
      <TableHead sx={{ whiteSpace: 'nowrap' }}>
        <TableRow>
          <TableCell>{t('Sorter', '分选机')}</TableCell>
          <TableCell>{t('State', '状态')}</TableCell>
          <TableCell>{t('Model, and what it ejects', '模型与剔除条件')}</TableCell>
          <TableCell align="right">{t('Pieces/s', '个/秒')}</TableCell>
          <TableCell align="right">{t('Actions', '操作')}</TableCell>
        </TableRow>
      </TableHead>
      <TableBody>
        {sorters.map((sorter) => {
          const { version = 0, note, behaviour, foreign, runtime } = sorter.standing ?? {};
          return (
            <TableRow key={sorter.id} hover selected={sorter === selected} onClick={() => onSelect(sorter.id)}>
              <TableCell>
                <Link
                  component="button"
                  color="inherit"
                  underline="hover"
                  aria-pressed={sorter === selected}
                  sx={{ fontWeight: 600, textAlign: 'left', minWidth: '4em' }}
                >
                  {sorter.name}
                </Link>
              </TableCell>
              <TableCell>
                <StateChip standing={sorter.standing} />
              </TableCell>
              <TableCell>
                {[
                  foreign && (behaviour ?? note)?.project,
                  behaviour && t(runName(behaviour.run, behaviour.role)),
                  version > 0 && t(`delivery ${version}`, `第 ${version} 次下发`),
                ]
                  .filter(Boolean)
                  .join(' · ')}
                <Typography color="textSecondary">{behaviour && <Ejects behaviour={behaviour} />}</Typography>
              </TableCell>
              <TableCell align="right">{runtime && count(Math.round(runtime.piecesPerSecond))}</TableCell>
              <TableCell align="right" sx={{ whiteSpace: 'nowrap' }}>
                <Button
                  startIcon={<Undo2 />}
                  aria-label={t(`Roll back ${sorter.name}`, `回退 ${sorter.name}`)}
                  disabled={busy || foreign || (note?.restores ?? version) < 2}
                  onClick={() => onRollBack(sorter)}
                >
                  {t('Roll back', '回退')}
                </Button>
                <IconAction
                  icon={Pencil}
                  label={t(`Edit ${sorter.name}`, `编辑 ${sorter.name}`)}
                  onClick={() => onEdit(sorter)}
                />
              </TableCell>
            </TableRow>
          );
        })}
      </TableBody>
    </Table>
  );
}
