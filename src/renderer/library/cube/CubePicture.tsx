import { Box } from '@mui/material';
import type { KeyboardEvent, MouseEvent, ReactNode } from 'react';
import type { Size } from '../../../shared/geometry/outline.ts';
import { useText } from '../../i18n/language.ts';
import { usePaced } from './usePaced.ts';

export interface Pixel {
  x: number;
  y: number;
}

interface Props {
  source: string;
  size: Size;
  pixel: Pixel;
  onPoint(pixel: Pixel): void;
  onPin(pixel: Pixel): void;
}

const ARROWS: Record<string, number[]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
const RING = {
  position: 'absolute',
  width: 14,
  height: 14,
  transform: 'translate(-50%, -50%)',
  border: '2px solid white',
  borderRadius: '50%',
  boxShadow: '0 0 0 1px black',
  pointerEvents: 'none',
};

/** One view of a cube, as large as fits, with a ring on the pixel that the pointer or the arrow keys choose. */
export function CubePicture({ source, size: { width, height }, pixel, onPoint, onPin }: Props): ReactNode {
  const t = useText();
  const [shown, onLoaded] = usePaced(source);
  const within = (value: number, extent: number): number => Math.min(extent - 1, Math.max(0, Math.floor(value)));
  const pixelAt = (x: number, y: number): Pixel => ({ x: within(x, width), y: within(y, height) });

  function under({ currentTarget, clientX, clientY }: MouseEvent): Pixel {
    const box = currentTarget.getBoundingClientRect();
    return pixelAt(((clientX - box.left) / box.width) * width, ((clientY - box.top) / box.height) * height);
  }

  function nudge(event: KeyboardEvent): void {
    const way = ARROWS[event.key]?.map((sign) => sign * (event.shiftKey ? 10 : 1));
    if (!way) return;
    event.preventDefault();
    onPoint(pixelAt(pixel.x + way[0], pixel.y + way[1]));
  }

  return (
    <Box
      sx={{
        flex: 3,
        containerType: 'size',
        display: 'grid',
        placeItems: 'center',
        bgcolor: 'divider',
        borderRadius: 1,
      }}
    >
      <Box
        component="button"
        aria-label={t(
          'Cube: arrow keys move the point, Enter pins its spectrum',
          '高光谱图像：方向键移动取样点，Enter 固定光谱',
        )}
        onPointerMove={(event) => onPoint(under(event))}
        onKeyDown={nudge}
        // Enter makes a click of no count and no place.
        onClick={(event) => onPin(event.detail > 0 ? under(event) : pixel)}
        sx={{ position: 'relative', p: 0, border: 0, cursor: 'crosshair' }}
        style={{
          width: `min(100cqw, ${(100 * width) / height}cqh)`,
          height: `min(100cqh, ${(100 * height) / width}cqw)`,
        }}
      >
        <Box
          component="img"
          alt=""
          src={shown}
          onLoad={onLoaded}
          onError={onLoaded}
          sx={{ display: 'block', width: '100%', height: '100%', imageRendering: 'pixelated' }}
        />
        <Box
          component="span"
          sx={RING}
          style={{ left: `${(100 * (pixel.x + 0.5)) / width}%`, top: `${(100 * (pixel.y + 0.5)) / height}%` }}
        />
      </Box>
    </Box>
  );
}
