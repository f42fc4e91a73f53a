import { Box } from '@mui/material';
import type { ReactNode } from 'react';
import type { Box as Place, Size } from '../../shared/geometry/outline.ts';
import { casingOf } from '../../shared/palette.ts';
import { mediaUrl } from '../api/client.ts';

/** A kind of mark has its own dashes, so that none is told by colour alone. */
export interface MarkStyle {
  stroke: string;
  strokeDasharray?: string;
}

export const DOUBTFUL = { stroke: '#ffb300', strokeDasharray: '6 3' };

interface Props {
  capture: Size & { hash: string; name: string };
  maxSide: number;
  /** In the picture's own pixels. */
  marks: [MarkStyle, Place[]][];
}

/** A stored picture at the full width of its container, with boxes on it. */
export function MarkedPicture({ capture: { hash, name, width, height }, maxSide, marks }: Props): ReactNode {
  return (
    <Box sx={{ position: 'relative', '& path': { fill: 'none', vectorEffect: 'non-scaling-stroke' } }}>
      <Box
        component="img"
        alt={name}
        src={mediaUrl('pictures.get', { hash, maxSide })}
        sx={{ display: 'block', width: 1, aspectRatio: width / height, borderRadius: 0.5 }}
      />
      <svg aria-hidden viewBox={`0 0 ${width} ${height}`} style={{ position: 'absolute', inset: 0 }}>
        {marks.map(([style, boxes]) => {
          const path = boxes.map((box) => `M${box.x} ${box.y}h${box.width}v${box.height}h${-box.width}z`).join('');
          return (
            <g key={style.stroke}>
              <path d={path} stroke={casingOf(style.stroke)} strokeWidth={4} />
              <path d={path} {...style} strokeWidth={2} />
            </g>
          );
        })}
      </svg>
    </Box>
  );
}
