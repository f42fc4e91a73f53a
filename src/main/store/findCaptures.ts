import { z } from 'zod';
import { CLASS_FIELD, classesWith } from '../../shared/fields.ts';
import { idSchema, ofProject } from '../../shared/schemas.ts';
import { FLAGS, type Flag } from '../../shared/station.ts';
import { fieldOfClass } from '../workspace/classes.ts';
import { listFields } from '../workspace/fields.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { countCaptures } from './tallies.ts';

export const searchSchema = z.string().trim().normalize('NFC').max(200).default('');

/** For `LIKE ? ESCAPE '\'`: finds the words anywhere, with % and _ as themselves. */
export function containing(words: string): string {
  return `%${words.replace(/[\\%_]/g, '\\$&')}%`;
}

export const filterSchema = ofProject.extend({
  /** In the name, the attributes or the lot's code. */
  search: searchSchema,
  /** Null for captures without a lot, or with an unlabelled object. */
  lotId: idSchema.nullable().optional(),
  /** A class, or a value of a field. */
  classId: idSchema.nullable().optional(),
  operatorId: idSchema.optional(),
  flag: z.enum(['any', ...(Object.keys(FLAGS) as Flag[])]).optional(),
  /** The first and last day, by this computer's clock. */
  from: z.iso.date().optional(),
  to: z.iso.date().optional(),
  show: z.enum(['all', 'open', 'done', 'empty', 'twins', 'bin']).default('all'),
});
export type CaptureFilter = z.input<typeof filterSchema>;
/** `ofClass` is the SQL, from its FROM, for the rows that have the class. Each has a `capture_id`. */
type Filter = z.output<typeof filterSchema> & { ofClass?: string };

export interface Matches {
  /** The first of them: newest first, or twins side by side. */
  ids: number[];
  /** Null where only finding them all would tell. */
  total: number | null;
}

/** The index of words holds runs of three characters. */
const TRIGRAM = 3;
/** A shorter search that occurs more often than this is met soon enough by walking the list. */
const RARE = 2000;
/** Characters whose case the index folds just as `toLowerCase` does. */
const PLAINLY_FOLDED = /^[ -~\p{Script=Han}]+$/u;

const like = (column: string): string => `${column} LIKE :pattern ESCAPE '\\'`;
const IN_NAMED_LOT = `lot_id IN (SELECT id FROM lots WHERE ${like('code')})`;
const TWINNED = 'SELECT hash FROM picture_tallies WHERE project_id = :projectId AND count > 1';

// Spelled as in the index `captures_listed`, which then answers them alone.
const TAKEN = 'coalesce(taken_at, created_at)';
const FLAGGED = "settings ->> '$.quality.flags'";

function rowsOfClass(workspace: Workspace, { projectId, classId }: Filter): string {
  const objects = 'FROM objects WHERE project_id = :projectId AND deleted_at IS NULL';
  const fieldId = classId ? fieldOfClass(workspace, classId) : CLASS_FIELD;
  if (!classId || fieldId === CLASS_FIELD) return `${objects} AND class_id IS :classId`;
  const field = listFields(workspace, projectId).find(({ id }) => id === fieldId);
  if (field?.byClass) return `${objects} AND class_id IN (${classesWith(field, classId)})`;
  return `FROM field_labels WHERE class_id = :classId
    AND EXISTS (SELECT 1 FROM objects INDEXED BY objects_in_brief WHERE id = object_id AND deleted_at IS NULL)`;
}

/** On when, by whom and how well a capture was taken. */
function takingConditionsOf({ operatorId, flag, from, to }: Filter): string[] {
  return [
    operatorId && 'operator_id = :operatorId',
    flag && (flag === 'any' ? `${FLAGGED} != '[]'` : `instr(${FLAGGED}, '"' || :flag || '"')`),
    from && `${TAKEN} >= :from`,
    to && `${TAKEN} <= :to`,
  ].flatMap((condition) => condition || []);
}

function conditionsOf(filter: Filter): string {
  const { search, lotId, classId, show } = filter;
  return [
    `project_id = :projectId AND deleted_at IS ${show === 'bin' ? 'NOT NULL' : 'NULL'}`,
    ...takingConditionsOf(filter),
    search && `(${like('c.name')} OR ${like('c.attributes')} OR ${IN_NAMED_LOT})`,
    lotId !== undefined && 'lot_id IS :lotId',
    classId !== undefined && `EXISTS (SELECT 1 ${filter.ofClass} AND capture_id = c.id)`,
    ['open', 'done', 'empty'].includes(show) && 'state = :show',
    show === 'twins' && `EXISTS (${TWINNED} AND hash = c.hash)`,
  ]
    .filter(Boolean)
    .join(' AND ');
}

