import { Box, Button, Chip, Stack } from '@mui/material';
import { ScanSearch } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { pathOf } from '../../../shared/geometry/outline.ts';
import { FOREIGN_MATTER } from '../../../shared/inspection/limits.ts';
import type { InspectionMethod, MarkedPiece, PortionSummary } from '../../../shared/inspection/result.ts';
import { casingOf } from '../../../shared/palette.ts';
import type { DrawnParts } from '../../../shared/parts.ts';
import { UNKNOWN } from '../../../shared/unknown.ts';
import { PartMarks } from '../../components/PartMarks.tsx';
import { useProject } from '../../components/project.ts';
import { Swatch } from '../../components/Swatch.tsx';
import { significant } from '../../i18n/format.ts';
import { useText } from '../../i18n/language.ts';
import { FittedPicture } from './FittedPicture.tsx';
import { classOf, FOREIGN_ID, keyOf } from './marks.ts';
import { PieceCard } from './PieceCard.tsx';

const MARKS = {
  position: 'absolute',
  inset: 0,
  width: 1,
  height: 1,
  '& *': { vectorEffect: 'non-scaling-stroke' },
  '& > path': { fill: 'none', strokeWidth: 3.75 },
  '& g path': { strokeWidth: 1.75, fillOpacity: 0.12, fillRule: 'evenodd', cursor: 'pointer' },
  '& g path:hover, & path[data-open]': { strokeWidth: 3.5 },
  '& circle': { fill: '#fff', stroke: '#000', strokeWidth: 1.5, pointerEvents: 'none' },
};

interface Props {
  method: InspectionMethod;
  portion: PortionSummary;
  marks: MarkedPiece[];
  parts: DrawnParts[];
}

/** Each piece in its class's colour, with a dot on those that a person has overruled. */
export function MarkedPicture({ method, portion, marks, parts }: Props): ReactNode {
  const t = useText();
  const classes = [...useProject().classes, { id: FOREIGN_ID, name: t(FOREIGN_MATTER), colour: UNKNOWN.colour }];
  const [only, setOnly] = useState<number>();
  const [withParts, setWithParts] = useState(true);
  /** `queue` is what the card steps through. */
  const [open, setOpen] = useState<{ anchor: Element; key: string; queue: string[] }>();
  const shown = marks.filter((mark) => only === undefined || classOf(mark) === only);
  const opened = marks.find((mark) => keyOf(mark) === open?.key);
  const present = classes
    .map((entry) => ({ ...entry, pieces: marks.filter((mark) => classOf(mark) === entry.id).length }))
    .filter(({ id, pieces }) => pieces > 0 || id === only);
  const review = (anchor: Element): void => {
    const queue = shown.toSorted((a, b) => a.confidence - b.confidence).map(keyOf);
    setOpen({ anchor, key: queue[0], queue });
  };
  const colourOf = (mark: MarkedPiece): string => classes.find(({ id }) => id === classOf(mark))?.colour ?? '#56b4e9';
  const { width, height } = portion;
  return (
    <>
      <FittedPicture portion={portion} sx={{ flex: 1, minHeight: 0, mx: 1.5, my: 1 }}>
        <Box
          component="svg"
          role="img"
          aria-label={t('The pieces, marked by class', '按类别标出的物料')}
          viewBox={`0 0 ${width} ${height}`}
          sx={MARKS}
        >
          {[...Map.groupBy(shown, (mark) => casingOf(colourOf(mark)))].map(([casing, cased]) => (
            <path key={casing} stroke={casing} d={pathOf(cased.flatMap(({ outline }) => outline))} />
          ))}
          {shown.map((mark) => {
            const colour = colourOf(mark);
            return (
              <g key={keyOf(mark)}>
                {/* biome-ignore lint/a11y/noStaticElementInteractions: the keyboard reaches every piece by the button below. */}
                <path
                  d={pathOf(mark.outline)}
                  stroke={colour}
                  fill={marks.length > 1 ? colour : 'transparent'}
                  data-open={mark === opened || undefined}
                  onClick={({ currentTarget }) => setOpen({ anchor: currentTarget, key: keyOf(mark), queue: [] })}
                />
                {mark.overrule && <circle cx={mark.x} cy={mark.y} r={Math.max(width, height) / 220} />}
              </g>
            );
          })}
          {withParts && <PartMarks parts={parts} />}
        </Box>
      </FittedPicture>
      <Stack direction="row" sx={{ flex: 'none', gap: 1, px: 1.5, pb: 1, minHeight: 39, alignItems: 'center' }}>
        <Stack
          role="group"
          aria-label={t('Classes in this portion', '本份中的类别')}
          direction="row"
          sx={{ flex: 1, minWidth: 0, gap: 0.5, flexWrap: 'wrap' }}
        >
          {present.map(({ id, name, colour, pieces }) => (
            <Chip
              key={id}
              variant={id === only ? 'filled' : 'outlined'}
              aria-pressed={id === only}
              title={t('Mark only this class', '只标出此类别')}
              onClick={() => setOnly(id === only ? undefined : id)}
              label={
                <>
                  <Swatch colour={colour} />
                  {name} {marks.length > 1 && <b>{pieces}</b>}
                </>
              }
            />
          ))}
          {parts.length > 0 && (
            <Chip
              variant={withParts ? 'filled' : 'outlined'}
              aria-pressed={withParts}
              title={t('Mark the parts', '标出局部区域')}
              onClick={() => setWithParts(!withParts)}
              label={parts.map(({ name, colour }) => (
                <Box key={name} component="span" sx={{ px: 0.25 }}>
                  <Swatch colour={colour} />
                  {name}
                </Box>
              ))}
            />
          )}
          {marks.length === 1 && marks[0].value !== null && (
            <Chip variant="outlined" label={`${method.target} ${significant(marks[0].value)}`} />
          )}
        </Stack>
        {shown.length > 0 && method.target === null && (
          <Button startIcon={<ScanSearch />} onClick={({ currentTarget }) => review(currentTarget)}>
            {marks.length > 1 ? t('Check the least sure', '复核存疑物料') : t('Overrule…', '改判…')}
          </Button>
        )}
      </Stack>
      {open && opened && (
        <PieceCard
          method={method}
          portion={portion}
          piece={opened}
          anchor={open.anchor}
          queue={open.queue}
          onStep={(key) => setOpen({ ...open, key })}
          onClose={() => setOpen(undefined)}
        />
      )}
    </>
  );
}
