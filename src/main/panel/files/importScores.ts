import { fileError, inFile, isQuestion, LabError } from '../../../shared/errors.ts';
import type { Scheme } from '../../../shared/panel/scheme.ts';
import { type Text, text } from '../../../shared/text.ts';
import { sum } from '../../../shared/vector.ts';
import { rowError } from '../../tables/table.ts';
import type { Context } from '../../workspace/operation.ts';
import { now, type Workspace } from '../../workspace/workspace.ts';
import { passOnResults } from '../grades/passOn.ts';
import { getScheme } from '../schemes.ts';
import { correctScore, listCorrections, storedScore, writeScore } from '../scores.ts';
import { findTasting, getTasting, type Tasting } from '../tastings.ts';
import { labelKey } from './columns.ts';
import { attributeKey, roleOf } from './headers.ts';
import { type ScoreCounts, type ScoreImportSummary, summaryOf } from './importSummary.ts';
import type { ImportOrder } from './orders.ts';
import { askForReason, askOfSamples, askOfScore } from './questions.ts';
import { type FileScore, readScores, type ScoreFile } from './readScores.ts';
import { cupFinder, foreignSamples } from './roster.ts';

const LIMITS = { tasters: 2000, samples: 2000, attributes: 300, smallerSide: 200, cells: 1_000_000 };

export interface Imported extends ScoreImportSummary {
  tastingId: number;
  name: string;
  /** What was chosen and done, in words. */
  summary: Text[];
}

const namesIn = (scores: FileScore[], part: 'taster' | 'sample' | 'attribute'): string[] => [
  ...new Set(scores.map((score) => score[part])),
];

/** All or nothing. A score that is already there is left as it is, so a file can be imported again. */
export async function importScores(context: Context, order: ImportOrder): Promise<Imported> {
  if (order.existing === 'correct' && !order.reason) throw askForReason();
  const { database } = context.workspace;
  const file = await readScores(order.path, order, knownAttributes(context.workspace, order));
  database.exec('BEGIN IMMEDIATE');
  try {
    const imported = store(context, file, order);
    if (!order.dryRun) database.exec('COMMIT');
    return imported;
  } finally {
    if (database.inTransaction) database.exec('ROLLBACK');
  }
}

/** The factors of the scheme that was chosen, or else of any; and whatever the tasting has already. */
function knownAttributes(workspace: Workspace, { name, schemeId }: ImportOrder): string[] {
  const ids = schemeId ? [{ id: schemeId }] : workspace.all<{ id: number }>('SELECT id FROM schemes');
  const tastingId = findTasting(workspace, name);
  return [
    ...ids.flatMap(({ id }) => getScheme(workspace, id).factors.map((factor) => factor.name)),
    ...(tastingId ? getTasting(workspace, tastingId).attributes : []),
  ];
}

function store(context: Context, file: ScoreFile, order: ImportOrder): Imported {
  const { workspace } = context;
  const names = namesIn(file.scores, 'attribute');
  const tasting = withAttributes(workspace, tastingFor(workspace, order, names), names);
  const places = placesOf(tasting, names, order.path);
  const scores = file.scores.filter(({ attribute }) => places.has(attribute));
  const [tasters, samples] = [namesIn(scores, 'taster'), namesIn(scores, 'sample')];
  assertWithinLimits(order.path, tasters.length, samples.length, tasting.attributes.length);
  const foreign = tasting.imported && !order.existing ? foreignSamples(workspace, tasting, tasters, samples) : [];
  if (foreign.length > 0) throw inFile(order.path, askOfSamples(tasting.name, foreign));

  const cupOf = cupFinder(workspace, tasting);
  const corrected = new Set(
    listCorrections(workspace, tasting.id).map(({ cupId, attribute }) => `${cupId} ${attribute}`),
  );
  const enter = (score: FileScore): keyof ScoreCounts => {
    const change = { cupId: cupOf(score), attribute: Number(places.get(score.attribute)), value: score.value };
    const before = storedScore(workspace, change);
    if (before === score.value) return 'unchanged';
    const voided = before === null && corrected.has(`${change.cupId} ${change.attribute}`);
    if (before === null && !voided && (tasting.imported || tasting.closedAt === null)) {
      writeScore(workspace, tasting, change);
      return 'added';
    }
    if (order.existing === 'keep') return 'kept';
    if (!order.reason) throw inFile(order.path, askOfScore(score, before, voided));
    correctScore(context, tasting, change, order.reason);
    return 'corrected';
  };
  const tally: ScoreCounts = { added: 0, unchanged: 0, corrected: 0, kept: 0 };
  for (const score of scores) {
    try {
      tally[enter(score)]++;
    } catch (error) {
      const isRowFault = error instanceof LabError && !isQuestion(error);
      throw isRowFault ? rowError(file.table, score.row, error.text.en, error.text.zh) : error;
    }
  }
  if (tasting.closedAt !== null) passOnResults(context, tasting.id);

  const account = {
    scores: scores.length,
    ...tally,
    tasters: tasters.length,
    samples: samples.length,
    attributes: [...places.keys()],
    columns: file.columns,
  };
  const { id: tastingId, name } = tasting;
  const summary = [text(`Tasting: ${name}`, `审评：${name}`), ...summaryOf(account), ...file.notes];
  return { ...account, tastingId, name, summary: [...summary, ...mismatches(tasting, names, places)] };
}

