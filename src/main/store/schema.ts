// The tables as typed queries see them. test/store/schema.test.ts holds these types to the migrations.
import type { Lot } from '../workspace/lots.ts';
import type { Capture } from './captures.ts';
import type { ObjectRow } from './objects.ts';
import type { PartRow } from './parts.ts';

/** A feature adds its own tables where it defines their rows. Columns that no typed query names may be left out. */
export interface Tables {
  captures: Capture;
  objects: ObjectRow;
  parts: PartRow;
  partClasses: { id: number; projectId: number; deletedAt: string | null };
  lots: Omit<Lot, 'supplier'>;
  classes: { id: number; name: string; colour: string; position: number };
  projects: { id: number; name: string; deletedAt: string | null };
  operators: { id: number; name: string };
  movedCaptures: { moveId: number; captureId: number; fromLotId: number | null; portion: number | null };
  watchedFiles: { hash: string; path: string; version: string | null; captureId: number | null };
}
