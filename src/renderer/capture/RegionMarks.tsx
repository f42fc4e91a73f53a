import { type ReactNode, useState } from 'react';
import type { Box, Point } from '../../shared/geometry/outline.ts';
import { SMALLEST_REGION } from '../../shared/station.ts';
import { useText } from '../i18n/language.ts';
import { Handle } from './Handle.tsx';

/** Shades what lies outside the region of interest. With `onChange`, two corners can be moved. */
export function RegionMarks({ region, onChange }: { region: Box; onChange?(region: Box): void }): ReactNode {
  const t = useText();
  const [draft, setDraft] = useState<{ of: string; box: Box }>();
  const saved = JSON.stringify(region);
  const box = draft?.of === saved ? draft.box : region;
  const far = { x: box.x + box.width, y: box.y + box.height };
  const span = (from: Point, to: Point): void => {
    const [width, height] = [to.x - from.x, to.y - from.y].map((side) => Number(side.toFixed(4)));
    if (Math.min(width, height) >= SMALLEST_REGION)
      setDraft({ of: saved, box: { x: from.x, y: from.y, width, height } });
  };
  const save = (): void => onChange?.(box);
  return (
    <>
      <svg
        aria-hidden
        viewBox="0 0 1 1"
        preserveAspectRatio="none"
        width="100%"
        height="100%"
        style={{ position: 'absolute', inset: 0 }}
      >
        <path d={`M0 0H1V1H0Z M${box.x} ${box.y}H${far.x}V${far.y}H${box.x}Z`} fillRule="evenodd" opacity={0.55} />
      </svg>
      {onChange && (
        <>
          <Handle
            label={t('Top left of the region', '取样区域左上角')}
            at={box}
            onMove={(to) => span(to, far)}
            onDrop={save}
          />
          <Handle
            label={t('Bottom right of the region', '取样区域右下角')}
            at={far}
            onMove={(to) => span(box, to)}
            onDrop={save}
          />
        </>
      )}
    </>
  );
}
