import { Check, Image, RefreshCw, ScanSearch } from 'lucide-react';
import type { WritableAtom } from 'nanostores';
import { navigate } from 'wouter/use-hash-location';
import type { ProjectField } from '../../../main/labeling/assist/assistant.ts';
import type { Tile } from '../../../main/labeling/wall/operations.ts';
import { LabError } from '../../../shared/errors.ts';
import type { FieldValue } from '../../../shared/fields.ts';
import { MOST_IN_EDIT, piecesGoneError } from '../../../shared/labeling.ts';
import { text } from '../../../shared/text.ts';
import { call } from '../../api/client.ts';
import { queryClient } from '../../api/queries.ts';
import { count } from '../../i18n/format.ts';
import { acceptConfident } from '../AssistantPanel.tsx';
import { AGREE, agreeWith } from '../agree.ts';
import { ARROWS, type Command, type CommandGroup } from '../frame/command.ts';
import { save, type Touched } from '../saves.ts';
import { type Arrangement, QUEUES } from './arranged.ts';
import type { Arranged, Known } from './pages.ts';
import { advanced, extendedTo, NOTHING, only, toggled, type WallSelection } from './selection.ts';

export interface WallState extends Known, Pick<Arranged, 'reach'> {
  /** The project, and the field that is being labelled. */
  place: ProjectField;
  columns: number;
  selection: WritableAtom<WallSelection>;
  arrangement: Arrangement;
  arrange(arrangement: Arrangement): void;
}

/** End and Select all can choose places whose ids are still on their way. */
async function idsAt({ reach }: WallState, places: number[]): Promise<number[]> {
  const ids = await reach(1 + places.reduce((last, place) => Math.max(last, place), 0));
  return places.flatMap((place) => ids[place] ?? []);
}

/** Changes the selected pieces, and moves the selection on from them unless that is refused. */
async function changeSelected(wall: WallState, change: (ids: number[]) => Promise<unknown>): Promise<void> {
  const chosen = wall.selection.get();
  if (chosen.places.size === 0) return;
  if (chosen.places.size > MOST_IN_EDIT) {
    const most = count(MOST_IN_EDIT);
    throw new LabError(
      `One step labels at most ${most} pieces. Select fewer.`,
      `一次最多标注 ${most} 个。请减少所选数量。`,
    );
  }
  await change(await idsAt(wall, [...chosen.places]));
  wall.selection.set(advanced(chosen, wall.total));
}

export function labelSelected(wall: WallState, value: FieldValue | null): Promise<void> {
  return changeSelected(wall, (ids) => save('objects.label', { ...wall.place, ids, classId: null, ...value }));
}

/** Puts the selection where it stood before an edit that is undone, or after one that is redone. */
export async function selectTouched(wall: WallState, { ids = [] }: Touched, back: boolean): Promise<void> {
  const touched = new Set(ids);
  const known = await wall.reach(0);
  const places = [...known.keys().filter((place) => touched.has(known[place]))];
  const chosen = { cursor: places[0], anchor: places[0], places: new Set(places) };
  if (places.length > 0) wall.selection.set(back ? chosen : advanced(chosen, wall.total));
  await queryClient.invalidateQueries({ queryKey: ['wall.tiles'] });
}

/** As they are on screen where they are shown, so that what is accepted is what was seen. */
async function tilesOf(wall: WallState, ids: number[]): Promise<Tile[]> {
  const onScreen = queryClient.getQueriesData<Tile[]>({ queryKey: ['wall.tiles', wall.place], type: 'active' });
  const shown = new Map(onScreen.flatMap(([, tiles = []]) => tiles.map((tile) => [tile.id, tile] as const)));
  const unseen = ids.filter((id) => !shown.has(id));
  const rest = unseen.length > 0 ? await call('wall.tiles', { ...wall.place, ids: unseen }) : [];
  if (rest.length < unseen.length) throw piecesGoneError();
  return [...ids.flatMap((id) => shown.get(id) ?? []), ...rest];
}

export function openTile({ captureId, id }: Tile): void {
  navigate(`/label/${captureId}/${id}`);
}

