import type { z } from 'zod';
import type { Text } from '../../../shared/text.ts';
import type { Merge } from './merge.ts';

export type ColumnValue = string | number | Uint8Array | null;
/** As SQLite holds it: snake_case names, and JSON as text. */
export type CarriedRow = Record<string, ColumnValue>;

/** Columns that change together, and are merged as one. The first names it. */
export interface RowFacet {
  columns: string[];
  /** Go along with the columns, but are no difference by themselves: who gave a label, and when. */
  details?: string[];
  /**
   * Where both sides changed it, ours stays and the import says so. A `label` goes to Review instead, a `minor` thing is
   * not worth a word, and `keys` of a JSON object that only theirs has are added.
   */
  kind?: 'label' | 'minor' | 'keys';
  /** Only an engineer may change it here, so nobody else's import does. */
  needsEngineer?: boolean;
}

/** How one table travels. Each of its columns is named once: as `owner`, `key`, `fixed`, in `facets`, or in `stays`. */
export interface Rule {
  /** For the import's report. */
  title?: Text;
  /** The column that names the row to which this one belongs. Without one, a row travels if another refers to it. */
  owner?: string;
  /** Only these of the owner's rows travel. `from` gives the SQL for another table's rows that do. */
  where?(from: (table: string) => string): string;
  /** The column of numbers by which a row has a uid and a history. */
  key?: string;
  /** Columns that show a row to be one of ours, where no uid does. */
  alike: string[];
  /** A column that must differ between the rows that are the same in `among`. */
  name?: { column: string; among: string[] };
  /** Carried as they are, and never changed by a later package. */
  fixed: string;
  facets?: RowFacet[];
  /** Not carried. A row that arrives has these values. */
  stays?: CarriedRow;
  /** Tables that are referred to without a foreign key: by a column, or by a path within one, as `terms.limits.*.id`. */
  refers?: Record<string, string>;
  /** What the schema does not check of a package's values. */
  checks?: Record<string, z.ZodType>;
  /** SQL for a row that cannot be right. */
  unsound?: string;
  /** In which rows are merged. */
  order?: string;
  /** A column whose row must be here already, where it would otherwise be added. */
  needs?: string;
  /** Only an engineer's import adds a row. */
  needsEngineer?: boolean;
  /** A row of ours that is in the bin takes nothing, unless they have since brought it back. */
  hasBin?: boolean;
  /** Its rows are outlines in a picture, which are also recognised by where they lie. */
  isOutlined?: boolean;

  /** In place of the uid and `alike`. */
  find?(merge: Merge, theirs: CarriedRow): CarriedRow | undefined;
  /** Fits a row of theirs, already in our ids, to this workspace. Undefined leaves a new one out. */
  adapt?(merge: Merge, row: CarriedRow, ours?: CarriedRow): CarriedRow | undefined;
  /** Whether a change of theirs would take away something that is needed here. */
  refuses?(merge: Merge, ours: CarriedRow, theirs: CarriedRow): boolean;
  /** After a row was added or changed, or rows that belong to it were. */
  after?(merge: Merge, id: ColumnValue): void;
}

export function carriedColumns({ owner, key, fixed, facets = [] }: Rule): string[] {
  const changing = facets.flatMap(({ columns, details = [] }) => [...columns, ...details]);
  return [...new Set([owner, key, ...fixed.split(' '), ...changing].flatMap((column) => column || []))];
}

/** Replaces what lies at a path of keys, of which `*` is each element of an array. What is absent or null stays so. */
export function replaceAt(
  value: unknown,
  [step, ...rest]: string[],
  replace: (found: ColumnValue) => unknown,
): unknown {
  if (value === undefined || value === null) return value;
  if (step === undefined) return replace(value as ColumnValue);
  if (step === '*') return (value as unknown[]).map((element) => replaceAt(element, rest, replace));
  return { ...value, [step]: replaceAt(Object(value)[step], rest, replace) };
}
