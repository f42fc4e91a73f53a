import { sql } from 'kysely';
import type { Size } from '../../shared/geometry/outline.ts';
import { text } from '../../shared/text.ts';
import { found } from '../workspace/found.ts';
import { type Original, registerOriginal } from '../workspace/originals.ts';
import { now, type Workspace } from '../workspace/workspace.ts';
import { capturesOf, liveObjects, objectsIn } from './live.ts';
import { addObject, type Label, labelColumns, type NewObject } from './objects.ts';
import { addPart, everHadParts, type NewPart } from './parts.ts';
import { among, compiledOnce, db, rowCount } from './query.ts';

export interface Capture extends Size {
  id: number;
  projectId: number;
  name: string;
  kind: 'image' | 'cube';
  hash: string;
  /** The pixels before calibration, where they differ. */
  rawHash: string | null;
  mmPerPixel: number | null;
  lotId: number | null;
  classId: number | null;
  operatorId: number | null;
  source: 'import' | 'camera' | 'simulated' | 'sorter';
  settings: Record<string, unknown>;
  attributes: Record<string, string | number>;
  state: 'open' | 'done' | 'empty';
  /** Every part is outlined, so a piece without parts has none. */
  partsDone: boolean;
  takenAt: string | null;
  createdAt: string;
  deletedAt: string | null;
}

type Optional = 'kind' | 'mmPerPixel' | 'lotId' | 'operatorId' | 'settings' | 'attributes' | 'state' | 'takenAt';

export interface NewCapture
  extends Size,
    Pick<Capture, 'projectId' | 'name' | 'source'>,
    Partial<Pick<Capture, Optional>> {
  original: Original;
  /** The pixels before calibration. */
  raw?: Original;
  objects: NewObject[];
  parts?: NewPart[];
  /** For the whole picture: every object without a label of its own takes it. */
  label?: Label;
}

const RECENT_FRAMES = 200;
const MOST_TWINS = 20;

const withId = compiledOnce((id: number) => db.selectFrom('captures').selectAll().where('id', '=', id));

/** In the bin or not. Undefined once it was emptied from there. */
export const findCapture = (workspace: Workspace, id: number): Capture | undefined => workspace.get(withId(id));

export function getCapture(workspace: Workspace, id: number): Capture {
  return found(findCapture(workspace, id), text('capture', '图片'));
}

/** What most of a project's newest captures are. */
export function commonestKind(workspace: Workspace, projectId: number): Capture['kind'] {
  const newest = capturesOf(projectId).select('kind').orderBy('id', 'desc').limit(1000).as('newest');
  const kinds = db.selectFrom(newest).select('kind').groupBy('kind').orderBy(rowCount, 'desc').orderBy('kind');
  return workspace.get(kinds)?.kind ?? 'image';
}

/** The recent picture with the most pieces. What a sorter handed back is a cut-out of one piece, and no frame. */
export function fullestFrame(
  workspace: Workspace,
  projectId: number,
): (Pick<Capture, 'hash' | 'mmPerPixel'> & { pieces: number | null }) | undefined {
  const frames = capturesOf(projectId).where('kind', '=', 'image').where('source', '!=', 'sorter');
  const recent = frames.select(['id', 'hash', 'mmPerPixel']).orderBy('id', 'desc').limit(RECENT_FRAMES).as('recent');
  const pieces = liveObjects()
    .select(rowCount.as('count'))
    .where('captureId', '=', sql.ref<number>('recent.id'))
    .as('pieces');
  return workspace.get(db.selectFrom(recent).select(['hash', 'mmPerPixel', pieces]).orderBy('pieces', 'desc'));
}

/** @returns How many there were. */
export function updateCaptures(workspace: Workspace, ids: readonly number[], change: Partial<Capture>): number {
  return workspace.run(db.updateTable('captures').set(change).where('id', 'in', among(ids)));
}

const withName = (projectId: number, name: string) =>
  db.selectFrom('captures').select(['id', 'hash']).where('projectId', '=', projectId).where('name', '=', name);
const named = compiledOnce(withName);
const sameFile = compiledOnce((projectId: number, name: string, hash: string) =>
  withName(projectId, name).where('hash', '=', hash),
);

/** In the bin or not. */
export function capturesNamed(workspace: Workspace, projectId: number, name: string): Pick<Capture, 'id' | 'hash'>[] {
  return workspace.all(named(projectId, name));
}

const twins = compiledOnce((projectId: number, hash: string, id: number) =>
  capturesOf(projectId)
    .select(['id', 'name'])
    .where('hash', '=', hash)
    .where('id', '!=', id)
    .limit(sql.lit(MOST_TWINS)),
);