export async function acceptOnWall({ place, arrangement, arrange }: WallState): Promise<void> {
  await acceptConfident({ ...place, filter: arrangement.filter });
  arrange(arrangement);
}

function movingCommands({ total, columns, selection }: WallState): Command[] {
  const within = (place: number): number => Math.max(0, Math.min(total - 1, place));
  const applies = (): boolean => total > 0;
  const byArrows = (
    prefix: string,
    move: (place: number) => WallSelection,
  ): Pick<Command, 'keys' | 'run' | 'repeats' | 'applies'> => ({
    keys: Object.keys(ARROWS).map((arrow) => prefix + arrow),
    repeats: true,
    applies,
    run(key) {
      const [{ x, y }, { cursor }] = [ARROWS[key.slice(prefix.length)], selection.get()];
      selection.set(move(cursor < 0 ? 0 : within(cursor + x + y * columns)));
    },
  });
  return [
    { label: text('Move', '移动'), ...byArrows('', only) },
    {
      label: text('Extend the range, or Shift+click', '扩展选区（或 Shift+单击）'),
      ...byArrows('Shift+', (place) => extendedTo(selection.get(), place)),
    },
    {
      label: text('Move without selecting', '移动但不改变选区'),
      ...byArrows('Ctrl+', (cursor) => ({ ...selection.get(), cursor })),
    },
    {
      label: text('Add or leave out, or Ctrl+click', '加选或减选（或 Ctrl+单击）'),
      keys: ['Space'],
      applies,
      run: () => selection.set(toggled(selection.get(), within(selection.get().cursor))),
    },
    {
      label: text('First and last', '第一个、最后一个'),
      keys: ['Home', 'End'],
      applies,
      run: (key) => selection.set(only(key === 'Home' ? 0 : total - 1)),
    },
    {
      label: text('Select all', '全选'),
      keys: ['Ctrl+A'],
      applies,
      run: () => selection.set(extendedTo(only(total - 1), 0)),
    },
    { label: text('Select nothing', '取消选择'), keys: ['Escape'], run: () => selection.set(NOTHING) },
  ];
}

function workingCommands(wall: WallState): Command[] {
  const { place, ids, selection, arrangement, arrange } = wall;
  const chosen = (): number => ids[selection.get().cursor];
  const applies = (): boolean => selection.get().places.size > 0;
  const agree = async (taken: number[]): Promise<void> => agreeWith(place, await tilesOf(wall, taken));
  return [
    {
      label: AGREE,
      caption: text('Accept', '采纳建议'),
      keys: ['Enter'],
      icon: Check,
      applies,
      run: () => changeSelected(wall, agree),
    },
    {
      label: text('Accept all confident suggestions', '采纳全部高置信度建议'),
      keys: ['Shift+Enter'],
      run: () => acceptOnWall(wall),
    },
    {
      label: text('Sort by likeness to this piece', '按与此物料的相似度排序'),
      caption: text('Sort by likeness', '相似度排序'),
      keys: ['L'],
      icon: ScanSearch,
      applies,
      run: () => arrange({ ...arrangement, order: { by: 'likeness', like: chosen(), descending: false } }),
    },
    {
      label: text('Show in its picture', '在原图中查看'),
      caption: text('Show in its picture', '在原图中查看'),
      keys: ['O'],
      icon: Image,
      applies,
      run: async () => (await tilesOf(wall, await idsAt(wall, [selection.get().cursor]))).forEach(openTile),
    },
    {
      label: text('Filter and sort again', '重新筛选排序'),
      caption: text('Sort again', '重新筛选'),
      keys: ['R'],
      icon: RefreshCw,
      run: () => arrange(arrangement),
    },
    { label: text('Doubtful ones first', '先看不确定的'), keys: ['N'], run: () => arrange(QUEUES.doubtful) },
  ];
}

export function commandsOf(wall: WallState): CommandGroup[] {
  return [
    { title: text('Selecting', '选择'), commands: movingCommands(wall) },
    { title: text('Labelling', '标注'), commands: workingCommands(wall) },
  ];
}