/** Where the file's attributes and the scheme's factors differ. */
function mismatches({ scheme }: Tasting, names: string[], places: Map<string, number>): Text[] {
  const unused = names.filter((name) => !places.has(name));
  const filled = new Set(places.values());
  const lacking = scheme?.factors.flatMap(({ name, weight }, at) => (weight > 0 && !filled.has(at) ? name : [])) ?? [];
  return [
    unused.length > 0 &&
      text(`Not in the scheme, so left out: ${unused.join(', ')}.`, `不在方案中，未导入：${unused.join('、')}。`),
    lacking.length > 0 &&
      text(
        `Needed for a total, but not in the file: ${lacking.join(', ')}.`,
        `计算总分所需，但文件中没有：${lacking.join('、')}。`,
      ),
  ].filter((note) => note !== false);
}

/** A file with only each taster's total still takes the scheme's averaging and grades. */
function fitted(scheme: Scheme, names: string[]): Scheme {
  const total = names.find((name) => ['total', 'score'].includes(roleOf(name) ?? ''));
  const keys = new Set(names.map(attributeKey));
  if (!total || scheme.factors.some(({ name }) => keys.has(attributeKey(name)))) return scheme;
  const max = sum(scheme.factors.map(({ weight }) => weight));
  return { ...scheme, tieBreak: [], factors: [{ name: total, min: 0, max, step: 0, weight: max, terms: [] }] };
}

function tastingFor(workspace: Workspace, order: ImportOrder, names: string[]): Tasting {
  const { schemeId, date } = order;
  let { name } = order;
  for (let copy = 2; order.existing === 'new' && findTasting(workspace, name); copy++) name = `${order.name} (${copy})`;
  const scheme = schemeId ? fitted(getScheme(workspace, schemeId), names) : null;
  const id =
    findTasting(workspace, name) ??
    workspace.insert('tastings', {
      name,
      scheme,
      imported: true,
      closedAt: now(),
      attributes: scheme?.factors.map((factor) => factor.name) ?? [],
      heldAt: date ? new Date(`${date}T12:00`).toISOString() : now(),
    });
  const tasting = getTasting(workspace, id);
  if (!scheme || tasting.scheme?.name === scheme.name) return tasting;
  throw new LabError(
    `"${name}" was not scored under "${scheme.name}", and a tasting keeps its scheme. Import under another name.`,
    `“${name}”未采用方案“${scheme.name}”，审评的方案不可更改。请以其他名称导入。`,
  );
}

/** Without a scheme, a tasting takes whatever attributes come. */
function withAttributes(workspace: Workspace, tasting: Tasting, names: string[]): Tasting {
  if (tasting.scheme) return tasting;
  const known = new Set(tasting.attributes.map(labelKey));
  const attributes = [...tasting.attributes, ...names.filter((name) => !known.has(labelKey(name)))];
  workspace.run('UPDATE tastings SET attributes = ? WHERE id = ?', JSON.stringify(attributes), tasting.id);
  return { ...tasting, attributes };
}

/** The place in the tasting of each of the file's attributes that has one. */
function placesOf({ attributes, scheme }: Tasting, names: string[], path: string): Map<string, number> {
  const places = new Map<string, number>();
  // Exact names are matched first, and no place is given twice.
  for (const keyOf of [labelKey, attributeKey]) {
    for (const name of names) {
      const place = attributes.findIndex((attribute) => keyOf(attribute) === keyOf(name));
      if (place >= 0 && !places.has(name) && ![...places.values()].includes(place)) places.set(name, place);
    }
  }
  if (places.size === 0 && attributes.length === 1 && names.length === 1 && roleOf(names[0])) places.set(names[0], 0);
  if (places.size > 0) return places;
  if (!scheme) throw fileError(path, 'The score columns are empty.', '评分列为空。');
  throw fileError(
    path,
    `No column is one of the scheme’s factors (${attributes.join(', ')}). Rename the columns, or import without the scheme.`,
    `没有任何列对应方案中的因子（${attributes.join('、')}）。请修改表头，或不使用方案导入。`,
  );
}

function assertWithinLimits(path: string, tasters: number, samples: number, attributes: number): void {
  const size = {
    tasters,
    samples,
    attributes,
    smallerSide: Math.min(tasters, samples),
    cells: tasters * samples * attributes,
  };
  if (Object.entries(LIMITS).every(([name, limit]) => size[name as keyof typeof size] <= limit)) return;
  throw fileError(
    path,
    `${tasters} tasters, ${samples} samples and ${attributes} attributes are more than one tasting holds (${LIMITS.smallerSide} of tasters or samples, ${LIMITS.samples} of the other, ${LIMITS.attributes} attributes, ${LIMITS.cells} combinations). Check --taster and --sample, or split the file.`,
    `${tasters} 名审评员、${samples} 个样品、${attributes} 个因子超出单次审评的上限（审评员和样品中较少者 ${LIMITS.smallerSide}，较多者 ${LIMITS.samples}，因子 ${LIMITS.attributes}，组合 ${LIMITS.cells}）。请核对 --taster 和 --sample，或拆分文件。`,
  );
}
