import { sql } from 'kysely';
import { z } from 'zod';
import type { Doubt } from '../../shared/finding.ts';
import { type Box, boundsOf, boxWithin } from '../../shared/geometry/outline.ts';
import { idSchema, ofProject } from '../../shared/schemas.ts';
import { text } from '../../shared/text.ts';
import { getCapture } from '../store/captures.ts';
import { capturesOf } from '../store/live.ts';
import { listDismissed, listObjects } from '../store/objects.ts';
import { among } from '../store/query.ts';
import { countCaptures } from '../store/tallies.ts';
import { forgetFinder, storedFinder } from '../workspace/finders.ts';
import { command, job, query } from '../workspace/operation.ts';
import { getProject } from '../workspace/projects.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { backgroundPixelsOf } from './pixels/client.ts';
import { ofCapture } from './schemas.ts';
import { outlineAgain } from './segmentation.ts';
import { outlinesOf } from './shapes.ts';

const WORDS = text('Outlined the unfinished pictures again', '重新勾画未完成的图片');

/** One finished picture to learn from, and one to check by. */
const ENOUGH = 2;
/** The status is asked for after every edit, so it looks at only so many pictures. */
const LOOKED_AT = 500;

/** Unfinished pictures whose first outline was imported. */
function countImported(workspace: Workspace, projectId: number): number {
  const unfinished = capturesOf(projectId).where('state', '=', 'open').where('source', '!=', 'sorter');
  const origin = sql<string>`(SELECT origin FROM objects WHERE capture_id = captures.id AND deleted_at IS NULL LIMIT 1)`;
  return workspace
    .all(unfinished.select(origin.as('origin')).limit(LOOKED_AT))
    .filter((first) => first.origin === 'imported').length;
}

function areAlike(a: Box, b: Box): boolean {
  const { width, height } = boxWithin(a, b);
  return width > 0 && 2 * width * height > Math.max(a.width * a.height, b.width * b.height);
}

export const finderOperations = {
  'finder.status': query('staff', ofProject, ({ workspace }, { projectId }) => ({
    isLearned: storedFinder(workspace, getProject(workspace, projectId))?.finder !== undefined,
    hasExamples: countCaptures(workspace, projectId).done + countImported(workspace, projectId) >= ENOUGH,
  })),

  /** Learns from the outlines as they are now, and outlines the unfinished pictures again. */
  'finder.teach': job('staff', ofProject, async (context, { projectId }) => {
    const { cameOutlined, trainFinder } = await import('../models/finder.ts');
    const { chosen, candidates } = (await trainFinder(context, { projectId })).report;
    const { segmentation } = getProject(context.workspace, projectId);
    // A class that a piece has only from its folder is nobody's work, and the new outlines take it.
    const settings = { segmentation, redrawInherited: true, findDismissed: false };
    return {
      chosen,
      candidates,
      ...(await outlineAgain(context, { projectId, words: WORDS }, settings, cameOutlined)),
    };
  }),

  /** Stored outlines and trained models stay as they are. */
  'finder.forget': command('staff', ofProject, ({ workspace }, { projectId }) => forgetFinder(workspace, projectId)),

  /** Where an unfinished picture's outlines may be wrong. What a person has drawn or deleted is not in doubt. */
  'finder.doubts': query('staff', ofCapture, async (context, { captureId }): Promise<Doubt[]> => {
    const { workspace } = context;
    const capture = getCapture(workspace, captureId);
    const { subject, segmentation } = getProject(workspace, capture.projectId);
    if (subject !== 'many' || capture.state !== 'open' || capture.source === 'sorter') return [];
    const objects = listObjects(workspace, captureId);
    const decided = [...objects.filter(({ origin }) => origin !== 'found'), ...listDismissed(workspace, captureId)];
    const settled = outlinesOf(decided).map(boundsOf);
    const doubts = await backgroundPixelsOf(context).run('doubts', {
      capture,
      segmentation,
      outlines: outlinesOf(objects),
    });
    return doubts
      .map(({ kind, boxes }) => ({ kind, boxes: boxes.filter((box) => !settled.some((one) => areAlike(box, one))) }))
      .filter(({ boxes }) => boxes.length > 0);
  }),

  /** Those of the pictures that scored a finder which are still there. */
  'finder.pictures': query('staff', ofProject.extend({ ids: z.array(idSchema) }), ({ workspace }, { projectId, ids }) =>
    workspace.all(
      capturesOf(projectId).select(['id', 'name', 'hash', 'width', 'height']).where('id', 'in', among(ids)),
    ),
  ),
};
