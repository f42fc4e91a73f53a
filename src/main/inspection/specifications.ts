import { existsSync } from 'node:fs';
import { basename, extname } from 'node:path';
import { z } from 'zod';
import { FieldError, inFile, LabError } from '../../shared/errors.ts';
import type { Field } from '../../shared/fields.ts';
import type { LimitNames } from '../../shared/inspection/limits.ts';
import type { Inspection } from '../../shared/inspection/result.ts';
import {
  type Limit,
  type Specification,
  type StoredSpecification,
  specificationSchemaWith,
} from '../../shared/inspection/specification.ts';
import { findByName, nameTaken, unknownName } from '../../shared/names.ts';
import { nameSchema } from '../../shared/schemas.ts';
import { type Text, text } from '../../shared/text.ts';
import { parseInput } from '../../shared/validation.ts';
import { readLimited } from '../readLimited.ts';
import { getClass, listClasses, listEveryClass } from '../workspace/classes.ts';
import { getField, listFields } from '../workspace/fields.ts';
import { found } from '../workspace/found.ts';
import { getPartClass, listEveryPartClass, listPartClasses, PART_CLASS } from '../workspace/partClasses.ts';
import type { Workspace } from '../workspace/workspace.ts';

type Chosen = Inspection['specification'];

export const SPECIFICATION = text('specification', '质量标准');
const [CLASS, FIELD, VALUE] = [text('class', '类别'), text('field', '标注项'), text('value', '取值')];
const FILE_MEGABYTES = 1;
/** YAML reads the class `1` as a number. */
const wordSchema = z.union([z.string(), z.number()]).transform(String).pipe(nameSchema);
const fileSchema = specificationSchemaWith(wordSchema);

export function listSpecifications(workspace: Workspace, projectId: number): StoredSpecification[] {
  const sql = 'SELECT id, name, terms FROM specifications WHERE project_id = ? ORDER BY name';
  return workspace
    .all<{ id: number; name: string; terms: string }>(sql, projectId)
    .map(({ id, name, terms }) => ({ id, name, ...JSON.parse(terms) }));
}

/** With those that were deleted, which older specifications still name. */
export function limitNames(workspace: Workspace, projectId: number): LimitNames {
  const sql = 'SELECT id, name FROM fields WHERE project_id = ?';
  const fields = workspace.all<Pick<Field, 'id' | 'name'>>(sql, projectId);
  return {
    classes: listEveryClass(workspace, projectId),
    fields: fields.map(({ id, name }) => ({ id, name, classes: listEveryClass(workspace, projectId, id) })),
    partClasses: listEveryPartClass(workspace, projectId),
  };
}

export function specificationNamed(
  workspace: Workspace,
  projectId: number,
  name: string,
): StoredSpecification | undefined {
  return findByName(listSpecifications(workspace, projectId), name);
}

/** Refuses limits that no lot could break, or meet. */
function checked(workspace: Workspace, projectId: number, specification: Specification): Specification {
  const sieves = [...new Set(specification.sieves)].sort((a, b) => a - b);
  for (const [at, limit] of specification.limits.entries()) {
    const refuse = (field: string, en: string, zh: string): never => {
      throw new FieldError(field, `Limit ${at + 1} ${en}.`, `第 ${at + 1} 项指标${zh}。`);
    };
    if (limit.of === 'grade') continue;
    if (limit.of === 'mean' && getField(workspace, projectId, limit.field).kind !== 'number')
      refuse(`limits.${at}.field`, 'is on a mean, so it needs a number field', '为均值，须选择数值型标注项');
    if (limit.of === 'field') for (const id of limit.values) getClass(workspace, projectId, id, limit.field);
    if (limit.of === 'part') getPartClass(workspace, projectId, limit.part);
    if (limit.of === 'part' && limit.measure === 'share' && Math.max(limit.min ?? 0, limit.max ?? 0) > 1)
      refuse(
        `limits.${at}.max`,
        'is on a share, which is a fraction of 1: write 5% as 0.05',
        '为占比，须写成小数：5% 写作 0.05',
      );
    const { min = -Infinity, max = Infinity } = limit;
    if (max - min === Infinity && min === -max)
      refuse(`limits.${at}.max`, 'needs a minimum or a maximum', '须填写下限或上限');
    if (min > max) refuse(`limits.${at}.min`, 'has its minimum above its maximum', '的下限高于上限');
    if (limit.of === 'dust' && sieves.length === 0)
      refuse('sieves', 'is on dust, so it needs the sieve that dust passes', '为碎末，须填写筛孔尺寸');
    if (limit.of === 'fraction' && !((limit.over ?? limit.under) && (limit.over ?? 0) < (limit.under ?? Infinity)))
      refuse(
        `limits.${at}.under`,
        'needs a sieve, or a finer and a coarser one',
        '须填写一个筛孔，或由细到粗的两个筛孔',
      );
  }
  return { ...specification, sieves };
}

export function saveSpecification(
  workspace: Workspace,
  { projectId, id, ...draft }: Specification & { projectId: number; id?: number },
): StoredSpecification {
  const { name, ...terms } = checked(workspace, projectId, draft);
  for (const limit of terms.limits)
    for (const classId of 'classes' in limit ? limit.classes : []) getClass(workspace, projectId, classId);
  return workspace.transact(() => {
    if ((specificationNamed(workspace, projectId, name)?.id ?? id) !== id) throw nameTaken(SPECIFICATION, name);
    if (id === undefined) return { id: workspace.insert('specifications', { projectId, name, terms }), name, ...terms };
    const sql = 'UPDATE specifications SET name = ?, terms = ? WHERE id = ? AND project_id = ? RETURNING id';
    found(workspace.get(sql, name, JSON.stringify(terms), id, projectId), SPECIFICATION);
    return { id, name, ...terms };
  });
}

