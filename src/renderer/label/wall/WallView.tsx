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
import { UNARRANGED, useArranged } from './arranged.ts';
import { type Arrangement, QUEUES } from './arrangement.ts';
import { acceptOnWall, commandsOf, labelSelected, type Wall } from './commands.ts';
import { Filters } from './Filters.tsx';
import { Grid } from './Grid.tsx';
import { NOTHING, only } from './selection.ts';
import { TileFacts } from './TileFacts.tsx';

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
  const arranged = useArranged(project.id, arrangement, round);
  const { ids, total } = useStore(arranged.known);
  const isArranged = arranged !== UNARRANGED;
  const { data: counts } = useQueryOf('wall.counts', { projectId: project.id });
  useEffect(() => selection.set(arranged.known.get().total > 0 ? only(0) : NOTHING), [selection, arranged]);

  function arrange(next: Arrangement): void {
    lastArranged.set(project.id, next);
    selection.set(NOTHING);
    setAsked((last) => ({ arrangement: next, round: last.round + 1 }));
  }

  const wall: Wall = { project, ids, total, reach: arranged.reach, columns, selection, arrangement, arrange };
  const byClass = new Map(counts?.map((tally) => [tally.classId, tally.count]));
  const side = (
    <>
      <ClassList counts={byClass} onLabel={(classId) => labelSelected(wall, classId)} />
      <AssistantPanel scope={{ projectId: project.id, filter: arrangement.filter }} onAccept={() => acceptOnWall(wall)}>
        <Button onClick={() => arrange(QUEUES.doubtful)} {...KEEPS_FOCUS}>
          {t('Doubtful ones first (N)', '先看不确定的（N）')}
        </Button>
      </AssistantPanel>
      {ids[cursor] > 0 && <TileFacts id={ids[cursor]} />}
    </>
  );
  return (
    <Frame view="wall" groups={commandsOf(wall)} side={side}>
      <Filters wall={wall}>
        <Typography noWrap sx={{ flex: 'none' }}>
          {isArranged &&
            t(`${count(places.size)} of ${count(total)} selected`, `已选 ${count(places.size)} / ${count(total)}`)}
        </Typography>
      </Filters>
      {isArranged && total === 0 ? (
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
