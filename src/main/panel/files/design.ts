import { type Column, keysOf } from './columns.ts';

/** Of all the combinations of a design's levels, a real panel has filled at least this share. */
const LEAST_FILL = 0.6;
const MAX_CANDIDATES = 10;
const MAX_FOUND = 4;

export function distinct(columns: readonly Column[], rows: number): number {
  return new Set(keysOf(columns, rows)).size;
}

/** A planned column takes a few labels about equally often. Scores bunch up, or have fractions. */
function looksPlanned({ levels, labels, numeric }: Column): boolean {
  const counts = [...levels.values()].sort((a, b) => a - b);
  const usual = counts[counts.length >> 1];
  if (levels.size < 2 || 2 * levels.size > labels.length + 1 || levels.has('')) return false;
  if (numeric && [...levels.keys()].some((label) => !/^\d+$/.test(label))) return false;
  return counts[counts.length - 1] <= 1.5 * usual;
}

function* subsets<Item>(items: readonly Item[], size: number): Generator<Item[]> {
  if (size === 0) yield [];
  else
    for (const [at, item] of items.entries())
      for (const rest of subsets(items.slice(at + 1), size - 1)) yield [item, ...rest];
}

/**
 * The fewest of `others` that, crossed with `known`, tell every row apart. Scores can do that too, by chance,
 * but they leave most combinations empty.
 */
export function completingColumns(known: readonly Column[], others: readonly Column[], rows: number): Column[] {
  const groups = distinct(known, rows);
  if (groups === rows) return [];
  const candidates = others.filter(looksPlanned).slice(0, MAX_CANDIDATES);
  const fill = (set: Column[]): number => set.reduce((share, { levels }) => share / levels.size, rows / groups);
  for (let size = 1; size <= MAX_FOUND; size++) {
    const found = subsets(candidates, size).find(
      (set) => fill(set) >= LEAST_FILL && fill(set) <= 1 && distinct([...known, ...set], rows) === rows,
    );
    if (found) return found;
  }
  return [];
}

/** Whether a column only describes the groups that `keys` make, as an age does a consumer. */
export function describes(column: Column, keys: readonly Column[], leastRowsEach: number): boolean {
  const rows = column.labels.length;
  const groups = distinct(keys, rows);
  if (column.levels.size < 2 || rows < leastRowsEach * groups) return false;
  // One taster's habit of giving 1 where the rest give 0 is still a score.
  const mostlyOne = Math.max(...column.levels.values()) > 0.8 * rows;
  return !mostlyOne && distinct([...keys, column], rows) === groups;
}

/** The row numbers that R and pandas write. */
export function countsRows({ name, labels, levels }: Column): boolean {
  if (levels.size < labels.length) return false;
  const rises = labels.every(
    (label, row) => /^\d+$/.test(label) && (row === 0 || Number(label) > Number(labels[row - 1])),
  );
  return /^(|x|#|unnamed: 0|rownames|index)$/i.test(name) || (rises && labels.length >= 12);
}
