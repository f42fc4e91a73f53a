import { ofProject } from '../../../shared/schemas.ts';
import { text } from '../../../shared/text.ts';
import { getCapture } from '../../workspace/captures.ts';
import { command, job, query } from '../../workspace/operation.ts';
import { now } from '../../workspace/workspace.ts';
import { recordEdit } from '../history/edit.ts';
import { idsSchema, ofCapture } from '../schemas.ts';
import { countWall, filterWall, wallOf } from '../wall/wall.ts';

export const reviewOperations = {
  /** Objects by lot and class, and the length of each queue. */
  'review.counts': query(ofProject, async (context, { projectId }) => {
    const wall = await wallOf(context, projectId);
    const cells = countWall(wall);
    return {
      cells,
      lots: context.workspace.all<{ id: number; code: string }>(
        'SELECT id, code FROM lots WHERE id IN (SELECT value FROM json_each(?)) ORDER BY code',
        JSON.stringify(cells.map(({ lotId }) => lotId)),
      ),
      disputed: filterWall(wall, { state: 'disputed' }).length,
      fromSorters: filterWall(wall, { state: 'sorter' }).length,
    };
  }),

  'review.progress': query(ofProject, ({ workspace }, { projectId }) => {
    const [progress] = workspace.all<Record<'open' | 'done' | 'empty', number>>(
      `SELECT total(state = 'open') AS open, total(state = 'done') AS done, total(state = 'empty') AS empty
       FROM captures WHERE project_id = ? AND deleted_at IS NULL`,
      projectId,
    );
    return progress;
  }),

  /** Groups of captures that show nearly the same picture, by id. */
  'review.findDuplicates': job(ofProject, async (context, { projectId }) => {
    const { findDuplicates } = await import('./duplicates.ts');
    return findDuplicates(context, projectId);
  }),

  'review.captures': query(ofProject.extend({ ids: idsSchema }), ({ workspace }, { projectId, ids }) =>
    workspace.all<{ id: number; name: string; hash: string; lot: string | null; classId: number | null }>(
      `SELECT c.id, name, hash, code AS lot, class_id AS classId FROM captures c LEFT JOIN lots ON lots.id = lot_id
       WHERE c.id IN (SELECT value FROM json_each(?)) AND +project_id = ? AND deleted_at IS NULL`,
      JSON.stringify(ids),
      projectId,
    ),
  ),

  'review.discard': command(ofCapture, (context, { captureId }) => {
    const { projectId, name } = getCapture(context.workspace, captureId);
    const words = text(`Moved ${name} to the bin`, `将 ${name} 移入回收站`);
    recordEdit(context, { projectId, words }, (edit) => edit.set('captures', captureId, { deleted_at: now() }));
  }),
};
