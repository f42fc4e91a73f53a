import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { z } from 'zod';
import { FieldError, fileError } from '../../shared/errors.ts';
import { briefPlace } from '../../shared/line/briefPlace.ts';
import { LOG_COLUMNS, type LogEntry, logCells } from '../../shared/logbook.ts';
import { nameKey } from '../../shared/names.ts';
import { LANGUAGES, type Text } from '../../shared/text.ts';
import { searchSchema } from '../store/findCaptures.ts';
import { tableNameOf } from '../tables/registry.ts';
import { writeTable } from '../tables/writeTable.ts';
import { type Context, inWorker, job, query } from '../workspace/operation.ts';
import { userPathSchema } from '../workspace/userPath.ts';

/** Searching more would hold up the engine. */
const LONG_LOG = 1000;

/** The log outlives the deliveries by which the engine knows the host's folders, and it leaves as a file too. */
function fromAfar(entry: LogEntry): LogEntry {
  const { name, delivery } = entry.facts;
  return name && delivery ? { ...entry, facts: { ...entry.facts, name: briefPlace(name) } } : entry;
}

/** Newest first: those that hold every word, in either language. A delivery shows only its last entry. */
function searchLog({ workspace, remote }: Context, search: string): LogEntry[] {
  const words = nameKey(search).split(' ');
  const holdsWords = (entry: LogEntry): boolean => {
    const cells = LANGUAGES.flatMap((language) => logCells(entry, (said) => said[language]));
    const held = nameKey(cells.join(' '));
    return words.every((word) => held.includes(word));
  };
  const entries = workspace
    .all<Omit<LogEntry, 'facts'> & { facts: string }>(
      `SELECT at, by_whom AS by, kind, facts FROM logbook
       WHERE id IN (SELECT max(id) FROM logbook GROUP BY ifnull(facts ->> 'delivery', uid)) ORDER BY at DESC, id DESC`,
    )
    .map((row) => ({ ...row, facts: JSON.parse(row.facts) }))
    .map((entry) => (remote ? fromAfar(entry) : entry));
  return search ? entries.filter(holdsWords) : entries;
}

export const logbookOperations = {
  'log.search': inWorker(
    query(
      'staff',
      z.object({ search: searchSchema, limit: z.int().positive().optional() }),
      (context, { search, limit }) => {
        const entries = searchLog(context, search);
        return { entries: entries.slice(0, limit), total: entries.length };
      },
    ),
    (_, workspace) => workspace.get('SELECT 1 FROM logbook WHERE id = ?', LONG_LOG) !== undefined,
  ),

  'log.export': job(
    'staff',
    z.object({ search: searchSchema, out: userPathSchema, language: z.enum(LANGUAGES) }),
    async (context, { search, out, language }) => {
      if (!tableNameOf(out))
        throw new FieldError('out', 'End the name in .csv or .xlsx.', '文件名须以 .csv 或 .xlsx 结尾。');
      if (existsSync(out)) throw fileError(out, 'The file exists. Choose another name.', '文件已存在。请另选名称。');
      const say = (words: Text): string => words[language];
      const rows = searchLog(context, search).map((entry) => [...logCells(entry, say), entry.facts.sha256 ?? null]);
      await writeTable(resolve(out), { columns: [...LOG_COLUMNS.map(say), 'SHA-256'], rows });
      return { out: resolve(out), entries: rows.length };
    },
  ),
};
