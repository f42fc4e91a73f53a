import type { Database } from 'better-sqlite3';
import { nameKey } from '../../../shared/names.ts';

/**
 * Also where a person is known only by name: at tastings and on deliveries. The log and issued reports keep the name
 * of their time. Nothing changes if someone else has the new name.
 */
export function renamePerson(database: Database, former: string, name: string): void {
  if (database.prepare('UPDATE OR IGNORE operators SET name = ? WHERE name = ?').run(name, former).changes === 0)
    return;
  database.prepare('UPDATE deployments SET by_whom = ? WHERE by_whom = ?').run(name, former);
  const tasters = database.prepare<[], string>('SELECT DISTINCT taster FROM seats').pluck().all();
  for (const taster of tasters.filter((one) => nameKey(one) === nameKey(former)))
    database.prepare('UPDATE OR IGNORE seats SET taster = ? WHERE taster = ?').run(name, taster);
}
