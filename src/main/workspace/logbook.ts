import { randomUUID } from 'node:crypto';
import { userInfo } from 'node:os';
import type { Database } from 'better-sqlite3';
import type { LogEntry, LogFacts, LogKind } from '../../shared/logbook.ts';
import type { Context } from './operation.ts';
import { operatorName } from './operators.ts';
import { now } from './workspace.ts';

export const scriptUser = (): string => userInfo().username;

/** The operator on shift or, for a script, the system's user. */
export function whoActs({ workspace, operatorId }: Context): string {
  return operatorName(workspace, operatorId) ?? scriptUser();
}

export function appendEntry(database: Database, { by, kind, facts }: Omit<LogEntry, 'at'>): void {
  database
    .prepare('INSERT INTO logbook (uid, at, by_whom, kind, facts) VALUES (?, ?, ?, ?, ?)')
    .run(randomUUID(), now(), by, kind, JSON.stringify(facts));
}

/** Call it in the transaction of the act itself, where there is one. */
export function logAct(context: Context, kind: LogKind, facts: LogFacts = {}): void {
  appendEntry(context.workspace.database, { by: whoActs(context), kind, facts });
}
