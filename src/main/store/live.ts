// Where queries of captures and objects begin. A live capture is outside the bin, and a live object is not deleted.
import { type SelectQueryBuilder, sql } from 'kysely';
import type { Capture } from './captures.ts';
import { db, indexedBy } from './query.ts';
import type { Tables } from './schema.ts';

export type LiveQuery<Table extends keyof Tables> = SelectQueryBuilder<Tables, Table, object>;

/** Only a station's captures have one. Spelled as in the indexes. */
export const PORTION = sql<number | null>`settings ->> 'portion'`;

export function liveCaptures(index?: string): LiveQuery<'captures'> {
  return db.selectFrom(index ? indexedBy('captures', index) : 'captures').where('captures.deletedAt', 'is', null);
}

export function capturesOf(projectId: number, index?: string): LiveQuery<'captures'> {
  return liveCaptures(index).where('captures.projectId', '=', projectId);
}

/** In every project. Null, for no lot, finds none. */
export function capturesInLot(lotId: number | null): LiveQuery<'captures'> {
  return liveCaptures('captures_by_lot').where('lotId', '=', lotId);
}

/** The captures of a lot that the workspace shows: neither they nor their project are in the bin. */
export function capturesInView(lotId: number): LiveQuery<'captures' | 'projects'> {
  return capturesInLot(lotId).innerJoin('projects', 'projects.id', 'projectId').where('projects.deletedAt', 'is', null);
}

/** With those whose capture is in the bin. */
export function liveObjects(index?: string): LiveQuery<'objects'> {
  return db.selectFrom(index ? indexedBy('objects', index) : 'objects').where('objects.deletedAt', 'is', null);
}

export function objectsOf(projectId: number, index?: string): LiveQuery<'objects'> {
  return liveObjects(index).where('objects.projectId', '=', projectId);
}

export function objectsIn(captureId: number): LiveQuery<'objects'> {
  return liveObjects().where('captureId', '=', captureId);
}

/** Neither they nor their class are deleted. */
export function liveParts(): LiveQuery<'parts' | 'partClasses'> {
  return db
    .selectFrom('parts')
    .innerJoin('partClasses', 'partClasses.id', 'partClassId')
    .where('parts.deletedAt', 'is', null)
    .where('partClasses.deletedAt', 'is', null);
}

/** Each live object of some captures, beside its capture. A cross join makes SQLite find the captures first. */
export function withObjects(captures: LiveQuery<'captures'>): LiveQuery<'captures' | 'objects'> {
  return captures
    .crossJoin('objects')
    .whereRef('objects.captureId', '=', 'captures.id')
    .where('objects.deletedAt', 'is', null);
}

/** A project's live objects in live captures of one kind. The cast leaves their outlines as JSON. */
export const samplesOf = (projectId: number, kind: Capture['kind']) =>
  objectsOf(projectId)
    .innerJoin('captures', 'captures.id', 'captureId')
    .leftJoin('lots', 'lots.id', 'lotId')
    .select([
      'code as lot',
      'hash as picture',
      'width',
      'height',
      'mmPerPixel',
      sql<string>`CAST(outline AS TEXT)`.as('outline'),
    ])
    .where('captures.deletedAt', 'is', null)
    .where('kind', '=', kind);
