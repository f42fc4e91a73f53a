import { Button, Typography } from '@mui/material';
import { useStore } from '@nanostores/react';
import { LayoutGrid } from 'lucide-react';
import { atom } from 'nanostores';
import { type ReactNode, useEffect, useMemo, useState } from 'react';
import { useQueryOf } from '../../api/queries.ts';
import { EmptyState } from '../../components/EmptyState.tsx';
import { useProject } from '../../components/project.ts';
import { count } from '../../i18n/format.ts';
import { useText } from '../../i18n/language.ts';
import { AssistantPanel } from '../AssistantPanel.tsx';
import { ClassList } from '../classes/ClassList.tsx';
import type { Labeller } from '../classes/commands.ts';
import { fieldsOf, useField } from '../field.ts';
import { Frame } from '../frame/Frame.tsx';
import { actsInOrder } from '../inputQueue.ts';
import { type Arrangement, carriedTo, QUEUES, UNARRANGED, useArranged } from './arranged.ts';
import { acceptOnWall, commandsOf, labelSelected, selectTouched, type WallState } from './commands.ts';
import { Filters } from './Filters.tsx';
import { Grid } from './Grid.tsx';
import type { Known } from './pages.ts';
import { NOTHING, only, type WallSelection } from './selection.ts';
import { TileFacts } from './TileFacts.tsx';

interface Visit {
  arrangement: Arrangement;
  /** The cursor's place, and the piece that lay there. */
  place?: number;
  id?: number;
}

/** By project, so that a look at one piece in its picture loses neither the wall's filters nor the place in it. */
const lastVisits = new Map<number, Visit>();

function visitTo(projectId: number, queue: string | undefined): Visit {
  const last = lastVisits.get(projectId) ?? { arrangement: QUEUES.all };
  const named = Object.entries<Arrangement>(QUEUES).find(([name]) => name === queue)?.[1];
  return named && named !== last.arrangement ? { arrangement: named } : last;
}

/** The piece that was left, or if it has gone from the queue, the one that took its place. */
function firstSelection({ ids, total }: Known, { id = 0, place = 0 }: Visit): WallSelection {
  if (total === 0) return NOTHING;
  return only(ids.includes(id) ? ids.indexOf(id) : Math.min(place, total - 1));
}

export function WallView({ queue }: { queue?: string }): ReactNode {
  const t = useText();
  const project = useProject();
  const [asked, setAsked] = useState(() => ({ ...visitTo(project.id, queue), round: 0 }));
  const field = useField();
  const place = { projectId: project.id, fieldId: field.id };
  const arrangement = carriedTo(field, fieldsOf(project), asked.arrangement);
  const [columns, setColumns] = useState(1);
  const arranged = useArranged(place, arrangement, asked.round);
  // Places mean something in one arrangement only, so each has a selection of its own.
  const selection = useMemo(() => atom(firstSelection(arranged.known.get(), asked)), [arranged]);
  const { places, cursor } = useStore(selection);
  const { ids, total } = useStore(arranged.known);
  const isArranged = arranged !== UNARRANGED;
  const { data: counts } = useQueryOf('wall.counts', place);
  useEffect(() => {
    const at = cursor < 0 ? asked : { place: cursor, id: ids[cursor] };
    lastVisits.set(project.id, { ...at, arrangement });
  }, [project.id, asked, arrangement, ids, cursor]);

  function arrange(next: Arrangement): void {
    selection.set(NOTHING);
    setAsked((last) => ({ arrangement: next, round: last.round + 1 }));
  }

  const wall: WallState = { place, ids, total, reach: arranged.reach, columns, selection, arrangement, arrange };
  const label: Labeller = (value) => labelSelected(wall, value);
  const byClass = new Map(counts?.map((tally) => [tally.classId, tally.count]));
  const side = (
    <>
      <ClassList counts={byClass} onLabel={label} />
      <AssistantPanel scope={{ ...place, filter: arrangement.filter }} onAccept={() => acceptOnWall(wall)}>
        <Button {...actsInOrder(() => arrange(QUEUES.doubtful))}>
          {t('Doubtful ones first (N)', '先看不确定的（N）')}
        </Button>
      </AssistantPanel>
      {ids[cursor] > 0 && <TileFacts fieldId={field.id} id={ids[cursor]} />}
    </>
  );
  return (
    <Frame
      view="wall"
      groups={commandsOf(wall)}
      side={side}
      onLabel={label}
      onStep={(touched, back) => selectTouched(wall, touched, back)}
    >
      <Filters wall={wall}>
        <Typography noWrap sx={{ flex: 'none' }}>
          {isArranged &&
            t(`${count(places.size)} of ${count(total)} selected`, `已选 ${count(places.size)} / ${count(total)}`)}
        </Typography>
      </Filters>
      {isArranged && total === 0 && counts?.every((tally) => tally.count === 0) ? (
        <EmptyState
          icon={LayoutGrid}
          title={t('No pieces yet', '还没有物料')}
          hint={t(
            'The wall shows the pieces of all pictures side by side, to label many at once.',
            '图墙把所有图片中的物料排在一起，便于成批标注。',
          )}
        >
          <Button variant="contained" href="#/library">
            {t('Import pictures', '导入图片')}
          </Button>
        </EmptyState>
      ) : isArranged && total === 0 ? (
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
