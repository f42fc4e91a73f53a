import { ButtonBase } from '@mui/material';
import type { KeyboardEvent, PointerEvent, ReactNode } from 'react';
import type { Point } from '../../shared/geometry/outline.ts';

interface Props {
  label: string;
  /** In shares of the picture that the handle's parent covers. */
  at: Point;
  onMove(to: Point): void;
  onDrop?(): void;
}

const ARROWS: Record<string, Point> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

const within = (share: number): number => Number(Math.max(0, Math.min(1, share)).toFixed(4));

/** A point on the preview, moved by dragging or with the arrow keys (finely with Shift). */
export function Handle({ label, at, onMove, onDrop }: Props): ReactNode {
  const drag = ({ currentTarget, pointerId, clientX, clientY }: PointerEvent<HTMLElement>): void => {
    const frame = currentTarget.parentElement?.getBoundingClientRect();
    if (!frame || !currentTarget.hasPointerCapture(pointerId)) return;
    onMove({ x: within((clientX - frame.left) / frame.width), y: within((clientY - frame.top) / frame.height) });
  };
  const nudge = (event: KeyboardEvent): void => {
    const [way, step] = [ARROWS[event.key], event.shiftKey ? 0.001 : 0.01];
    if (!way) return;
    event.preventDefault();
    onMove({ x: within(at.x + way.x * step), y: within(at.y + way.y * step) });
  };
  return (
    <ButtonBase
      aria-label={label}
      onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
      onPointerMove={drag}
      onPointerUp={onDrop}
      onKeyDown={nudge}
      onKeyUp={(event) => event.key in ARROWS && onDrop?.()}
      style={{ left: `${100 * at.x}%`, top: `${100 * at.y}%` }}
      sx={{
        position: 'absolute',
        width: 24,
        height: 24,
        m: '-12px',
        borderRadius: '50%',
        border: '2px solid #fff',
        boxShadow: '0 0 0 1.5px #000, inset 0 0 0 1.5px #000',
        cursor: 'move',
        touchAction: 'none',
      }}
    />
  );
}
