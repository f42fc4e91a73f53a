export interface ClassCount {
  /** Null for the unlabelled. */
  classId: number | null;
  count: number;
}

/** Objects by class id; zero stands for no label. */
type Tally = Map<number, number>;

function add(tally: Tally, classId: number, step: number): void {
  const count = (tally.get(classId) ?? 0) + step;
  if (count === 0) tally.delete(classId);
  else tally.set(classId, count);
}

/** One project's objects, counted as they come and go, so that asking costs nothing. */
export interface Census {
  whole: Tally;
  /** Only lots that have objects. Zero stands for no lot. */
  byLot: Map<number, Tally>;
  /** Unlabelled objects that a sorter sent. */
  fromSorters: number;
}

export const emptyCensus = (): Census => ({ whole: new Map(), byLot: new Map(), fromSorters: 0 });

export function enter(census: Census, lotId: number, classId: number, isFromSorter: boolean, step: 1 | -1): void {
  const lot = census.byLot.get(lotId) ?? new Map();
  add(lot, classId, step);
  if (lot.size === 0) census.byLot.delete(lotId);
  else census.byLot.set(lotId, lot);
  add(census.whole, classId, step);
  if (isFromSorter && classId === 0) census.fromSorters += step;
}

export function classCounts(tally: Tally = new Map()): ClassCount[] {
  return [...tally].sort(([a], [b]) => a - b).map(([classId, count]) => ({ classId: classId || null, count }));
}