/** Walks the index that is likely to be narrowest, in the order shown, so that it can stop at the limit. */
function selectionOf(filter: Filter, isRare: boolean): string {
  const { search, lotId, classId, show } = filter;
  const where = `WHERE ${conditionsOf(filter)}`;
  const along = (index: string): string => `SELECT id FROM captures c INDEXED BY ${index} ${where}`;
  const order = show === 'twins' ? 'ORDER BY hash, id' : 'ORDER BY id DESC';
  if (takingConditionsOf(filter).length > 0 && !lotId && !isRare) return `${along('captures_listed')} ${order}`;
  if (lotId !== undefined) return `${along('captures_by_lot')} ${order}`;
  if (show === 'twins') return `${along('captures_by_content')} AND hash IN (${TWINNED}) ${order}`;
  if (show === 'bin') return `${along('captures_listed')} ${order}`;
  const orInNamedLot = `UNION ${along('captures_by_lot')} AND ${IN_NAMED_LOT} ${order}`;
  if (isRare) {
    return `SELECT c.id AS id FROM json_each(:rare) CROSS JOIN captures c ON c.id = value ${where} ${orInNamedLot}`;
  }
  if ([...search].length >= TRIGRAM) {
    const newest = `SELECT max(id) FROM captures WHERE ${conditionsOf({ ...filter, search: '', classId: undefined })}`;
    return `SELECT w.rowid AS id FROM capture_words(:phrase) w
            CROSS JOIN captures c ON c.id = w.rowid ${where} AND w.rowid <= (${newest}) ${orInNamedLot}`;
  }
  if (classId !== undefined) {
    return `SELECT capture_id AS id ${filter.ofClass} GROUP BY capture_id
            HAVING EXISTS (SELECT 1 FROM captures c WHERE ${conditionsOf({ ...filter, classId: undefined })} AND c.id = capture_id)
            ORDER BY capture_id DESC`;
  }
  return `${along(show === 'all' ? 'captures_listed' : 'captures_by_state')} ${order}`;
}

/** For a search that is too short for the index and seldom occurs: the captures that may hold it, in any project. */
function rareHolders(workspace: Workspace, search: string): number[] | undefined {
  if ([...search].length >= TRIGRAM || !PLAINLY_FOLDED.test(search)) return undefined;
  const [{ ids }] = workspace.all<{ ids: string }>(
    `SELECT json_group_array(doc) AS ids FROM (
       SELECT doc FROM capture_trigrams WHERE term >= :start AND term < :start || char(0x10ffff) LIMIT ${RARE})`,
    { start: search.toLowerCase() },
  );
  const holders: number[] = JSON.parse(ids);
  return holders.length < RARE ? holders : undefined;
}

function talliedTotal(workspace: Workspace, filter: Filter): number | null {
  const { projectId, search, lotId, classId, show } = filter;
  const isNarrowed = search !== '' || lotId !== undefined || classId !== undefined || show === 'twins';
  return isNarrowed || takingConditionsOf(filter).length > 0 ? null : countCaptures(workspace, projectId)[show];
}

/** The first `limit` captures that pass a filter, or else all. */
export function findCaptures(workspace: Workspace, filter: Filter, limit?: number): Matches {
  const rare = rareHolders(workspace, filter.search);
  const [row] = workspace.all<{ ids: string }>(
    `SELECT json_group_array(id) AS ids FROM (${selectionOf({ ...filter, ofClass: rowsOfClass(workspace, filter) }, rare !== undefined)} LIMIT :limit)`,
    {
      ...filter,
      from: filter.from && new Date(`${filter.from}T00:00`).toISOString(),
      to: filter.to && new Date(`${filter.to}T23:59:59.999`).toISOString(),
      limit: limit ?? -1,
      rare: JSON.stringify(rare ?? []),
      pattern: containing(filter.search),
      phrase: `"${filter.search.replaceAll('"', '""')}"`,
    },
  );
  const ids: number[] = JSON.parse(row.ids);
  return { ids, total: ids.length === limit ? talliedTotal(workspace, filter) : ids.length };
}
