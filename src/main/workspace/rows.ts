// Between SQLite's rows and ours, which have camelCase names, booleans and parsed JSON.
import type { Statement } from 'better-sqlite3';

const JSON_COLUMNS = {
  calibrations: ['steps'],
  captures: ['settings', 'attributes'],
  deployments: ['outcome', 'pending'],
  drift_checks: ['drift'],
  edits: ['words', 'replaced'],
  lots: ['attributes'],
  objects: ['outline', 'measurements'],
  parts: ['outline'],
  run_pictures: ['outlined'],
  run_samples: ['outputs', 'fields', 'field_answers'],
  runs: ['plan', 'comparison', 'evaluation', 'basis', 'manifest', 'report'],
  tastings: ['scheme', 'attributes'],
};
const BOOLEAN_COLUMNS = ['captures.parts_done', 'objects.confirmed', 'tastings.imported'];

/** By `table.column`. Typed queries decode a column whatever alias or subquery it comes through. */
export const DECODERS = new Map<string, (stored: string) => unknown>([
  ...Object.entries(JSON_COLUMNS).flatMap(([table, names]) =>
    names.map((name) => [`${table}.${name}`, JSON.parse] as const),
  ),
  ...BOOLEAN_COLUMNS.map((name) => [name, Boolean] as const),
]);

const snakeCase = (name: string): string => name.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`);
const camelCase = (name: string): string => name.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());

export function encode(value: unknown): unknown {
  if (typeof value === 'boolean') return Number(value);
  return typeof value !== 'object' || value === null || ArrayBuffer.isView(value) ? value : JSON.stringify(value);
}

export function storedRow(row: object): Record<string, unknown> {
  return Object.fromEntries(Object.entries(row).map(([name, value]) => [snakeCase(name), encode(value)]));
}

/** Makes a row of the values that a statement gives in raw mode. */
export function decoderOf(statement: Statement): (values: unknown) => unknown {
  const columns = statement
    .columns()
    .map(({ name, table, column }) => ({ key: camelCase(name), decode: DECODERS.get(`${table}.${column}`) }));
  return (values) => {
    const row: Record<string, unknown> = {};
    columns.forEach(({ key, decode }, at) => {
      const value = (values as (string | null)[])[at];
      row[key] = decode && value !== null ? decode(value) : value;
    });
    return row;
  };
}