/** In a file, a run of an ordered field's values can be given by its ends, either of which may be left out. */
const levelsSchema = z.looseObject({
  of: z.literal('field'),
  field: wordSchema,
  from: wordSchema.optional(),
  to: wordSchema.optional(),
  values: z.undefined().optional(),
});

function named<Entry extends { name: string }>(what: Text, entries: readonly Entry[], name: string): Entry {
  const entry = findByName(entries, name);
  if (entry) return entry;
  throw unknownName(
    what,
    name,
    entries.map((other) => other.name),
  );
}

function withLevels(limit: unknown, fields: Field[]): unknown {
  const { data } = levelsSchema.safeParse(limit);
  if (!data) return limit;
  const { from, to, ...rest } = data;
  const { name, kind, classes } = named(FIELD, fields, data.field);
  if (kind === 'number')
    throw new LabError(`"${name}" is a number. Limit it with "of: mean".`, `“${name}”是数值，请用“of: mean”设置指标。`);
  if (kind !== 'ordered' || (from ?? to) === undefined) return limit;
  const placeOf = (value: string): number => classes.indexOf(named(VALUE, classes, value));
  const ends = [from ? placeOf(from) : 0, to ? placeOf(to) : classes.length - 1];
  const levels = classes.slice(Math.min(...ends), Math.max(...ends) + 1).filter(({ archived }) => !archived);
  return { ...rest, values: levels.map((level) => level.name) };
}

/** A JSON or YAML file, which names classes, fields and values by their names. Without a `name`, it has the file's. */
export async function readSpecification(workspace: Workspace, projectId: number, file: string): Promise<Specification> {
  const [{ parseDocument }, { decodeText }] = await Promise.all([import('yaml'), import('../tables/textFile.ts')]);
  const [classes, fields] = [listClasses(workspace, projectId), listFields(workspace, projectId)];
  const withIds = (limit: z.infer<typeof fileSchema>['limits'][number]): Limit => {
    if ('classes' in limit) return { ...limit, classes: limit.classes.map((name) => named(CLASS, classes, name).id) };
    if (limit.of === 'part')
      return { ...limit, part: named(PART_CLASS, listPartClasses(workspace, projectId), limit.part).id };
    if (!('field' in limit)) return limit;
    const { id: field, classes: values } = named(FIELD, fields, limit.field);
    if (limit.of === 'mean') return { ...limit, field };
    return { ...limit, field, values: limit.values.map((name) => named(VALUE, values, name).id) };
  };
  try {
    const document = parseDocument(await decodeText(await readLimited(file, FILE_MEGABYTES)));
    const line = document.errors[0] && (document.errors[0].linePos?.[0].line ?? 1);
    if (line) throw new LabError(`Line ${line} is neither JSON nor YAML.`, `第 ${line} 行不是有效的 JSON 或 YAML。`);
    const content = parseInput(z.looseObject({}), document.toJS());
    if (Array.isArray(content.limits)) content.limits = content.limits.map((limit) => withLevels(limit, fields));
    const { limits, ...rest } = parseInput(fileSchema, { name: basename(file, extname(file)), ...content });
    return checked(workspace, projectId, { ...rest, limits: limits.map(withIds) });
  } catch (error) {
    throw inFile(file, error);
  }
}

/** The stored one of that name, or else the file. */
export async function findSpecification(workspace: Workspace, projectId: number, nameOrFile: string): Promise<Chosen> {
  const stored = specificationNamed(workspace, projectId, nameOrFile);
  if (stored) return stored;
  if (existsSync(nameOrFile)) return { id: null, ...(await readSpecification(workspace, projectId, nameOrFile)) };
  const names = listSpecifications(workspace, projectId).map(({ name }) => name);
  throw unknownName(SPECIFICATION, nameOrFile, names, text('Nor is there such a file.', '也没有这样的文件。'));
}

export function getSpecification(workspace: Workspace, projectId: number, id: number): StoredSpecification {
  const stored = listSpecifications(workspace, projectId).find((other) => other.id === id);
  return found(stored, SPECIFICATION);
}

export function specifyLot(workspace: Workspace, projectId: number, lotId: number, chosen: Chosen): void {
  const fromFile = chosen?.id === null ? JSON.stringify(chosen) : null;
  const sql = 'INSERT OR REPLACE INTO lot_specifications VALUES (NULL, ?, ?, ?, ?)';
  workspace.run(sql, projectId, lotId, chosen?.id ?? null, fromFile);
}

export function hasChoice(workspace: Workspace, projectId: number, lotId: number): boolean {
  const sql = 'SELECT 1 FROM lot_specifications WHERE lot_id = ? AND project_id = ?';
  return workspace.get(sql, lotId, projectId) !== undefined;
}

/** A lot for which none was chosen yet takes the stored one that was chosen last, or else the only one. */
export function specificationOfLot(workspace: Workspace, projectId: number, lotId: number): Chosen {
  const stored = listSpecifications(workspace, projectId);
  const choice = workspace.get<{ id: number | null; fromFile: string | null }>(
    `SELECT specification_id AS id, from_file AS fromFile FROM lot_specifications
     WHERE project_id = :projectId AND (lot_id = :lotId OR specification_id IS NOT NULL)
     ORDER BY lot_id = :lotId DESC, lot_specifications.id DESC LIMIT 1`,
    { projectId, lotId },
  );
  if (!choice) return stored.length === 1 ? stored[0] : null;
  return choice.fromFile ? JSON.parse(choice.fromFile) : (stored.find(({ id }) => id === choice.id) ?? null);
}
