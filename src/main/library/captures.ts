import { z } from 'zod';
import { idSchema, nameSchema, ofProject } from '../../shared/schemas.ts';
import { getCapture } from '../workspace/captures.ts';
import { ensureLot, getLot } from '../workspace/lots.ts';
import { command, query } from '../workspace/operation.ts';
import { now, type Workspace } from '../workspace/workspace.ts';
import { containing, searchSchema } from './search.ts';

const filterSchema = ofProject.extend({
  /** In the name, the attributes or the lot's code. */
  search: searchSchema,
  /** Null for captures without a lot, or with an unlabelled object. */
  lotId: idSchema.nullable().optional(),
  classId: idSchema.nullable().optional(),
  show: z.enum(['all', 'open', 'done', 'empty', 'twins', 'bin']).default('all'),
});
export type CaptureFilter = z.input<typeof filterSchema>;

const someCaptures = z.object({ ids: z.array(idSchema) });
const CHOSEN = 'id IN (SELECT value FROM json_each(?))';

export interface CaptureCard {
  id: number;
  name: string;
  hash: string;
  state: 'open' | 'done' | 'empty';
  lot: string | null;
  isTwin: boolean;
  /** Its objects by class, the commonest first; null for the unlabelled. */
  classes: { classId: number | null; count: number }[];
}

function conditionsOf({ search, lotId, classId, show }: z.output<typeof filterSchema>): string[] {
  const matches = (column: string): string => `${column} LIKE :pattern ESCAPE '\\'`;
  return [
    `project_id = :projectId AND deleted_at IS ${show === 'bin' ? 'NOT NULL' : 'NULL'}`,
    search &&
      `(${matches('name')} OR ${matches('attributes')} OR lot_id IN (SELECT id FROM lots WHERE ${matches('code')}))`,
    lotId !== undefined && 'lot_id IS :lotId',
    classId !== undefined &&
      'EXISTS (SELECT 1 FROM objects WHERE project_id = :projectId AND class_id IS :classId AND capture_id = captures.id AND deleted_at IS NULL)',
    ['open', 'done', 'empty'].includes(show) && 'state = :show',
    show === 'twins' &&
      'hash IN (SELECT hash FROM captures WHERE project_id = :projectId AND deleted_at IS NULL GROUP BY hash HAVING count(*) > 1)',
  ].filter((condition): condition is string => Boolean(condition));
}

function twinsOf(workspace: Workspace, id: number, limit: number): { id: number; name: string }[] {
  return workspace.all(
    `SELECT twin.id, twin.name FROM captures AS own JOIN captures AS twin USING (project_id, hash)
     WHERE own.id = ? AND twin.id != own.id AND twin.deleted_at IS NULL LIMIT ?`,
    id,
    limit,
  );
}

function cardOf(workspace: Workspace, id: number): CaptureCard {
  const { name, hash, state, lotId } = getCapture(workspace, id);
  const classes = workspace.all<CaptureCard['classes'][number]>(
    `SELECT class_id AS classId, count(*) AS count FROM objects
     WHERE capture_id = ? AND deleted_at IS NULL GROUP BY class_id ORDER BY count DESC`,
    id,
  );
  const lot = lotId === null ? null : getLot(workspace, lotId).code;
  return { id, name, hash, state, lot, classes, isTwin: twinsOf(workspace, id, 1).length > 0 };
}

export const captureOperations = {
  /** Every match, newest first; twins side by side. Ids alone are light enough to send all at once. */
  'captures.find': query(filterSchema, ({ workspace }, filter): number[] => {
    const order = filter.show === 'twins' ? 'hash, id' : 'id DESC';
    const row = workspace.get<{ ids: string }>(
      `SELECT json_group_array(id) AS ids
       FROM (SELECT id FROM captures WHERE ${conditionsOf(filter).join(' AND ')} ORDER BY ${order})`,
      { ...filter, pattern: containing(filter.search) },
    );
    return JSON.parse(row?.ids ?? '[]');
  }),

  'captures.cards': query(z.object({ ids: z.array(idSchema).max(500) }), ({ workspace }, { ids }) =>
    ids.map((id) => cardOf(workspace, id)),
  ),

  'captures.details': query(z.object({ id: idSchema }), ({ workspace }, { id }) => {
    const capture = getCapture(workspace, id);
    const operator = workspace.get<{ name: string }>('SELECT name FROM operators WHERE id = ?', capture.operatorId);
    return {
      ...capture,
      ...cardOf(workspace, id),
      operator: operator?.name ?? null,
      twins: twinsOf(workspace, id, 20),
    };
  }),

  /** To the lot with this code, which is added if new, or to none. */
  'captures.move': command(someCaptures.extend({ lot: nameSchema.nullable() }), ({ workspace }, { ids, lot }) =>
    workspace.transact(() =>
      workspace.run(
        `UPDATE captures SET lot_id = ? WHERE ${CHOSEN}`,
        lot && ensureLot(workspace, lot),
        JSON.stringify(ids),
      ),
    ),
  ),

  'captures.delete': command(someCaptures, ({ workspace }, { ids }) =>
    workspace.run(`UPDATE captures SET deleted_at = ? WHERE ${CHOSEN}`, now(), JSON.stringify(ids)),
  ),

  'captures.restore': command(someCaptures, ({ workspace }, { ids }) =>
    workspace.run(`UPDATE captures SET deleted_at = NULL WHERE ${CHOSEN}`, JSON.stringify(ids)),
  ),
};
