import type { ReactNode } from 'react';
import { pathOf } from '../../shared/geometry/outline.ts';
import { casingOf } from '../../shared/palette.ts';
import type { DrawnParts } from '../../shared/parts.ts';

/** Within an SVG in the picture's pixels. Clicks go through to the pieces. */
export function PartMarks({ parts }: { parts: DrawnParts[] }): ReactNode {
  return parts.map(({ name, colour, outline }) => (
    <g key={name} data-part={name} style={{ pointerEvents: 'none' }}>
      <path d={pathOf(outline)} stroke={casingOf(colour)} style={{ fill: 'none', strokeWidth: 2.5 }} />
      <path
        d={pathOf(outline)}
        stroke={colour}
        fill={colour}
        fillRule="evenodd"
        style={{ fillOpacity: 0.3, strokeWidth: 1.25 }}
      />
    </g>
  ));
}
