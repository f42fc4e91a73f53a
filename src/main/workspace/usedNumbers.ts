import { IDS_USED_ONCE, type Workspace } from './workspace.ts';

/** SQL for the highest number of each series that a workspace has ever given, as rows of `used_numbers`. */
export const NUMBERS_GIVEN = [
  'SELECT name, last FROM used_numbers',
  ...[...IDS_USED_ONCE].map((table) => `SELECT '${table}', ifnull(max(id), 0) FROM ${table}`),
  "SELECT 'runs of ' || project_id, max(version) FROM runs GROUP BY project_id",
  "SELECT 'releases of ' || project_id, max(version) FROM methods GROUP BY project_id",
  "SELECT 'reports of ' || year, max(serial) FROM reports GROUP BY year",
].join(' UNION ALL ');

/** SQL that keeps the higher of each series' number and the one in `rows`. */
export const keepingNumbers = (rows: string): string =>
  `INSERT INTO used_numbers ${rows} ON CONFLICT DO UPDATE SET last = max(last, excluded.last)`;

/** The highest in a series that went to a row since emptied from the bin or undone by a restore; 0 for none. */
export function lastUsed(workspace: Workspace, series: string): number {
  return workspace.get<{ last: number }>('SELECT last FROM used_numbers WHERE name = ?', series)?.last ?? 0;
}

const TABLES = { runs: 'runs', releases: 'methods' };

/** The highest that the project has given, also to one that has since been deleted or undone; 0 for none. */
export function lastNumber(workspace: Workspace, series: keyof typeof TABLES, projectId: number): number {
  const sql = `SELECT max(version) AS version FROM ${TABLES[series]} WHERE project_id = ?`;
  const held = workspace.get<{ version: number | null }>(sql, projectId)?.version ?? 0;
  return Math.max(held, lastUsed(workspace, `${series} of ${projectId}`));
}
