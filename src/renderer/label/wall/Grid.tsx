import { Box } from '@mui/material';
import { useStore } from '@nanostores/react';
import { useVirtualizer } from '@tanstack/react-virtual';
import { type MouseEvent, type ReactNode, useEffect, useRef } from 'react';
import { useQueryOf } from '../../api/queries.ts';
import { notifyFailure } from '../../components/notices.ts';
import { useText } from '../../i18n/language.ts';
import { inOrder } from '../inputQueue.ts';
import { UNARRANGED } from './arranged.ts';
import type { WallState } from './commands.ts';
import { extendedTo, only, toggled } from './selection.ts';
import { TILE, TILE_STYLES, WallTile } from './WallTile.tsx';

/** Rows are asked for in pages of this many, so that scrolling by one asks for nothing. */
const PAGE_ROWS = 8;

export function Grid({ wall, onColumns }: { wall: WallState; onColumns(columns: number): void }): ReactNode {
  const t = useText();
  const { place: labelled, ids, total, reach, columns, selection, arrangement } = wall;
  const { cursor, places } = useStore(selection);
  const scroller = useRef<HTMLDivElement>(null);
  const rows = useVirtualizer({
    count: Math.ceil(total / columns),
    getScrollElement: () => scroller.current,
    estimateSize: () => TILE.height,
    overscan: 2,
  });

  useEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) =>
      onColumns(Math.max(1, Math.floor(contentRect.width / TILE.width))),
    );
    observer.observe(scroller.current as Element);
    return () => observer.disconnect();
  }, [onColumns]);
  useEffect(() => {
    // Digits meant for an open list, such as a lot's code, would label pieces.
    const isChoosing = document.activeElement?.ariaExpanded === 'true';
    if (reach !== UNARRANGED.reach && !isChoosing) scroller.current?.focus();
  }, [reach]);
  useEffect(() => {
    if (cursor >= 0) rows.scrollToIndex(Math.floor(cursor / columns));
  }, [rows, cursor, columns]);

  const shown = rows.getVirtualItems();
  const [first, last] = [shown.at(0), shown.at(-1)].map((row) => Math.floor((row?.index ?? 0) / PAGE_ROWS));
  const ahead = (last + 2) * PAGE_ROWS * columns;
  useEffect(() => void reach(ahead).catch(notifyFailure), [reach, ahead]);
  const wanted = [...ids.subarray(first * PAGE_ROWS * columns, (last + 1) * PAGE_ROWS * columns)];
  const { data, isPlaceholderData } = useQueryOf('wall.tiles', { ...labelled, ids: wanted }, { keepPrevious: true });
  const tiles = new Map(data?.map((tile) => [tile.id, tile]));

  function choose(place: number, { shiftKey, ctrlKey, metaKey }: MouseEvent): void {
    if (shiftKey) selection.set(extendedTo(selection.get(), place));
    else selection.set(ctrlKey || metaKey ? toggled(selection.get(), place) : only(place));
  }

  const cursorShown = shown.some(({ index }) => index === Math.floor(cursor / columns));
  return (
    <Box
      ref={scroller}
      role="listbox"
      aria-multiselectable
      aria-label={t('Pieces', '物料')}
      aria-activedescendant={cursorShown ? `tile-${cursor}` : undefined}
      tabIndex={0}
      sx={[{ flex: 1, px: 1, overflowY: 'scroll', outline: 'none', userSelect: 'none' }, TILE_STYLES]}
    >
      <div style={{ position: 'relative', height: rows.getTotalSize() }}>
        {shown.flatMap(({ index, start }) =>
          Array.from(ids.subarray(index * columns, (index + 1) * columns), (id, column) => {
            const place = index * columns + column;
            return (
              <WallTile
                key={id}
                tile={tiles.get(id) ?? (data && !isPlaceholderData ? 'gone' : 'loading')}
                sortedBy={arrangement.order.by}
                id={`tile-${place}`}
                aria-selected={places.has(place)}
                aria-current={place === cursor}
                style={{ top: start, left: column * TILE.width }}
                onClick={(event) => inOrder(() => choose(place, event))}
              />
            );
          }),
        )}
      </div>
    </Box>
  );
}
