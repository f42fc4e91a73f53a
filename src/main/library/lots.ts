import { z } from 'zod';
import { FieldError, LabError } from '../../shared/errors.ts';
import { isOwnField } from '../../shared/lots.ts';
import { idSchema, nameSchema, nothing } from '../../shared/schemas.ts';
import { LANGUAGES } from '../../shared/text.ts';
import { containing, searchSchema } from '../store/findCaptures.ts';
import { capturesInView } from '../store/live.ts';
import { rowCount } from '../store/query.ts';
import { ensureLot, findLot, getLot, type Lot, updateLot } from '../workspace/lots.ts';
import { command, inWorker, media, query } from '../workspace/operation.ts';

/** Their ids travel in a URL. */
const MAX_LABELS = 1000;

const WORDS = `concat_ws(char(10), code, (SELECT name FROM suppliers WHERE id = supplier_id), variety, origin, harvest, attributes)`;

const ofLot = z.object({ id: idSchema });
const fieldSchema = z.string().trim().max(200).optional();
const draftSchema = z.object({
  id: idSchema.optional(),
  code: nameSchema,
  supplier: fieldSchema,
  variety: fieldSchema,
  origin: fieldSchema,
  harvest: fieldSchema,
  weightKg: z.number().nonnegative().nullable().optional(),
  /** The lab's further fields. An empty value takes one away, and those not named stay. */
  fields: z
    .array(z.object({ name: nameSchema, value: z.string().trim().max(2000) }))
    .max(200)
    .default([]),
});

function withFields(attributes: Lot['attributes'], fields: { name: string; value: string }[]): Lot['attributes'] {
  const changed = new Map(Object.entries(attributes));
  for (const { name, value } of fields) {
    if (!isOwnField(name)) {
      throw new FieldError(
        'fields',
        `LeafLab keeps "${name}" itself. Choose another name.`,
        `“${name}”由 LeafLab 维护，请换一个名称。`,
      );
    }
    if (value) changed.set(name, value);
    else changed.delete(name);
  }
  return Object.fromEntries(changed);
}

export const lotOperations = {
  /** Newest first, after the one whose code is exactly the search. */
  'lots.search': query(
    'staff',
    z.object({ search: searchSchema, limit: z.number().int().positive().default(50) }),
    ({ workspace }, { search, limit }) => {
      const [{ found }] = workspace.all<{ found: string }>(
        `SELECT json_group_array(id) AS found FROM (
           SELECT id FROM lots WHERE :search = '' OR ${WORDS} LIKE :pattern ESCAPE '\\' ORDER BY id DESC)`,
        { pattern: containing(search), search },
      );
      const ids: number[] = JSON.parse(found);
      const exact = findLot(workspace, search);
      const first = new Set([...(exact ? [exact] : []), ...ids.slice(0, limit)]);
      return { total: ids.length, lots: [...first].slice(0, limit).map((id) => getLot(workspace, id)) };
    },
  ),

  'lots.get': query('staff', ofLot, ({ workspace }, { id }) => ({
    ...getLot(workspace, id),
    projects: workspace.all(
      capturesInView(id)
        .select(['projects.id', 'projects.name', rowCount.as('captures')])
        .groupBy('projects.id'),
    ),
  })),

  /** Null once it is deleted. */
  'lots.code': query(
    'staff',
    ofLot,
    ({ workspace }, { id }) => workspace.get<{ code: string }>('SELECT code FROM lots WHERE id = ?', id)?.code ?? null,
  ),

  /** Adds a lot, or changes what is given of the one with `id`. */
  'lots.save': inWorker(
    command('staff', draftSchema, ({ workspace }, { fields, ...draft }): number =>
      workspace.transact(() => {
        if ((findLot(workspace, draft.code) ?? draft.id) !== draft.id) {
          throw new FieldError(
            'code',
            `Another lot has the code "${draft.code}". Choose a new one.`,
            `已有批次使用批号“${draft.code}”。请换一个。`,
          );
        }
        const id = draft.id ?? ensureLot(workspace, draft.code);
        const lot = getLot(workspace, id);
        updateLot(workspace, { ...lot, ...draft, attributes: withFields(lot.attributes, fields), id });
        return id;
      }),
    ),
    // A new code is written into its captures' names and into every run.
    ({ id, code }, workspace) => id !== undefined && findLot(workspace, code) !== id,
  ),

  'lots.delete': command('staff', ofLot, ({ workspace }, { id }) => {
    try {
      workspace.run('DELETE FROM lots WHERE id = ?', id);
    } catch (error) {
      if (Object(error).code !== 'SQLITE_CONSTRAINT_FOREIGNKEY') throw error;
      throw new LabError(
        'Pictures (perhaps in the bin), scores or a report belong to this lot, so it stays. Pictures can be moved to another lot.',
        '该批次下仍有图片（可能在回收站）、评分或检验报告，无法删除。图片可移到其他批次。',
      );
    }
  }),

  /** The further fields that recent lots have, which a new one is offered. */
  'lots.fieldNames': query('staff', nothing, ({ workspace }) => {
    const sql =
      'SELECT DISTINCT key FROM (SELECT attributes FROM lots ORDER BY id DESC LIMIT 200), json_each(attributes)';
    return workspace
      .all<{ key: string }>(sql)
      .map(({ key }) => key)
      .filter(isOwnField);
  }),

  'lots.labels': media(
    'staff',
    z.object({ ids: z.array(idSchema).max(MAX_LABELS), language: z.enum(LANGUAGES) }),
    async ({ workspace }, { ids, language }) =>
      (await import('./lotLabels.ts')).lotLabels(
        ids.map((id) => getLot(workspace, id)),
        language,
      ),
  ),
};