/** Some of the project's other live captures of the same picture. */
export function twinsOf(
  workspace: Workspace,
  { projectId, hash, id }: Pick<Capture, 'projectId' | 'hash' | 'id'>,
): Pick<Capture, 'id' | 'name'>[] {
  return workspace.all(twins(projectId, hash, id));
}

const namedAlike = compiledOnce((projectId: number, hash: string, name: string) => {
  const endsAlike = sql<boolean>`(substr('/' || name, -length(${name}) - 1) = '/' || ${name} OR substr(${name}, -length(name) - 1) = '/' || name)`;
  const same = db.selectFrom('captures').select('name').where('projectId', '=', projectId).where('hash', '=', hash);
  return same.where(endsAlike).orderBy(sql`name != ${name}, deleted_at IS NOT NULL`);
});

/** A file that came with a folder above or below the one chosen now has more or fewer folders in its name. */
export function earlierName(workspace: Workspace, { projectId, original, name }: NewCapture): string | undefined {
  return workspace.get(namedAlike(projectId, original.hash, name))?.name;
}

/** Records a capture with its objects. The same bytes under the same name add nothing. */
export function addCapture(workspace: Workspace, capture: NewCapture): { id: number; added: boolean } {
  const { projectId, name, original, raw, label } = capture;
  return workspace.transact(() => {
    const existing = workspace.get(sameFile(projectId, name, original.hash));
    if (existing) return { id: existing.id, added: false };

    registerOriginal(workspace, original);
    if (raw) registerOriginal(workspace, raw);
    const id = workspace.insert('captures', {
      projectId,
      name,
      kind: capture.kind ?? 'image',
      hash: original.hash,
      rawHash: raw?.hash,
      width: capture.width,
      height: capture.height,
      mmPerPixel: capture.mmPerPixel,
      lotId: capture.lotId,
      classId: label?.classId,
      operatorId: capture.operatorId,
      source: capture.source,
      settings: capture.settings ?? {},
      attributes: capture.attributes ?? {},
      state: capture.state ?? 'open',
      takenAt: capture.takenAt,
      createdAt: now(),
    } satisfies Partial<Capture>);
    for (const object of capture.objects)
      addObject(workspace, { id, projectId }, { ...object, label: object.label ?? label });
    for (const part of capture.parts ?? []) addPart(workspace, id, part);
    return { id, added: true };
  });
}

const everHeld = compiledOnce((id: number) => db.selectFrom('objects').select('classId').where('captureId', '=', id));

export interface Completion {
  binned: boolean;
  completed: boolean;
  tookObjects: boolean;
  tookParts: boolean;
  /** It has another class, lot or number of objects, and keeps its own. */
  differs: boolean;
}

/** Gives a capture that is imported again the lot, attributes, class, objects and parts that it lacks. It overwrites nothing. */
export function completeCapture(workspace: Workspace, id: number, offered: NewCapture): Completion {
  const { label, objects, parts = [] } = offered;
  const own = getCapture(workspace, id);
  const held = workspace.all(everHeld(id));
  const labelled = held.filter((object) => object.classId !== null).length;
  const tookObjects = held.length === 0 && objects.length > 0 && own.state === 'open';
  const tookClass = label !== undefined && own.classId === null && labelled === 0;
  const attributes = { ...offered.attributes, ...own.attributes };
  const lotId = own.lotId ?? offered.lotId ?? null;
  const classId = tookClass ? label.classId : own.classId;
  const completed =
    tookObjects ||
    tookClass ||
    lotId !== own.lotId ||
    Object.keys(attributes).length > Object.keys(own.attributes).length;

  if (completed) {
    updateCaptures(workspace, [id], { classId, attributes });
    // By itself, since a trigger may then rewrite the name and attributes.
    updateCaptures(workspace, [id], { lotId });
  }
  if (tookObjects) for (const object of objects) addObject(workspace, own, { ...object, label: object.label ?? label });
  else if (tookClass)
    workspace.run(db.updateTable('objects').set(labelColumns(label)).where('id', 'in', objectsIn(id).select('id')));
  const otherObjects =
    !tookObjects &&
    objects.length > 0 &&
    (objects.length !== held.length || objects.filter((object) => object.label).length > labelled);
  const ownClasses = classId === null ? held.flatMap((object) => object.classId ?? []) : [classId];
  const otherClass = label !== undefined && ownClasses.some((one) => one !== label.classId);
  const differs = otherObjects || otherClass || (offered.lotId ?? lotId) !== lotId;
  // Beside other objects, the parts may be here already as pieces.
  const tookParts = parts.length > 0 && !otherObjects && !everHadParts(workspace, id);
  if (tookParts) for (const part of parts) addPart(workspace, id, part);
  return { binned: own.deletedAt !== null, completed: completed || tookParts, tookObjects, tookParts, differs };
}
