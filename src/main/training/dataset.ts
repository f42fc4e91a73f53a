import { type Expression, sql } from 'kysely';
import { LabError } from '../../shared/errors.ts';
import type { Field } from '../../shared/fields.ts';
import { upperMedian } from '../../shared/percentiles.ts';
import type { Basis, LabelledSample, RunPicture } from '../models/report.ts';
import { type Capture, commonestKind } from '../store/captures.ts';
import { capturesOf, samplesOf } from '../store/live.ts';
import { db } from '../store/query.ts';
import { type Sample, sampleKey } from '../store/sample.ts';
import { type CaptureScope, inScope } from '../store/scope.ts';
import { numberIn } from '../tables/numbers.ts';
import { getProject } from '../workspace/projects.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { hasHead, IN_ANY_FIELD, labelsOf, readFields } from './fields/labels.ts';

const MAX_SAMPLES = 250_000;
const MOST_PIECES = 2000;
const ANY_PIECE = { id: 0, name: 'piece', colour: '#808080' };

export interface Dataset extends Basis {
  projectId: number;
  samples: LabelledSample[];
  /** Objects that lack what the recipe learns, and have labels in other fields. */
  others?: LabelledSample[];
  /** Known once the finder and parts are learned. */
  pictures?: RunPicture[];
}

/** The order settles the folds. A station's capture is named for its lot, and renaming that must not change them. */
const CAPTURE_ORDER = sql`iif(settings ->> 'portion' IS NULL, captures.name, taken_at)`;

const attributeIn = (table: 'captures' | 'lots', name: string): Expression<unknown> =>
  sql`(SELECT nullif(atom, '') FROM json_each(${sql.table(table)}.attributes) WHERE key = ${name})`;

const corrected = <Step extends string>(step: Step) => sql`settings ->> ${`$.calibration.${step}`}`.as(step);
const CORRECTIONS = [corrected('flatField'), corrected('colour')] as const;
const correctionsOf = (rows: { flatField: unknown; colour: unknown }[]): Basis['corrections'] => ({
  flatField: rows.every((row) => row.flatField),
  colour: rows.every((row) => row.colour),
});

/**
 * The project's labelled objects as they are now; or, with `target`, those whose capture or lot has that number.
 * @param field Stands in for the class, or for that attribute.
 */
export function readDataset(
  workspace: Workspace,
  scope: CaptureScope,
  kind: Capture['kind'],
  target: string | null,
  field?: Field,
): Dataset {
  const { projectId } = scope;
  const { subject, segmentation, ordered, simulated, ...project } = getProject(workspace, projectId);
  const value =
    target === null || field
      ? sql`objects.class_id`
      : sql`coalesce(${attributeIn('captures', target)}, ${attributeIn('lots', target)})`;
  const rows = workspace.all(
    samplesOf(projectId, kind)
      .where(inScope(scope))
      .select(['objects.id as objectId', 'captureId', value.as('value')])
      .select(CORRECTIONS)
      .where(
        project.fields.length > 0
          ? sql<boolean>`(${value} IS NOT NULL OR ${IN_ANY_FIELD})`
          : sql<boolean>`${value} IS NOT NULL`,
      )
      .orderBy(sql`${CAPTURE_ORDER}, hash, objects.id`)
      .limit(MAX_SAMPLES + 1),
  );
  if (rows.length > MAX_SAMPLES) {
    throw new LabError(
      `Training takes at most ${MAX_SAMPLES} labelled pieces. Limit it by lot, date or supplier.`,
      `训练最多使用 ${MAX_SAMPLES} 个已标注物料。请按批次、日期或供应商限定范围。`,
    );
  }
  const objectIds = rows.map(({ objectId }) => objectId);
  const labels = field ? labelsOf(workspace, field, objectIds) : rows.map((row) => row.value);
  const values = new Set(labels);
  const classes = (target === null ? (field ?? project).classes : [])
    .filter(({ id, archived }) => !archived && values.has(id))
    .map(({ id, name, colour, code }) => ({ id, name, colour, ...(code && { code }) }));
  const places = new Map<unknown, number>(classes.map(({ id }, place) => [id, place]));
  const learned = { classes, ...(field && { field: field.id }) };
  const { rows: fieldRows, ...ofFields } = readFields(workspace, projectId, learned, objectIds);
  const headed = ofFields.fields?.map((other) => hasHead(other, learned));
  const [samples, others]: LabelledSample[][] = [[], []];
  for (const [at, { value, flatField, colour, ...row }] of rows.entries()) {
    const [label, fields] = [labels[at], fieldRows.at(at)];
    const number = target === null ? places.get(label) : typeof label === 'number' ? label : numberIn(String(label));
    const sample = { ...row, target: number ?? 0, key: sampleKey(row), ...(fields && { fields }) };
    if (number !== undefined) samples.push(sample);
    else if (fields?.some((given, place) => given !== null && headed?.[place])) others.push(sample);
  }
  requireVariety(workspace, projectId, samples, target, kind);
  return {
    projectId,
    subject,
    segmentation,
    ordered: field ? field.kind === 'ordered' : ordered,
    simulated,
    target,
    samples,
    ...(others.length > 0 && { others }),
    ...learned,
    ...ofFields,
    corrections: correctionsOf(rows),
    unusable: target === null ? 0 : labels.filter((label) => label !== null).length - samples.length,
  };
}

