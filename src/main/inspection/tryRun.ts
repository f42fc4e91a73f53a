// How any stored run would judge lots, beside the method in force. No result changes.

import type { LotTrial } from '../../shared/inspection/result.ts';
import { argMax, mean } from '../../shared/vector.ts';
import { getRun, type Run } from '../models/runs.ts';
import type { Capture } from '../store/captures.ts';
import { readValues } from '../store/fieldLabels.ts';
import { capturesOf } from '../store/live.ts';
import { listObjects } from '../store/objects.ts';
import { db } from '../store/query.ts';
import { listFields } from '../workspace/fields.ts';
import { getLot } from '../workspace/lots.ts';
import type { JobContext } from '../workspace/operation.ts';
import { now, type Workspace } from '../workspace/workspace.ts';
import { correctionOf } from './correction.ts';
import { inspectionFrom, learnedFrom } from './inspect.ts';
import { judgePortions } from './judgePortions.ts';
import { releaseInForce, releaseOf } from './methods.ts';
import { capturesFor, type Portion, pieceNear, portionOf, storedJudgement } from './portions.ts';

const RECENT_LOTS = 10;

function recentLots(workspace: Workspace, projectId: number): number[] {
  const lots = capturesOf(projectId).select('lotId').where('lotId', 'is not', null).groupBy('lotId');
  const recent = lots.orderBy(db.fn.max('id'), 'desc').limit(RECENT_LOTS);
  return workspace.all(recent).flatMap(({ lotId }) => lotId ?? []);
}

/** For each lot. */
async function portionsBy(context: JobContext, run: Run, lotIds: number[]): Promise<Portion[][]> {
  const { workspace } = context;
  const lots = lotIds.map((lotId) => capturesFor(workspace, run, lotId));
  const judged = new Map(lots.flat().map((capture) => [capture, storedJudgement(workspace, run, capture)]));
  const waiting = lots.flat().filter((capture) => !judged.get(capture));
  await judgePortions(context, run, waiting, (capture, { doubts, pieces }) => judged.set(capture, { doubts, pieces }));
  return lots.map((captures) => captures.map((capture) => portionOf(workspace, run, capture, judged.get(capture))));
}

/** A labelled piece that the run does not find, or whose picture it refuses, counts as wrong. Overrules alone are no fair sample. */
function accuracyOn(workspace: Workspace, { projectId, basis }: Run, portions: Portion[]): LotTrial['score'] {
  const field = listFields(workspace, projectId).find(({ id }) => id === basis.field);
  const hits = portions.flatMap(({ capture, judgement, overrules }) => {
    const pieces = judgement?.doubts.length === 0 ? judgement.pieces : [];
    const objects = listObjects(workspace, capture.id);
    const values =
      field &&
      readValues(
        workspace,
        field,
        objects.map(({ id }) => id),
      );
    const labelled = objects
      .map((object) => (values ? { ...object, classId: values.get(object.id)?.classId ?? null } : object))
      .filter(({ classId }) => classId !== null);
    if (labelled.length <= overrules.size) return [];
    return labelled.map(({ classId, measurements }) => {
      const piece = pieces[basis.subject === 'many' ? pieceNear(pieces, measurements) : 0];
      return Number(piece !== undefined && basis.classes[argMax(piece.outputs)].id === classId);
    });
  });
  return hits.length > 0 ? { samples: hits.length, accuracy: mean(hits), rmse: null } : null;
}

function errorOn(portions: Portion[], truthOf: (capture: Capture) => number): LotTrial['score'] {
  const squares = portions
    .flatMap(({ capture, judgement }) =>
      judgement?.doubts.length === 0 ? judgement.pieces.map(({ outputs }) => (outputs[0] - truthOf(capture)) ** 2) : [],
    )
    .filter(Number.isFinite);
  return squares.length > 0 ? { samples: squares.length, accuracy: null, rmse: Math.sqrt(mean(squares)) } : null;
}

/** By default on the lots that were captured last. */
export async function tryRun(context: JobContext, runId: number, chosen?: number[]): Promise<LotTrial[]> {
  const { workspace } = context;
  const run = getRun(workspace, runId);
  const { target } = run.basis;
  const lotIds = chosen ?? recentLots(workspace, run.projectId);
  const inForce = releaseInForce(workspace, run.projectId);
  const stamp = { id: 0, version: (inForce?.method.version ?? 0) + 1, releasedBy: null, releasedAt: now() };
  const candidate = releaseOf(run, correctionOf(workspace, run), stamp);
  const tried = await portionsBy(context, run, lotIds);
  const released = inForce && inForce.run.id !== runId ? await portionsBy(context, inForce.run, lotIds) : tried;
  return lotIds.map((lotId, at) => {
    const { attributes } = getLot(workspace, lotId);
    return {
      tried: inspectionFrom(workspace, candidate, lotId, tried[at]),
      released: inForce ? inspectionFrom(workspace, inForce, lotId, released[at]) : null,
      learned: learnedFrom(workspace, runId, lotId),
      score:
        target === null
          ? accuracyOn(workspace, run, tried[at])
          : errorOn(tried[at], (capture) => Number.parseFloat(`${capture.attributes[target] ?? attributes[target]}`)),
    };
  });
}
