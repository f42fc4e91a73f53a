import { LABEL_SOURCES, type WallFilter, type WallOrder } from '../../../shared/labeling.ts';
import type { EngineContext } from '../../workspace/operation.ts';
import { type Assistant, assistantOf } from '../assist/assistant.ts';
import { type Catalogue, catalogueOf } from './catalogue.ts';
import { sortByKey } from './sortByKey.ts';

/** One project's objects, with what the assistant makes of them. */
export interface Wall {
  projectId: number;
  catalogue: Catalogue;
  assistant: Assistant;
}

export async function wallOf(context: EngineContext, projectId: number): Promise<Wall> {
  return { projectId, catalogue: await catalogueOf(context), assistant: assistantOf(context, projectId) };
}

/** The ids of the objects that pass every part of a filter, in the order that they were added. */
export function filterWall({ projectId, catalogue, assistant }: Wall, filter: WallFilter): Int32Array {
  const { project, lot, label, source, operator, confirmed, fromSorter, sortersClass } = catalogue.facts;
  const { classId = 0, lotId = 0, operatorId = 0, state } = filter;
  const sourceCode = filter.source ? LABEL_SOURCES.indexOf(filter.source) + 1 : 0;
  const wantsLabel = state === 'labelled' || state === 'disputed';
  const guessed = assistant.guesses.classIds;
  const ids = new Int32Array(catalogue.end);
  let count = 0;
  for (let id = 1; id < ids.length; id++) {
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

/** How many objects each lot has of each class. Null stands for no lot, or for no label. */
export function countWall({
  projectId,
  catalogue,
}: Wall): { lotId: number | null; classId: number | null; count: number }[] {
  const { project, lot, label } = catalogue.facts;
  const byLot: number[][] = [];
  for (let id = 1; id < catalogue.end; id++) {
    if (project[id] !== projectId) continue;
    byLot[lot[id]] ??= [];
    const counts = byLot[lot[id]];
    counts[label[id]] = (counts[label[id]] ?? 0) + 1;
  }
  return byLot.flatMap((counts, lotId) =>
    counts.flatMap((count, classId) => ({ lotId: lotId || null, classId: classId || null, count })),
  );
}