/** For a finder alone: some of the project's objects, labelled or not, as one class. That is the project's own if it has just one. */
export function readPieces(workspace: Workspace, scope: CaptureScope): Dataset {
  const { projectId } = scope;
  const { subject, segmentation, simulated, ...project } = getProject(workspace, projectId);
  const rows = workspace.all(
    samplesOf(projectId, 'image')
      .where(inScope(scope))
      .select(['objects.id as objectId', 'captureId'])
      .select(CORRECTIONS)
      // The nth piece of every picture before the next of any.
      .orderBy(sql`row_number() OVER (PARTITION BY captures.id ORDER BY objects.id), hash`)
      .limit(MOST_PIECES),
  );
  const samples = rows.map(({ flatField, colour, ...row }) => ({ ...row, target: 0, key: sampleKey(row) }));
  if (new Set(samples.map(({ key }) => key)).size < 4) {
    throw new LabError(
      `Training a finder needs at least 4 different pieces, and this project has ${samples.length}. Add pictures, or outline pieces on Label.`,
      `训练查找器至少需要 4 个不同的物料，本项目现有 ${samples.length} 个。请添加图片，或在“标注”中画出轮廓。`,
    );
  }
  const live = project.classes.filter(({ archived }) => !archived);
  const { id, name, colour } = live.length === 1 ? live[0] : ANY_PIECE;
  const basis = { subject, segmentation, simulated, ordered: false, target: null, unusable: 0 };
  return { ...basis, projectId, samples, classes: [{ id, name, colour }], corrections: correctionsOf(rows) };
}

/** The attributes of a project's captures and lots that hold numbers, and so can be learned. */
export function numericTargets(workspace: Workspace, projectId: number): string[] {
  const newest = capturesOf(projectId).select(['attributes', 'lotId']).orderBy('id', 'desc').limit(5000);
  const keys = sql<{ key: string }>`(WITH mine AS ${newest},
    sets AS (SELECT attributes FROM mine UNION SELECT attributes FROM lots WHERE id IN (SELECT lot_id FROM mine))
    SELECT DISTINCT key FROM sets, json_each(attributes)
    WHERE type IN ('integer', 'real') OR (atom GLOB '*[0-9]' AND atom NOT GLOB '?*[^0-9.,]*' AND atom GLOB '[-0-9]*'))`;
  return workspace.all(db.selectFrom(keys.as('keys')).select('key').orderBy('key')).map(({ key }) => key);
}

function requireVariety(
  workspace: Workspace,
  projectId: number,
  samples: LabelledSample[],
  target: string | null,
  kind: Capture['kind'],
): void {
  const distinct = new Set(samples.map((sample) => sample.target)).size;
  if (distinct >= 2 && samples.length >= 4) {
    if (samples.some(({ key }) => key !== samples[0].key)) return;
    throw new LabError(
      'Every labelled object is a copy of the same picture, so none can be held out. Add different pictures.',
      '所有已标注物料都是同一张图片的副本，无法留出测试样本。请添加不同的图片。',
    );
  }
  if (kind !== commonestKind(workspace, projectId)) {
    throw new LabError(
      `This recipe reads ${kind === 'cube' ? 'hyperspectral cubes' : 'pictures'}, and the project holds too few. Choose "auto".`,
      `此方案需要${kind === 'cube' ? '高光谱数据' : '普通图片'}，而本项目中数量不足。请改选“auto”。`,
    );
  }
  if (target === null) {
    throw new LabError(
      `Training needs at least 4 labelled pieces in at least 2 classes, and this project's ${kind}s have ${samples.length} in ${distinct}. Label more.`,
      `训练至少需要 2 个类别共 4 个已标注物料，本项目的${kind === 'cube' ? '高光谱数据' : '图片'}现有 ${distinct} 个类别、${samples.length} 个物料。请继续标注。`,
    );
  }
  const names = numericTargets(workspace, projectId);
  throw new LabError(
    `Learning "${target}" needs at least 4 pieces with at least 2 different numbers, and there are ${samples.length} with ${distinct}. Attributes that hold numbers: ${names.join(', ') || 'none'}.`,
    `学习“${target}”至少需要 4 个物料、2 个不同数值，现有 ${samples.length} 个物料、${distinct} 个数值。含数值的属性：${names.join('、') || '无'}。`,
  );
}

/** The model's scale: the captures' median, if every one has a scale. */
export function scaleOf(samples: readonly Sample[]): number | null {
  if (samples.some(({ mmPerPixel }) => mmPerPixel === null)) return null;
  return upperMedian(samples.map(({ mmPerPixel }) => mmPerPixel as number));
}

export const classCountOf = ({ classes, target }: Basis): number | undefined =>
  target === null ? classes.length : undefined;
