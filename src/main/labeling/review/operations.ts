import { sql } from 'kysely';
import { z } from 'zod';
import { ofField } from '../../../shared/fields.ts';
import { ofProject } from '../../../shared/schemas.ts';
import { text } from '../../../shared/text.ts';
import { getCapture } from '../../store/captures.ts';
import { countsOf } from '../../store/catalogue/catalogue.ts';
import { classCounts } from '../../store/catalogue/counts.ts';
import { catalogueOf } from '../../store/catalogue/reader.ts';
import { recordEdit } from '../../store/history/edit.ts';
import { liveCaptures } from '../../store/live.ts';
import { among } from '../../store/query.ts';
import { countCaptures } from '../../store/tallies.ts';
import { command, job, query } from '../../workspace/operation.ts';
import { now, type Workspace } from '../../workspace/workspace.ts';
import { idsSchema, ofCapture } from '../schemas.ts';
import { filterWall, wallOf } from '../wall/wall.ts';

function* lotsByCode({ database }: Workspace): Generator<{ id: number; code: string | null }> {
  yield* database.prepare<[], { id: number; code: string }>('SELECT id, code FROM lots ORDER BY code').iterate();
  yield { id: 0, code: null };
}

export const reviewOperations = {
  /** The length of each queue. */
  'review.counts': query('staff', ofField, async (context, place) => {
    const wall = await wallOf(context, place);
    return {
      disputed: (await filterWall(wall, { state: 'disputed' })).size(),
      fromSorters: (await filterWall(wall, { state: 'sorter' })).size(),
    };
  }),

  /** A page of the lots that have objects, in the order of their codes. Objects without a lot come last. */
  'review.lots': query(
    'staff',
    ofField.extend({ offset: z.int().min(0), limit: z.int().positive().max(100) }),
    async (context, { projectId, fieldId, offset, limit }) => {
      const { byLot } = countsOf(await catalogueOf(context, fieldId), projectId);
      const lots = lotsByCode(context.workspace)
        .filter(({ id }) => byLot.has(id))
        .drop(offset)
        .take(limit)
        .map((lot) => ({ ...lot, classes: classCounts(byLot.get(lot.id)?.classes) }));
      return { total: byLot.size, lots: lots.toArray() };
    },
  ),

  'review.progress': query('staff', ofProject, ({ workspace }, { projectId }) => {
    const { open, done, empty } = countCaptures(workspace, projectId);
    return { open, done, empty };
  }),

  /** Groups of captures that show nearly the same picture, by id. */
  'review.findDuplicates': job('staff', ofProject, async (context, { projectId }) => {
    const { findDuplicates } = await import('./duplicates.ts');
    return findDuplicates(context, projectId);
  }),

  'review.captures': query('staff', ofProject.extend({ ids: idsSchema }), ({ workspace }, { projectId, ids }) =>
    workspace.all(
      liveCaptures()
        .leftJoin('lots', 'lots.id', 'lotId')
        .select(['captures.id', 'name', 'hash', 'code as lot', 'classId'])
        .where('captures.id', 'in', among(ids))
        // The plus keeps SQLite from walking the project's index.
        .where(sql`+project_id`, '=', projectId),
    ),
  ),

  'review.discard': command('staff', ofCapture, (context, { captureId }) => {
    const { projectId, name } = getCapture(context.workspace, captureId);
    const words = text(`Moved ${name} to the bin`, `将 ${name} 移入回收站`);
    recordEdit(context, { projectId, words }, (edit) => edit.set('captures', captureId, { deletedAt: now() }));
  }),
};
