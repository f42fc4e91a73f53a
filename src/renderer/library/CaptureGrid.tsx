import { Box } from '@mui/material';
import { useVirtualizer } from '@tanstack/react-virtual';
import { type KeyboardEvent, type ReactNode, useEffect, useRef, useState } from 'react';
import { useText } from '../i18n/language.ts';
import { CaptureTile, TILE_STYLES } from './CaptureTile.tsx';
import type { PagedCaptures } from './useMatches.ts';
import type { CaptureSelection } from './useSelection.ts';

interface Props {
  matches: PagedCaptures;
  selection: CaptureSelection;
  onOpen(id: number): void;
  onDelete(): void;
}

const LEAST_TILE_WIDTH = 150;
const ROW_HEIGHT = 164;
/** Tiles ask for their captions in aligned pages of this many, so that neighbours share one request. */
const PAGE = 60;

/** Only the rows in view exist. */
export function CaptureGrid({ matches: { ids, total, reach }, selection, onOpen, onDelete }: Props): ReactNode {
  const t = useText();
  const scroller = useRef<HTMLDivElement>(null);
  const [columns, setColumns] = useState(6);
  const rows = useVirtualizer({
    count: Math.ceil((total ?? ids.length) / columns),
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 1,
  });

  const wanted = ((rows.range?.endIndex ?? 0) + 1) * columns + PAGE;
  const isShort = wanted > ids.length && ids.length !== total;
  useEffect(() => void (isShort && reach(wanted)), [isShort, wanted, reach]);

  const [cursorRow, setCursorRow] = useState<{ row: number }>();
  // After drawing, since the row may have only just come.
  useEffect(() => cursorRow && rows.scrollToIndex(cursorRow.row), [cursorRow, rows]);

  useEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) =>
      setColumns(Math.max(1, Math.floor(contentRect.width / LEAST_TILE_WIDTH))),
    );
    if (scroller.current) observer.observe(scroller.current);
    return () => observer.disconnect();
  }, []);

  function moveTo(target: number, keys: KeyboardEvent, among: number[]): void {
    const index = Math.max(0, Math.min(among.length - 1, target));
    if (keys.ctrlKey || keys.metaKey) selection.visit(among[index]);
    else selection.pick(among[index], keys, among);
    setCursorRow({ row: Math.floor(index / columns) });
  }

  function press(event: KeyboardEvent): void {
    const { current } = selection;
    const page = columns * Math.floor(event.currentTarget.clientHeight / ROW_HEIGHT);
    const steps: Record<string, number> = {
      ArrowLeft: -1,
      ArrowRight: 1,
      ArrowUp: -columns,
      ArrowDown: columns,
      PageUp: -page,
      PageDown: page,
      Home: -Infinity,
      End: Infinity,
    };
    const withCommand = event.ctrlKey || event.metaKey;
    if (event.key in steps) {
      const target = current ? ids.indexOf(current) + steps[event.key] : event.key === 'End' ? Infinity : 0;
      if (target < ids.length) moveTo(target, event, ids);
      else void reach(target + 1).then((further) => moveTo(target, event, further));
    } else if (event.code === 'KeyA' && withCommand) selection.all();
    else if (event.key === ' ' && current && !withCommand)
      selection.pick(current, { shiftKey: false, metaKey: false, ctrlKey: true });
    else if (event.key === 'Enter' && current) onOpen(current);
    else if (event.key === 'Delete' && selection.chosen.length > 0) onDelete();
    else if (event.key === 'Escape') selection.clear();
    else return;
    event.preventDefault();
  }

  return (
    <Box
      ref={scroller}
      role="listbox"
      tabIndex={0}
      aria-label={t('Pictures', '图片')}
      aria-multiselectable
      aria-activedescendant={selection.current ? `capture-${selection.current}` : undefined}
      onKeyDown={press}
      // A tile that kept the focus would lose it on scrolling out of view.
      onFocus={({ currentTarget }) => currentTarget.focus({ preventScroll: true })}
      sx={{ flex: 1, minHeight: 0, overflowY: 'scroll', px: 1, outlineOffset: -2, ...TILE_STYLES }}
    >
      <div style={{ position: 'relative', height: rows.getTotalSize() }}>
        {rows.getVirtualItems().flatMap(({ index: row, start: top }) =>
          ids.slice(row * columns, (row + 1) * columns).map((id, column) => {
            const index = row * columns + column;
            const first = index - (index % PAGE);
            return (
              <CaptureTile
                key={id}
                captureId={id}
                page={ids.slice(first, first + PAGE)}
                aria-selected={selection.has(id)}
                aria-posinset={index + 1}
                aria-setsize={total ?? -1}
                data-current={id === selection.current}
                style={{ top, left: `${(100 * column) / columns}%`, width: `${100 / columns}%`, height: ROW_HEIGHT }}
                onClick={(event) => selection.pick(id, event)}
                onDoubleClick={() => onOpen(id)}
              />
            );
          }),
        )}
      </div>
    </Box>
  );
}
