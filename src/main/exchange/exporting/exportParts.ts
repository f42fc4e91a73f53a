import type { PartFigures } from '../../../shared/parts.ts';
import { regionOf } from '../../vision/outlines.ts';
import { holdersOf, measureParts, partsByPiece } from '../../vision/parts.ts';
import type { Region } from '../../vision/region.ts';
import type { Project } from '../../workspace/projects.ts';
import type { AnnotatedShape } from '../formats/format.ts';
import type { CaptureRow } from './captureRows.ts';

const regionsIn = (capture: CaptureRow, shapes: Pick<AnnotatedShape, 'outline'>[]): Region[] =>
  shapes.map(({ outline }) => regionOf(outline, capture));

/** A capture's pieces, then its parts, each in one group with the piece that holds it. */
export function withParts({ partClasses }: Project, capture: CaptureRow, pieces: AnnotatedShape[]): AnnotatedShape[] {
  const { parts } = capture;
  if (parts.length === 0) return pieces;
  const holders = holdersOf(regionsIn(capture, pieces), regionsIn(capture, parts));
  const groups = new Map(holders.filter((place) => place >= 0).map((place) => [place, String(place + 1)]));
  return [
    ...pieces.map((piece, place) => ({ ...piece, group: groups.get(place) })),
    ...parts.map(({ outline, partClassId }, at) => ({
      outline,
      className: partClasses.find(({ id }) => id === partClassId)?.name,
      group: groups.get(holders[at]),
      isPart: true,
    })),
  ];
}

/** Each object's marked parts, by class. Undefined for one that has none, unless all of the picture's are marked. */
export function markedFigures({ partClasses }: Project, capture: CaptureRow): (PartFigures[] | undefined)[] {
  const parts = capture.parts.map(({ outline, partClassId }) => ({
    kind: partClasses.findIndex(({ id }) => id === partClassId),
    region: regionOf(outline, capture),
  }));
  if (parts.length === 0 && !capture.partsDone) return [];
  const pieces = regionsIn(capture, capture.objects);
  return partsByPiece(pieces, parts).map((own, place) =>
    own.length > 0 || capture.partsDone ? measureParts(pieces[place], own, partClasses.length) : undefined,
  );
}
