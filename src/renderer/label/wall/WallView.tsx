import { Button, Typography } from '@mui/material';
import { LayoutGrid } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { useQueryOf } from '../../api/queries.ts';
import { EmptyState } from '../../components/EmptyState.tsx';
import { KEEPS_FOCUS } from '../../components/keepsFocus.ts';
import { useProject } from '../../components/project.ts';
import { createStore, useStore } from '../../components/store.ts';
import { count } from '../../i18n/format.ts';
import { useText } from '../../i18n/language.ts';
import { AssistantPanel } from '../AssistantPanel.tsx';
import { ClassList } from '../classes/ClassList.tsx';
import { Frame } from '../frame/Frame.tsx';
import { type Arrangement, QUEUES, useArranged } from './arrangement.ts';
import { acceptOnWall, commandsOf, labelSelected, type Wall } from './commands.ts';
import { Filters } from './Filters.tsx';
import { Grid } from './Grid.tsx';
import { NOTHING, only } from './selection.ts';
import { TileFacts } from './TileFacts.tsx';

const NO_IDS = new Int32Array();

/** By project, so that a look at one piece in its picture does not lose the wall's filters. */
const lastArranged = new Map<number, Arrangement>();

export function WallView({ queue }: { queue?: string }): ReactNode {
  const t = useText();
  const project = useProject();
  const [{ arrangement, round }, setAsked] = useState(() => {
    const named = Object.entries<Arrangement>(QUEUES).find(([name]) => name === queue)?.[1];
    return { arrangement: named ?? lastArranged.get(project.id) ?? QUEUES.all, round: 0 };
  });
  const [selection] = useState(() => createStore(NOTHING));
  const [columns, setColumns] = useState(1);
  const { places, cursor } = useStore(selection);
  const ids = useArranged(project.id, arrangement, round);
  const { data: counts } = useQueryOf('wall.counts', { projectId: project.id });
  useEffect(() => selection.set(ids?.length ? only(0) : NOTHING), [selection, ids]);

  function arrange(next: Arrangement): void {
    lastArranged.set(project.id, next);
    selection.set(NOTHING);
    setAsked((last) => ({ arrangement: next, round: last.round + 1 }));
  }

  const wall: Wall = { project, ids: ids ?? NO_IDS, columns, selection, arrangement, arrange };
  const byClass = new Map(counts?.map((tally) => [tally.classId, tally.count]));
  const side = (
    <>
      <ClassList counts={byClass} onLabel={(classId) => labelSelected(wall, classId)} />
      <AssistantPanel scope={{ projectId: project.id, filter: arrangement.filter }} onAccept={() => acceptOnWall(wall)}>
        <Button onClick={() => arrange(QUEUES.doubtful)} {...KEEPS_FOCUS}>
          {t('Doubtful ones first (N)', '先看不确定的（N）')}
        </Button>
      </AssistantPanel>
      {wall.ids[cursor] > 0 && <TileFacts id={wall.ids[cursor]} />}
    </>
  );
  return (
    <Frame view="wall" groups={commandsOf(wall)} side={side}>
      <Filters wall={wall}>
        <Typography noWrap sx={{ flex: 'none' }}>
          {ids &&
            t(
              `${count(places.size)} of ${count(ids.length)} selected`,
              `已选 ${count(places.size)} / ${count(ids.length)}`,
            )}
        </Typography>
      </Filters>
      {ids?.length === 0 ? (
        <EmptyState
          icon={LayoutGrid}
          title={t('No pieces here', '这里没有物料')}
          hint={t(
            'Loosen the filters, or import more pictures in the Library.',
            '请放宽筛选条件，或在图库中导入更多图片。',
          )}
        >
          <Button onClick={() => arrange(QUEUES.all)}>{t('Show everything', '显示全部')}</Button>
        </EmptyState>
      ) : (
        <Grid wall={wall} onColumns={setColumns} />
      )}
    </Frame>
  );
}
