import { Box, Button, Stack } from '@mui/material';
import { Factory, Plus, RefreshCw, Undo2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { RunSummary } from '../../../main/models/runs.ts';
import { useConnected } from '../../api/events.ts';
import { useQueryOf } from '../../api/queries.ts';
import { EmptyState } from '../../components/EmptyState.tsx';
import { IconAction } from '../../components/IconAction.tsx';
import { useProject } from '../../components/project.ts';
import { Section } from '../../components/Section.tsx';
import { useText } from '../../i18n/language.ts';
import { DeliveryDialog } from '../DeliveryDialog.tsx';
import { EjectedClasses } from './EjectedClasses.tsx';
import { History } from './History.tsx';
import { SorterDetails } from './SorterDetails.tsx';
import { SorterDialog } from './SorterDialog.tsx';
import { SorterTable } from './SorterTable.tsx';
import { type ListedSorter, useSorters } from './useSorters.ts';

export function SortersPage({ run }: { run?: RunSummary }): ReactNode {
  const t = useText();
  const { id: projectId } = useProject();
  const { data: history = [] } = useQueryOf('line.history', { projectId });
  const { sorters, recheck } = useSorters(projectId, history);
  const busy = !useConnected() || history.some(({ underWay }) => underWay);
  const [rollingBack, rollBack] = useState<string[]>();
  const [selectedId, select] = useState<number>();
  const [editing, setEditing] = useState<ListedSorter | 'new'>();
  if (!sorters) return null;

  const selected = sorters.find(({ id }) => id === selectedId) ?? sorters.at(0);
  // Only those that run the model pushed last: the others have nothing to take back.
  const [last] = history.filter(({ kind, state }) => kind === 'push' && state === 'delivered');
  const onLast = sorters.filter(
    ({ standing: { note, version = 0 } = {} }) =>
      last && note?.bundle === last.bundle && !note?.restores && version > 1,
  );
  const add = (
    <Button variant={selected ? 'text' : 'contained'} startIcon={<Plus />} onClick={() => setEditing('new')}>
      {t('Add a sorter', '登记分选机')}
    </Button>
  );
  const actions = selected && (
    <>
      {onLast.length > 1 && (
        <Button
          color="warning"
          startIcon={<Undo2 />}
          disabled={busy}
          onClick={() => rollBack(onLast.map(({ name }) => name))}
        >
          {t(`Take the last push back from ${onLast.length} sorters`, `从 ${onLast.length} 台分选机撤回上次下发`)}
        </Button>
      )}
      {add}
      <IconAction icon={RefreshCw} label={t('Ask the sorters again', '重新查询分选机')} onClick={recheck} />
    </>
  );

  return (
    <Box
      sx={{
        display: 'grid',
        gridTemplateColumns: 'minmax(0, 1fr) clamp(340px, 28%, 560px)',
        gap: 1.5,
        p: 1.5,
        alignItems: 'start',
      }}
    >
      <Stack spacing={1.5}>
        <Section title={t('What runs where', '各分选机运行情况')} actions={actions}>
          {selected ? (
            <SorterTable
              sorters={sorters}
              selected={selected}
              busy={busy}
              onSelect={select}
              onEdit={setEditing}
              onRollBack={({ name }) => rollBack([name])}
            />
          ) : (
            <EmptyState
              icon={Factory}
              title={t('No sorter is registered', '尚未登记分选机')}
              hint={t(
                'Add one to push models to it, see what it runs and roll it back. Push also takes a plain folder.',
                '登记分选机后，即可向其下发模型、查看运行情况并回退。也可以直接下发到文件夹。',
              )}
            >
              {add}
            </EmptyState>
          )}
        </Section>
        {history.length > 0 && <History history={history} busy={busy} onRollBack={(target) => rollBack([target])} />}
      </Stack>
      <Stack spacing={1.5}>
        {run && <EjectedClasses run={run} />}
        {selected && <SorterDetails key={selected.id} sorter={selected} onTrusted={recheck} />}
      </Stack>
      {rollingBack && (
        <DeliveryDialog
          name="line.rollback"
          order={{ projectId, to: rollingBack }}
          title={t('Roll back', '回退')}
          action={t('Roll back', '回退')}
          onClose={() => rollBack(undefined)}
        />
      )}
      {editing && (
        <SorterDialog
          sorter={editing === 'new' ? undefined : editing}
          onClose={(savedId) => {
            setEditing(undefined);
            if (savedId === undefined) return;
            select(savedId);
            recheck();
          }}
        />
      )}
    </Box>
  );
}
