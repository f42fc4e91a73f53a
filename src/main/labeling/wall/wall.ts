import { LABEL_SOURCES, type WallFilter, type WallOrder } from '../../../shared/labeling.ts';
import { sum } from '../../../shared/vector.ts';
import type { EngineContext } from '../../workspace/operation.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { type Assistant, assistantOf } from '../assist/assistant.ts';
import { type Catalogue, catalogueOf } from './catalogue.ts';
import { classCounts } from './census.ts';
import { sortByKey } from './sortByKey.ts';

/** One project's objects, with what the assistant makes of them. */
export interface Wall {
  workspace: Workspace;
  projectId: number;
  catalogue: Catalogue;
  assistant: Assistant;
}

type Scope = WallFilter & { captureId?: number };

export async function wallOf(context: EngineContext, projectId: number): Promise<Wall> {
  return {
    workspace: context.workspace,
    projectId,
    catalogue: await catalogueOf(context),
    assistant: assistantOf(context, projectId),
  };
}

/** Up to this many objects of a lot are quicker to look up than to sift from the rest. */
const SMALL_LOT = 20_000;

/** The ids of one capture or one small lot, in order. Undefined where every object has to be tried. */
function candidatesOf({ workspace, projectId, catalogue }: Wall, { captureId, lotId }: Scope): number[] | undefined {
  const lot = lotId ? classCounts(catalogue.censusOf(projectId).byLot.get(lotId)) : undefined;
  if (!captureId && !(lot && sum(lot.map(({ count }) => count)) <= SMALL_LOT)) return undefined;
  const captures = captureId
    ? ':captureId'
    : 'SELECT id FROM captures WHERE lot_id = :lotId AND project_id = :projectId';
  const [{ ids }] = workspace.all<{ ids: string }>(
    `SELECT json_group_array(id ORDER BY id) AS ids FROM objects WHERE capture_id IN (${captures})`,
    { captureId, lotId, projectId },
  );
  return JSON.parse(ids);
}

/** The ids of the objects that pass every part of a filter, in the order that they were added. */
export function filterWall(wall: Wall, filter: Scope): Int32Array {
  const { projectId, catalogue, assistant } = wall;
  const { project, lot, label, source, operator, confirmed, fromSorter, sortersClass } = catalogue.facts;
  const { classId = 0, lotId = 0, operatorId = 0, state } = filter;
  const sourceCode = filter.source ? LABEL_SOURCES.indexOf(filter.source) + 1 : 0;
  const wantsLabel = state === 'labelled' || state === 'disputed';
  const guessed = assistant.guesses.classIds;
  const candidates = candidatesOf(wall, filter);
  const ids = new Int32Array(candidates?.length ?? catalogue.end);
  let count = 0;
  for (let at = 0; at < ids.length; at++) {
    const id = candidates ? candidates[at] : at;
    if (project[id] !== projectId || (lotId !== 0 && lot[id] !== lotId)) continue;
    if ((operatorId !== 0 && operator[id] !== operatorId) || (sourceCode !== 0 && source[id] !== sourceCode)) continue;
    if (classId !== 0 && (label[id] || sortersClass[id] || (id < guessed.length && guessed[id])) !== classId) continue;
    if (state !== undefined && (label[id] !== 0) !== wantsLabel) continue;
    if (state === 'sorter' && fromSorter[id] === 0) continue;
    if (state === 'disputed' && (confirmed[id] !== 0 || !assistant.disputes(id, label[id]))) continue;
    ids[count++] = id;
  }
  return ids.subarray(0, count);
}

function confidences({ catalogue, assistant }: Wall): Float32Array {
  const { sortersClass, label } = catalogue.facts;
  const keys = new Float32Array(catalogue.end);
  keys.set(assistant.guesses.confidences);
  for (let id = 1; id < keys.length; id++)
    if (sortersClass[id] !== 0 && label[id] === 0) keys[id] = catalogue.sortersConfidence[id];
  return keys;
}

/** The most telling pieces first, and then the rest from the least confident. */
async function doubts(wall: Wall): Promise<Float32Array> {
  await wall.assistant.catchUp();
  const keys = confidences(wall);
  const { telling } = wall.assistant.guesses;
  for (let id = 1; id < keys.length; id++) keys[id] += telling.length;
  for (const [rank, id] of telling.entries()) keys[id] = rank;
  return keys;
}

async function keysOf(wall: Wall, { by, like }: WallOrder): Promise<Float32Array | undefined> {
  if (by === 'added') return undefined;
  if (by === 'doubt') return doubts(wall);
  if (by === 'confidence') return confidences(wall);
  if (by === 'likeness') return like ? wall.assistant.distancesFrom(like) : undefined;
  return wall.catalogue.measures[by];
}

export async function arrangeWall(wall: Wall, filter: WallFilter, order: WallOrder): Promise<Int32Array> {
  const passed = filterWall(wall, filter);
  const keys = await keysOf(wall, order);
  const ids = keys ? sortByKey(passed, keys) : passed;
  return order.descending ? ids.reverse() : ids;
}
