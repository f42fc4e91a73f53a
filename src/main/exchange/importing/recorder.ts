import { posix } from 'node:path';
import { LabError } from '../../../shared/errors.ts';
import { findByName, nameKey } from '../../../shared/names.ts';
import { type Text, text } from '../../../shared/text.ts';
import { pixelInput } from '../../recipes/inputs.ts';
import { Cache } from '../../store/cache.ts';
import {
  addCapture,
  completeCapture,
  earlierName,
  type NewCapture,
  twinsOf,
  updateCaptures,
} from '../../store/captures.ts';
import { recordCube } from '../../store/cubes.ts';
import { inputKey } from '../../store/extraction.ts';
import type { Label } from '../../store/objects.ts';
import { sampleKey } from '../../store/sample.ts';
import { knownAs } from '../../workspace/authors.ts';
import { ensureClass, listClasses } from '../../workspace/classes.ts';
import type { NewField } from '../../workspace/fields.ts';
import { ensureLot } from '../../workspace/lots.ts';
import type { Context } from '../../workspace/operation.ts';
import { registerOriginal } from '../../workspace/originals.ts';
import { ensurePartClass } from '../../workspace/partClasses.ts';
import { createProject, findProject, getProject, type Project } from '../../workspace/projects.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import type { Author, PictureLine } from '../formats/companion.ts';
import type { Item } from '../formats/format.ts';
import type { TransferLog } from '../transferLog.ts';
import type { Companion } from './companion.ts';
import { FieldRecorder } from './fieldRecorder.ts';
import { withoutExtension } from './pictureIndex.ts';
import { type Prepared, readerFor } from './readers.ts';

const MAX_CLASSES = 2000;
const MAX_NAME_LENGTH = 200;

const NO_PIECE = text('Pictures in which no piece was found', '未找到物料的图片');
const COMPLETED = text(
  'Pictures already here that gained the class, lot, attributes or shapes that they lacked',
  '已有图片中补上了所缺类别、批次、属性或形状的',
);
const KEPT = text(
  'Pictures already here that keep their own, different labels or lot',
  '已有图片中保留了原有标注或批次的',
);
const IN_BIN = text('Pictures already in the bin, where they can be restored', '已在回收站中的图片（可从回收站还原）');
/** `Stalk.` and `ｓｔａｌｋ` are slips for `stalk`. */
export const classKey = (name: string): string => nameKey(name).replace(/(?<=[\p{L}\p{N}])[.。,、;]$/u, '');

const archivedClass = (name?: string): Text =>
  text(
    `The class "${name}" is archived. Bring it back under Classes, and import again.`,
    `类别“${name}”已归档。请在“类别”中恢复后重新导入。`,
  );

export interface ImportCounts {
  /** Captures added. */
  images: number;
  /** Outlines added; the full frame of a `whole` capture is none. */
  objects: number;
  /** Files that were already here under the same name, with more or fewer folders in front. */
  duplicates: number;
  /** Captures added whose bytes were already here under another name. */
  twins: number;
}

interface Target extends Pick<Project, 'name' | 'subject' | 'segmentation'> {
  /** The classes that are known to be parts, and whether this import named any. */
  parts: string[];
  namesParts: boolean;
  /** As the source declares them. */
  fields: NewField[];
  companion?: Companion;
}

/** A capture's own name, with the ending of the file that it now has, and the rest that its export noted. */
function asExported(workspace: Workspace, file: string, exported: PictureLine): Partial<NewCapture> {
  const { name, isCutOut, mmPerPixel, takenAt, by } = exported;
  const ownName = readerFor(name) ? withoutExtension(name) + posix.extname(file) : name;
  return { name: isCutOut ? file.normalize('NFC') : ownName, mmPerPixel, takenAt, operatorId: knownAs(workspace, by) };
}

/** Writes prepared captures to the database. The project is made with the first, so a failed import leaves none. */
export class Recorder {
  readonly counts: ImportCounts = { images: 0, objects: 0, duplicates: 0, twins: 0 };
  readonly fields: FieldRecorder;
  readonly #context: Context;
  readonly #log: TransferLog;
  readonly #target: Target;
  readonly #features: Cache;
  readonly #classIds = new Map<string, number>();
  readonly #labelled = new Map<number, number>();
  readonly #partClassIds = new Map<string, number>();
  readonly #parts = new Map<number, number>();
  /** Captures that came with shapes. If the set has parts at all, these have all of theirs. */
  readonly #annotated: number[] = [];
  /** 0 until the first capture is recorded. */
  projectId = 0;

