import { CLASS_FIELD, classesWith } from '../../../shared/fields.ts';
import type { FieldCondition, WallFilter, WallOrder } from '../../../shared/labeling.ts';
import { IdSet } from '../../store/catalogue/byId.ts';
import { type Catalogue, countsOf, type Facet, membersOf } from '../../store/catalogue/catalogue.ts';
import { firstByKey, firstIds, keysFrom } from '../../store/catalogue/keys.ts';
import { catalogueOf, measuresOf } from '../../store/catalogue/reader.ts';
import { objectsIn } from '../../store/live.ts';
import { fieldOfClass } from '../../workspace/classes.ts';
import { listFields } from '../../workspace/fields.ts';
import type { EngineContext } from '../../workspace/operation.ts';
import { type Assistant, assistantOf, type ProjectField } from '../assist/assistant.ts';

/** One project's objects with their labels in one field, and what the assistant makes of them. */
export interface Wall {
  context: EngineContext;
  projectId: number;
  catalogue: Catalogue;
  assistant: Assistant;
}

type Scope = WallFilter & { captureId?: number };

export async function wallOf(context: EngineContext, { projectId, fieldId }: ProjectField): Promise<Wall> {
  const assistant = assistantOf(context, { projectId, fieldId });
  return { context, projectId, catalogue: await catalogueOf(context, fieldId), assistant };
}

/** The objects whose label meets a condition. A suggestion meets none. */
async function meeting({ context, projectId }: Wall, { classId, least, most }: FieldCondition): Promise<IdSet> {
  const fieldId = fieldOfClass(context.workspace, classId);
  const field = listFields(context.workspace, projectId).find(({ id }) => id === fieldId);
  const catalogue = await catalogueOf(context, field?.byClass ? CLASS_FIELD : fieldId);
  const set = new IdSet();
  for (const id of field?.byClass ? classesWith(field, classId) : [classId])
    set.union(membersOf(catalogue, `class ${id}`));
  set.intersection(membersOf(catalogue, 'labelled'));
  if (least === undefined && most === undefined) return set;
  // The catalogue's numbers have single precision.
  const [low, high, { numbers }] = [Math.fround(least ?? -Infinity), Math.fround(most ?? Infinity), catalogue];
  for (let id = 0; id < numbers.length; id++) if (numbers[id] < low || numbers[id] > high) set.remove(id);
  return set;
}

function inLot({ catalogue, projectId }: Wall, lotId: number): IdSet {
  const { first = 1, last = 0 } = countsOf(catalogue, projectId).byLot.get(lotId) ?? {};
  const set = new IdSet();
  for (let id = first; id <= last; id++) if (catalogue.lotOf[id] === lotId) set.add(id);
  return set;
}

/** The objects that pass every part of a filter, as a set of the caller's own. */
export async function filterWall(wall: Wall, scope: Scope): Promise<IdSet> {
  const { captureId, lotId, classId, operatorId, source, state, where = [] } = scope;
  const met = await Promise.all(where.map((condition) => meeting(wall, condition)));
  const { context, projectId, catalogue, assistant } = wall;
  const { sure, byClass, numbers } = assistant.guesses;
  const having = (facet: Facet): IdSet => membersOf(catalogue, facet);
  const set = having(`project ${projectId}`).clone();
  for (const others of met) set.intersection(others);
  if (captureId)
    set.intersection(new IdSet(context.workspace.all(objectsIn(captureId).select('id')).map(({ id }) => id)));
  if (lotId) set.intersection(inLot(wall, lotId));
  if (operatorId) set.intersection(having(`operator ${operatorId}`));
  if (source) set.intersection(having(`source ${source}`));
  if (classId) {
    // The assistant's guess counts only where neither a person nor a sorter has given a class.
    const guessed = byClass.get(classId)?.clone().difference(having('classed'));
    set.intersection(guessed?.union(having(`class ${classId}`)) ?? having(`class ${classId}`));
  }
  if (state) set[state === 'labelled' || state === 'disputed' ? 'intersection' : 'difference'](having('labelled'));
  if (state === 'sorter') set.intersection(having('fromSorter'));
  if (state === 'disputed') {
    set.intersection(sure).difference(having('confirmed'));
    for (const id of assistant.unknownClasses) set.difference(having(`class ${id}`));
    for (const [id, guessed] of numbers ? [] : byClass) set.difference(guessed.new_intersection(having(`class ${id}`)));
  }
  return set;
}

function byConfidence({ catalogue, assistant }: Wall, set: IdSet, limit: number, descending: boolean): Int32Array {
  const except = { among: membersOf(catalogue, 'suggested'), values: catalogue.sortersConfidences };
  return firstByKey(set, { ...assistant.guesses.confidences, except }, limit, descending);
}

/** The most telling pieces first, and then the rest from the least confident. */
function byDoubt(wall: Wall, set: IdSet, limit: number, descending: boolean): Int32Array {
  const telling = wall.assistant.guesses.telling.filter((id) => set.has(id));
  for (const id of telling) set.remove(id);
  const rest = byConfidence(wall, set, limit, descending);
  const ids = new Int32Array(telling.length + rest.length);
  ids.set(descending ? telling.reverse() : telling, descending ? rest.length : 0);
  ids.set(rest, descending ? 0 : telling.length);
  return ids.subarray(0, Math.min(ids.length, limit));
}

/** Pieces without a number come last. */
function byNumber({ catalogue }: Wall, set: IdSet, limit: number, descending: boolean): Int32Array {
  const { numbers } = catalogue;
  const labelled = membersOf(catalogue, 'labelled');
  let least = 0;
  for (let id = 0; id < numbers.length; id++) least = Math.min(least, numbers[id]);
  // No key may be negative.
  const keys = keysFrom(least < 0 ? numbers.map((number) => number - least) : numbers);
  const first = firstByKey(set.new_intersection(labelled), keys, limit, descending);
  const rest = firstIds(set.difference(labelled), limit);
  const ids = new Int32Array(first.length + rest.length);
  ids.set(first);
  ids.set(rest, first.length);
  return ids.subarray(0, Math.min(ids.length, limit));
}

async function firstInOrder(wall: Wall, set: IdSet, order: WallOrder, limit: number): Promise<Int32Array> {
  const { by, like, descending } = order;
  if (by === 'confidence') return byConfidence(wall, set, limit, descending);
  if (by === 'number') return byNumber(wall, set, limit, descending);
  if (by === 'doubt') return byDoubt(wall, set, limit, descending);
  if (by === 'likeness' && like) return firstByKey(set, await wall.assistant.distancesFrom(like), limit, descending);
  if (by === 'likeness' || by === 'added') return firstIds(set, limit, descending);
  return firstByKey(set, (await measuresOf(wall.context))[by], limit, descending);
}

function newestOf({ catalogue, projectId }: Wall): number {
  return firstIds(membersOf(catalogue, `project ${projectId}`), 1, true).at(0) ?? 0;
}

/** The first `limit` ids in order, and how many pass the filter. Objects added after the id `newest` are left out. */
export async function arrangeWall(
  wall: Wall,
  filter: WallFilter,
  order: WallOrder,
  { limit = Infinity, newest = newestOf(wall) }: { limit?: number; newest?: number },
): Promise<{ ids: Int32Array; total: number; newest: number }> {
  if (order.by === 'doubt') await wall.assistant.catchUp();
  const known = new IdSet();
  known.addRange(0, Math.min(newest + 1, wall.catalogue.kindOf.length));
  const set = (await filterWall(wall, filter)).intersection(known);
  const total = set.size();
  return { total, newest, ids: await firstInOrder(wall, set, order, limit) };
}
