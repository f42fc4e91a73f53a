import type { z } from 'zod';
import { LabError } from '../../shared/errors.ts';
import type { Text } from '../../shared/text.ts';

export type Setting = number | string | boolean;

/** Choices made before fitting, as plain data. What is left out takes its default. */
export type Settings = Readonly<Record<string, Setting>>;

/** Every combination of the given values, the last name changing fastest. */
export function cellsOf(axes: Record<string, readonly Setting[]>): Settings[] {
  return Object.entries(axes).reduce<Settings[]>(
    (cells, [name, values]) => cells.flatMap((cell) => values.map((value) => ({ ...cell, [name]: value }))),
    [{}],
  );
}

/** Fills in the defaults, and refuses a setting that is unknown or out of range. */
export function readSettings<Schema extends z.ZodObject>(
  title: Text,
  schema: Schema,
  given: Settings,
): z.output<Schema> {
  const known = Object.keys(schema.shape);
  const unknown = Object.keys(given).find((name) => !known.includes(name));
  if (unknown !== undefined) {
    throw new LabError(
      `${title.en} has no setting "${unknown}". Its settings are: ${known.join(', ')}.`,
      `${title.zh}没有“${unknown}”这项设置。可用的设置：${known.join('、')}。`,
    );
  }
  const { data, error } = schema.safeParse(given);
  if (!error) return data;
  const [{ path, message }] = error.issues;
  const name = String(path[0]);
  throw new LabError(
    `${title.en} cannot use ${name} = ${given[name]}. ${message}.`,
    `${title.zh}不能使用 ${name} = ${given[name]}，请改为允许的取值（${message}）。`,
  );
}

/** Hands `work` the cells that differ only in `name`, in rising order of it. Results keep the order of `cells`. */
export function shareAcross<Name extends string, Cell extends Record<Name, number>, Result>(
  cells: readonly Cell[],
  name: Name,
  work: (alike: Cell[]) => Result[],
): Result[] {
  const results = new Map<Cell, Result>();
  for (const alike of Map.groupBy(cells, (cell) => JSON.stringify({ ...cell, [name]: 0 })).values()) {
    alike.sort((a, b) => a[name] - b[name]);
    for (const [index, result] of work(alike).entries()) results.set(alike[index], result);
  }
  return cells.map((cell) => results.get(cell) as Result);
}
