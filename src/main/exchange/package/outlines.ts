// An outline never changes, so one that was reshaped, or drawn on each side, is another row. It is known for the same
// piece by where it lies: ours stays, and takes or disputes their label.
import type { Size } from '../../../shared/geometry/outline.ts';
import { overlap } from '../../vision/combine.ts';
import { regionOf } from '../../vision/outlines.ts';
import { overlapping } from '../../vision/overlapping.ts';
import type { Merge } from './merge.ts';
import type { CarriedRow } from './rule.ts';
import { CARRIED } from './tables.ts';

/** Intersection over union, from which two outlines are of one piece. */
const SAME_PIECE = 0.5;

const isLive = (row: CarriedRow): boolean => row.deleted_at === null;
const wasDismissed = (row: CarriedRow): boolean => !isLive(row) && row.deleted_at === row.dismissed_at;
const liveFirst = (a: CarriedRow, b: CarriedRow): number => Number(isLive(b)) - Number(isLive(a));
const shapeOf = (row: CarriedRow): string => String(row.outline);

/** Merges the objects, or the parts, of a capture that is here already. */
export function mergeOutlines(merge: Merge, table: string, sent: CarriedRow[], capture: CarriedRow): void {
  if (sent.length === 0) return;
  const labels = CARRIED[table].facets?.filter(({ kind }) => kind === 'label') ?? [];
  const held = (): CarriedRow[] =>
    merge.workspace.all<CarriedRow>(
      `SELECT * FROM ${table} WHERE capture_id = ?`,
      merge.mapped('captures', capture.id),
    );
  const isOfKind = (ours: CarriedRow, theirs: CarriedRow): boolean =>
    table !== 'parts' || ours.part_class_id === merge.mapped('part_classes', theirs.part_class_id);
  const labelStamps = (ours: CarriedRow, theirs: CarriedRow): Set<string>[] => [
    merge.history.of(table, CARRIED[table], ours).class_id ?? new Set(),
    merge.theirStamps(table, theirs).class_id ?? new Set(),
  ];

  let byShape: Map<string, CarriedRow[]> | undefined;
  const withSameShape = (theirs: CarriedRow): CarriedRow | undefined => {
    byShape ??= Map.groupBy(held().sort(liveFirst), shapeOf);
    return byShape.get(shapeOf(theirs))?.find((ours) => isOfKind(ours, theirs) && !merge.isClaimed(table, ours));
  };

  const paired = new Set<CarriedRow[string]>();
  const unplaced: { theirs: CarriedRow; isNew: boolean }[] = [];
  for (const theirs of sent.toSorted(liveFirst)) {
    const ours = merge.known(table, theirs) ?? withSameShape(theirs);
    if (!ours) {
      unplaced.push({ theirs, isNew: true });
      continue;
    }
    if (isLive(theirs)) paired.add(ours.id);
    if (isLive(ours) === isLive(theirs)) {
      merge.update(table, ours, theirs);
      continue;
    }
    const [own, given] = labelStamps(ours, theirs);
    if (isLive(ours)) {
      const isSameLabel = ours.class_id === (merge.mapped('classes', theirs.class_id ?? null) ?? null);
      // They deleted it without knowing of our label.
      if (!own.isSubsetOf(given) && !isSameLabel) merge.keepOurs(table);
      else merge.update(table, ours, theirs);
    } else {
      merge.update(
        table,
        ours,
        theirs,
        CARRIED[table].facets?.filter(({ kind }) => kind !== 'label'),
      );
      // Their new label is for whichever outline took this one's place.
      if (!given.isSubsetOf(own) && !wasDismissed(ours)) unplaced.push({ theirs, isNew: false });
    }
  }
  if (unplaced.length === 0) return;

  const free = held().filter((ours) => (isLive(ours) || wasDismissed(ours)) && !(isLive(ours) && paired.has(ours.id)));
  const samePieces = searchAmong(free, { width: Number(capture.width), height: Number(capture.height) });
  const hasOneObject = table === 'objects' && merge.staged.project.subject !== 'many';
  for (const { theirs, isNew } of unplaced.sort((a, b) => Number(a.theirs.id) - Number(b.theirs.id))) {
    const candidates = !isLive(theirs) ? [] : hasOneObject ? free : samePieces(theirs);
    const [ours] = candidates.filter((row) => isOfKind(row, theirs)).sort(liveFirst);
    if (ours && isLive(ours)) merge.update(table, merge.ours(table, ours.id) ?? ours, theirs, labels);
    else if (!ours && isNew) merge.add(table, theirs);
  }
}

function searchAmong(rows: CarriedRow[], size: Size): (row: CarriedRow) => CarriedRow[] {
  const byRegion = new Map(rows.map((row) => [regionOf(JSON.parse(shapeOf(row)), size), row]));
  const near = overlapping([...byRegion.keys()]);
  return (row) => {
    if (rows.length === 0) return [];
    const region = regionOf(JSON.parse(shapeOf(row)), size);
    const same = near(region).filter((other) => {
      const shared = overlap(region, other);
      return shared > SAME_PIECE * (region.area + other.area - shared);
    });
    return same.map((other) => byRegion.get(other) as CarriedRow);
  };
}
