import type { writeFile } from 'node:fs/promises';
import type { Field } from '../../../shared/fields.ts';
import type { Outline, Size } from '../../../shared/geometry/outline.ts';
import type { Subject } from '../../../shared/segmentation.ts';
import type { NewObject } from '../../store/objects.ts';
import type { Cell } from '../../tables/writeTable.ts';
import type { CaptureRow } from '../exporting/captureRows.ts';
import type { ImportSource } from '../importing/source.ts';
import type { TransferLog } from '../transferLog.ts';
import type { Author, PictureLine } from './companion.ts';

/** Values of fields as a file has them, by the field's name. */
export type Written = Record<string, string>;

export interface AnnotatedShape {
  outline: Outline;
  className?: string;
  /** Its attributes. */
  values?: Written;
  /** Shared by shapes that the file holds together, as a piece and its parts. */
  group?: string | null;
  /** A region within a piece, and no piece itself. */
  isPart?: boolean;
  /** Known only of LeafLab's own. */
  origin?: NewObject['origin'];
  author?: Author;
}

/** A picture to import, and what is known of it. */
export interface Item {
  /** One of the source's pictures, or a name for `embedded`. */
  name: string;
  embedded?: Uint8Array;
  /** The file that labels it. */
  annotation?: string;
  /** For the whole picture. */
  className?: string;
  /** Without these, its pieces are found. */
  shapes?: AnnotatedShape[];
  parts?: AnnotatedShape[];
  /** Its own annotation file says that nothing is in it. */
  empty?: boolean;
  /** The size that the annotation states, or `unit` where coordinates are fractions of the picture. */
  frame?: Size | 'unit';
  lot?: string;
  /** From the label table, for each of its pieces. */
  values?: { file: string; written: Written };
  attributes?: Record<string, string>;
  /** What LeafLab noted of it, if it comes from an export. */
  exported?: PictureLine;
}

/** A capture to export. */
export interface ExportCapture extends Size {
  capture: CaptureRow;
  /** Safe on any file system, and unique even without its extension. */
  name: string;
  /** Upright as stored, so that tools which ignore EXIF agree with the shapes. */
  bytes: Uint8Array;
  /** For the whole picture, in a `whole` project. */
  className?: string;
  /** Pieces first, then any parts. */
  shapes: AnnotatedShape[];
  /** Someone has checked that nothing is in it. */
  empty: boolean;
  lot: string | null;
  /** The user's own columns, for labels.csv. */
  cells: Cell[];
}

export interface ExportDataset {
  subject: Subject;
  classes: string[];
  /** Those that shapes may have values of. */
  fields: Field[];
  samples(): AsyncIterable<ExportCapture>;
  outlines(): Iterable<Outline>;
}

/** The folder being exported to. */
export interface ExportFolder {
  log: TransferLog;
  write(name: string, content: Parameters<typeof writeFile>[1]): Promise<void>;
  /** Writes a sample's picture, and counts it with the objects written for it. */
  addPicture(name: string, sample: ExportCapture, objects: number): Promise<void>;
}

export interface Format {
  holdsShapes: boolean;
  /** Its shapes have attributes, which carry the fields. */
  holdsValues?: boolean;
  /** What marks an annotation file of this format. */
  marks?: { extension: string; test(content: string, file: string, source: ImportSource): boolean };
  /** Reports what it cannot use to the source's log, and adds to `classes` in the set's own order. */
  read(source: ImportSource, classes: Set<string>): AsyncIterable<Item>;
  write(dataset: ExportDataset, target: ExportFolder): Promise<void>;
}
