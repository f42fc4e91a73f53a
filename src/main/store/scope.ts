import { type RawBuilder, sql } from 'kysely';
import { FieldError } from '../../shared/errors.ts';
import { findByName, unknownName } from '../../shared/names.ts';
import { describeLimit, type RunLimit } from '../../shared/runLimit.ts';
import { type Text, text } from '../../shared/text.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { capturesOf, type LiveQuery } from './live.ts';

/** The captures that something learns from: all of a project's, or those within a limit. */
export interface CaptureScope {
  projectId: number;
  /** With each name spelled as the workspace has it. */
  limit?: RunLimit;
  /** SQL on `captures`. It holds only ids and times, never a user's text. */
  condition?: string;
}

interface Choice {
  name: string;
  lotIds: number[];
}

const NAMES_OFFERED = 20;
const TAKEN = 'coalesce(captures.taken_at, captures.created_at)';

export const inScope = ({ condition = 'true' }: CaptureScope): RawBuilder<boolean> => sql.raw<boolean>(condition);

export const capturesIn = (scope: CaptureScope): LiveQuery<'captures'> =>
  capturesOf(scope.projectId).where(inScope(scope));

/** The lots and suppliers of which a project has pictures. */
export function limitChoices(workspace: Workspace, projectId: number): Record<'lots' | 'suppliers', Choice[]> {
  const lots = workspace.all<{ id: number; code: string; supplier: string | null }>(
    `SELECT lots.id, code, name AS supplier FROM lots LEFT JOIN suppliers ON suppliers.id = supplier_id WHERE EXISTS (
       SELECT 1 FROM captures INDEXED BY captures_by_lot WHERE lot_id = lots.id AND project_id = ? AND deleted_at IS NULL)
     ORDER BY code`,
    projectId,
  );
  return {
    lots: lots.map(({ id, code }) => ({ name: code, lotIds: [id] })),
    suppliers: [...Map.groupBy(lots, ({ supplier }) => supplier)].flatMap(([name, own]) =>
      name === null ? [] : { name, lotIds: own.map(({ id }) => id) },
    ),
  };
}

function chosen(all: Choice[], names: string[], field: string, noun: Text): Choice[] {
  const named = names.map((name) => {
    const choice = findByName(all, name);
    if (choice) return choice;
    const offered = all.map((other, place) => (place < NAMES_OFFERED ? other.name : '…')).slice(0, NAMES_OFFERED + 1);
    const { en, zh } = unknownName(noun, name, offered).text;
    throw new FieldError(`limit.${field}`, en, zh);
  });
  return [...new Set(named)];
}

const inLots = (choices: Choice[]): string => `captures.lot_id IN (${choices.flatMap(({ lotIds }) => lotIds)})`;
const namesOf = (choices: Choice[]): string[] => choices.map(({ name }) => name);

/** Refuses a name that none of the project's pictures bears, and a limit that leaves no picture. */
export function scopeOf(workspace: Workspace, projectId: number, asked: RunLimit = {}): CaptureScope {
  if (Object.values(asked).every((given) => given === undefined)) return { projectId };
  const { since, until } = asked;
  const all = limitChoices(workspace, projectId);
  const lots = asked.lots && chosen(all.lots, asked.lots, 'lots', text('lot of this project', '本项目批次'));
  const suppliers =
    asked.suppliers &&
    chosen(all.suppliers, asked.suppliers, 'suppliers', text('supplier of this project', '本项目供应商'));
  const limit = {
    ...(lots && { lots: namesOf(lots) }),
    ...(suppliers && { suppliers: namesOf(suppliers) }),
    ...(since && { since }),
    ...(until && { until }),
  };
  const conditions = [
    lots && inLots(lots),
    suppliers && inLots(suppliers),
    since && `${TAKEN} >= '${new Date(`${since}T00:00`).toISOString()}'`,
    until && `${TAKEN} <= '${new Date(`${until}T23:59:59.999`).toISOString()}'`,
  ];
  const scope = { projectId, limit, condition: conditions.filter(Boolean).join(' AND ') };
  if (workspace.get(capturesIn(scope).select('id').limit(1))) return scope;
  const { en, zh } = describeLimit(limit);
  throw new FieldError(
    'limit',
    `No picture of this project is within the limit (${en}). Widen it.`,
    `本项目在所选范围内（${zh}）没有图片。请放宽范围。`,
  );
}
