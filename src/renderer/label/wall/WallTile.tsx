import type { CSSObject, Theme } from '@mui/material';
import type { HTMLAttributes, ReactNode } from 'react';
import type { Tile } from '../../../main/labeling/wall/operations.ts';
import { MEASURES, type WallOrder } from '../../../shared/labeling.ts';
import { percent } from '../../../shared/percent.ts';
import { mediaUrl } from '../../api/client.ts';
import { useText } from '../../i18n/language.ts';
import { useField } from '../field.ts';
import { inOrder } from '../inputQueue.ts';
import { formatMeasure } from '../measures.ts';
import { openTile } from './commands.ts';

export const TILE = { width: 108, height: 130 };

/** Set once on the grid: a style for each of hundreds of tiles would slow the scrolling. */
export const TILE_STYLES = ({ palette }: Theme): CSSObject => ({
  '& [role=option]': {
    position: 'absolute',
    ...TILE,
    padding: '4px',
    borderRadius: '6px',
    fontSize: 11.5,
    cursor: 'pointer',
  },
  '& [aria-selected=true]': { background: palette.primary.main, color: palette.primary.contrastText },
  '& [aria-current=true]': { outline: `2px solid ${palette.text.primary}`, outlineOffset: -2 },
  '& img': {
    display: 'block',
    width: '100%',
    aspectRatio: '1',
    background: palette.action.hover,
    borderRadius: '3px 3px 0 0',
  },
  '& small': {
    display: 'grid',
    placeItems: 'center',
    height: '100%',
    padding: '4px',
    border: '1px dashed',
    textAlign: 'center',
    fontSize: 'inherit',
  },
  '& p': { display: 'flex', margin: 0, whiteSpace: 'nowrap', borderTop: '4px solid transparent' },
  '& span': { flex: 1, overflow: 'hidden', textOverflow: 'ellipsis' },
  '& b': {
    position: 'absolute',
    top: 6,
    left: 6,
    maxWidth: 96,
    padding: '0 4px',
    overflow: 'hidden',
    whiteSpace: 'nowrap',
    textOverflow: 'ellipsis',
    borderRadius: '3px',
    background: '#000000c0',
    color: '#ffffff',
    fontWeight: 400,
  },
});

interface Props extends HTMLAttributes<HTMLDivElement> {
  /** It is gone once its object has been reshaped or deleted. */
  tile: Tile | 'loading' | 'gone';
  sortedBy: WallOrder['by'];
}

export function WallTile({ tile, sortedBy, ...props }: Props): ReactNode {
  const t = useText();
  const { classes } = useField();
  if (tile === 'loading') return <div role="option" tabIndex={-1} aria-label="…" {...props} />;
  if (tile === 'gone') {
    return (
      <div role="option" tabIndex={-1} {...props}>
        <small>{t('Outline changed or deleted. R refreshes.', '轮廓已修改或删除，按 R 刷新。')}</small>
      </div>
    );
  }
  const { id, captureId, key, classId, number, guess } = tile;
  const [label, guessed] = [classId, guess?.classId].map((wanted) => classes.find((entry) => entry.id === wanted));
  const measure = MEASURES.find((name) => name === sortedBy);
  const suggested = guess?.number ?? guessed?.name;
  const doubt =
    guessed && guess && (label ? `! ${suggested}` : guess.number === undefined && percent(guess.confidence, 0));
  const note = [doubt, measure && formatMeasure(tile.measurements, measure, tile.mmPerPixel)]
    .filter(Boolean)
    .join(' · ');
  return (
    // biome-ignore lint/a11y/useFocusableInteractive: the list keeps the focus, and names its active option.
    <div role="option" onDoubleClick={() => inOrder(() => openTile(tile))} {...props}>
      <img alt="" fetchPriority="low" draggable={false} src={mediaUrl('wall.picture', { captureId, id, key })} />
      <p
        style={{
          borderTopColor: (label ?? guessed)?.colour,
          borderTopStyle: label ? 'solid' : 'dotted',
          fontWeight: label ? 600 : 400,
        }}
      >
        <span>{number ?? label?.name ?? (guessed ? `${suggested}?` : t('Unlabelled', '未标注'))}</span>
      </p>
      {note && <b>{note}</b>}
    </div>
  );
}