  constructor(context: Context, target: Target, log: TransferLog) {
    this.#context = context;
    this.#target = target;
    this.#features = new Cache(context.workspace, 'features');
    this.#log = log;
    this.fields = new FieldRecorder(context, target.fields, log);
  }

  /** @param classes Those that the set has declared so far, which fixes their order. */
  record(batch: [Item, Prepared][], classes: Iterable<string>): void {
    if (batch.length === 0) return;
    const { workspace } = this.#context;
    workspace.transact(() => {
      this.projectId ||= (findProject(workspace, this.#target.name) ?? this.#createProject()).id;
      const archived = getProject(workspace, this.projectId).classes.filter((one) => one.archived);
      const isArchived = (name = ''): boolean => archived.some((one) => classKey(one.name) === classKey(name));
      for (const { className = '' } of batch.flatMap(([, { parts = [] }]) => parts)) this.#partClassId(className);
      const ofParts = new Set([...this.#target.parts, ...this.#partClassIds.keys()].map(classKey));
      for (const name of classes) if (!isArchived(name) && !ofParts.has(classKey(name))) this.#classId(name);
      for (const [item, prepared] of batch) {
        const barred = [item, ...prepared.objects].find(({ className }) => isArchived(className));
        if (barred) this.#log.skip(item.name, archivedClass(barred.className));
        else this.#add(item, prepared);
      }
      this.fields.write(this.projectId, false);
      if (this.#target.namesParts || this.#parts.size > 0)
        updateCaptures(workspace, this.#annotated.splice(0), { partsDone: true });
    });
    for (const [, { tensor, original, objects }] of batch) {
      if (!tensor) continue;
      const key = sampleKey({ picture: original.hash, mmPerPixel: null, outline: JSON.stringify(objects[0].outline) });
      this.#features.set(inputKey(pixelInput(this.#target.subject), null, { key }), tensor);
    }
  }

  close(): void {
    this.#features.close();
    this.#context.workspace.transact(() => this.fields.write(this.projectId, true));
  }

  /** The objects labelled by this import, by class, in the project's order. */
  classCounts(): Record<string, number> {
    const { classes } = getProject(this.#context.workspace, this.projectId);
    const counts = classes.map(({ id, name }) => [name, this.#labelled.get(id) ?? 0] as const);
    return Object.fromEntries(counts.filter(([, count]) => count > 0));
  }

  /** Likewise the parts that it added. */
  partCounts(): Record<string, number> {
    const added = getProject(this.#context.workspace, this.projectId).partClasses.filter(({ id }) =>
      this.#parts.has(id),
    );
    return Object.fromEntries(added.map(({ id, name }) => [name, this.#parts.get(id) ?? 0]));
  }

  #add(item: Item, { dropped = [], converted = [], objects, parts = [], cube, tensor, ...files }: Prepared): void {
    const { workspace, operatorId } = this.#context;
    const detail = item.annotation ?? posix.dirname(item.name);
    const { exported } = item;
    const labelOf = (name?: string, author?: Author): Label | undefined => {
      if (!name?.trim()) return undefined;
      const label: Label = { classId: this.#classId(name), source: 'import', detail, operatorId };
      if (author?.className !== name) return label;
      return { ...label, source: author.source, operatorId: knownAs(workspace, author.by), at: author.at ?? undefined };
    };
    const capture: NewCapture = {
      ...files,
      projectId: this.projectId,
      name: item.name.normalize('NFC'),
      source: 'import',
      operatorId,
      lotId: item.lot ? ensureLot(workspace, item.lot) : null,
      attributes: item.attributes,
      label: labelOf(item.className, exported?.author),
      objects: objects.map(({ className, values, author, ...object }) => ({
        ...object,
        label: labelOf(className, author),
      })),
      parts: parts.map(({ className = '', outline }) => ({ outline, partClassId: this.#partClassId(className) })),
      state: item.empty && this.#target.subject !== 'whole' ? 'empty' : (exported?.state ?? 'open'),
      ...(exported && asExported(workspace, item.name, exported)),
    };
    for (const reason of dropped) this.#log.skip(item.annotation ?? item.name, reason);
    for (const what of converted) this.#log.convert(what);

    if (cube) recordCube(workspace, files.original, cube);
    // The file may be the capture's picture turned upright. It is listed, so that emptying the bin frees it.
    const origin =
      exported && !exported.isCutOut && this.#target.companion?.captureOf(workspace, this.projectId, exported);
    if (origin) registerOriginal(workspace, files.original);
    const name = exported ? capture.name : (earlierName(workspace, capture) ?? capture.name);
    const { id, added } = origin ? { id: origin, added: false } : addCapture(workspace, { ...capture, name });
    this.fields.offer(id, item, objects);
    if (added) {
      this.counts.images++;
      if (twinsOf(workspace, { projectId: this.projectId, hash: files.original.hash, id }).length > 0)
        this.counts.twins++;
      if (objects.length === 0 && !item.shapes) this.#log.note(NO_PIECE);
      this.#countObjects(capture);
      this.#countParts(id, item, capture);
      return;
    }
    const { binned, completed, tookObjects, tookParts, differs } = completeCapture(workspace, id, capture);
    this.counts.duplicates++;
    if (tookObjects) this.#countObjects(capture);
    if (tookParts || (parts.length === 0 && !differs)) this.#countParts(id, item, capture);
    if (binned) this.#log.note(IN_BIN);
    if (completed) this.#log.note(COMPLETED);
    if (differs) this.#log.note(KEPT);
  }

  #countObjects(capture: NewCapture): void {
    for (const { origin, label = capture.label } of capture.objects) {
      if (origin !== 'frame') this.counts.objects++;
      if (label) this.#labelled.set(label.classId, (this.#labelled.get(label.classId) ?? 0) + 1);
    }
  }

  #countParts(captureId: number, item: Item, { parts = [] }: NewCapture): void {
    if (item.exported ? item.exported.partsDone : item.parts || item.shapes?.length) this.#annotated.push(captureId);
    for (const { partClassId } of parts) this.#parts.set(partClassId, (this.#parts.get(partClassId) ?? 0) + 1);
  }

  #partClassId(written: string): number {
    return this.#idOf(written, this.#partClassIds, 'partClasses', ensurePartClass);
  }

  #classId(written: string): number {
    return this.#idOf(written, this.#classIds, 'classes', (workspace, projectId, name) => {
      const isNew = !findByName(listClasses(workspace, projectId), name);
      const exported = isNew ? findByName(this.#target.companion?.project.classes ?? [], name) : undefined;
      const id = ensureClass(workspace, projectId, name, exported?.eject);
      if (exported) workspace.run('UPDATE classes SET colour = ? WHERE id = ?', exported.colour, id);
      return id;
    });
  }

  #createProject(): Project {
    const { name, subject, companion } = this.#target;
    const { segmentation = this.#target.segmentation, ejection, ordered, simulated } = companion?.project ?? {};
    return createProject(this.#context.workspace, { name, subject, segmentation, ejection, ordered, simulated });
  }

  #idOf(
    written: string,
    ids: Map<string, number>,
    list: 'classes' | 'partClasses',
    ensure: typeof ensurePartClass,
  ): number {
    const known = ids.get(written);
    if (known) return known;
    const name = written
      .replace(/[\s\p{Cc}]+/gu, ' ')
      .trim()
      .normalize('NFC');
    if (ids.size >= MAX_CLASSES || name.length > MAX_NAME_LENGTH) {
      throw new LabError(
        `A set can have ${MAX_CLASSES} classes, with names of up to ${MAX_NAME_LENGTH} characters. Check the class "${name.slice(0, 40)}".`,
        `一个数据集最多 ${MAX_CLASSES} 个类别，名称最长 ${MAX_NAME_LENGTH} 个字符。请检查类别“${name.slice(0, 40)}”。`,
      );
    }
    const { workspace } = this.#context;
    const classes = getProject(workspace, this.projectId)[list];
    const usual = findByName(classes, name) ?? classes.find((one) => classKey(one.name) === classKey(name));
    const id = ensure(workspace, this.projectId, usual?.name ?? name);
    ids.set(written, id);
    return id;
  }
}
