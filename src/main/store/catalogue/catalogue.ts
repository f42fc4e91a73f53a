import { CLASS_FIELD } from '../../../shared/fields.ts';
import type { LabelSource } from '../../../shared/labeling.ts';
import { labelsIn } from '../fieldLabels.ts';
import { grown, type IdSet, revivedEach, setUnder } from './byId.ts';
import { addToCounts, noCounts, type ProjectCounts } from './counts.ts';
import type { ObjectIndex } from './reader.ts';

/** A project has a few dozen of these, however many objects it has. */
export interface Kind {
  projectId: number;
  /** Zero for no label. */
  classId: number;
  facets: Facet[];
}

/** What an object can be filtered by. Its class is its label, or failing that a sorter's suggestion. */
export type Facet =
  | `${'project' | 'class' | 'operator'} ${number}`
  | `source ${LabelSource}`
  | 'classed'
  | 'labelled'
  | 'suggested'
  | 'confirmed'
  | 'fromSorter';

/** Every object outside the bin, by id, with its label in one field. Any mix of filters is a few sets, where SQLite would need an index a mix. */
export interface Catalogue {
  /** Rises whenever anything here changes. */
  version: number;
  /** Zero for an object that is gone. */
  kindOf: Int32Array;
  captureOf: Int32Array;
  lotOf: Int32Array;
  sortersConfidences: Float32Array;
  /** Only in a number field. */
  numbers: Float32Array;
  kinds: Kind[];
  kindsByFacts: Map<string, number>;
  members: Map<Facet, IdSet>;
  counts: Map<number, ProjectCounts>;
}

type Row = [
  id: number,
  facts: string | null,
  captureId: number,
  lotId: number,
  confidence: number | null,
  number: number | null,
];

function kindFrom(facts: string): Kind {
  const [projectId, classId, sortersClassId, source, operatorId, confirmed, fromSorter] = JSON.parse(facts);
  const shownId = classId || sortersClassId;
  const facets = [
    `project ${projectId}`,
    ...(shownId ? ['classed', `class ${shownId}`, classId ? 'labelled' : 'suggested'] : []),
    source && `source ${source}`,
    operatorId && `operator ${operatorId}`,
    confirmed && 'confirmed',
    fromSorter && 'fromSorter',
  ];
  return { projectId, classId, facets: facets.filter(Boolean) };
}

export function membersOf({ members }: Catalogue, facet: Facet): IdSet {
  return setUnder(members, facet);
}

export function countsOf({ counts }: Catalogue, projectId: number): ProjectCounts {
  if (!counts.has(projectId)) counts.set(projectId, noCounts());
  return counts.get(projectId) as ProjectCounts;
}

function store(catalogue: Catalogue, rows: Row[]): void {
  const { kinds, kindsByFacts } = catalogue;
  const end = rows[rows.length - 1][0] + 1;
  for (const name of ['kindOf', 'captureOf', 'lotOf'] as const) catalogue[name] = grown(catalogue[name], end);
  for (const [id, facts, captureId, lotId, confidence, number] of rows) {
    if (facts === null) continue;
    if (!kindsByFacts.has(facts)) kindsByFacts.set(facts, kinds.push(kindFrom(facts)) - 1);
    catalogue.kindOf[id] = kindsByFacts.get(facts) as number;
    catalogue.captureOf[id] = captureId;
    catalogue.lotOf[id] = lotId;
    if (confidence !== null) {
      catalogue.sortersConfidences = grown(catalogue.sortersConfidences, end);
      catalogue.sortersConfidences[id] = confidence;
    }
    if (number !== null) {
      catalogue.numbers = grown(catalogue.numbers, end);
      catalogue.numbers[id] = number;
    }
    const { projectId, classId, facets } = kinds[catalogue.kindOf[id]];
    for (const facet of facets) membersOf(catalogue, facet).add(id);
    addToCounts(countsOf(catalogue, projectId), { id, lotId, classId }, 1);
  }
  catalogue.version++;
}

function forget(catalogue: Catalogue, id: number): void {
  if (catalogue.kindOf[id] === 0) return;
  const { projectId, classId, facets } = catalogue.kinds[catalogue.kindOf[id]];
  for (const facet of facets) membersOf(catalogue, facet).remove(id);
  addToCounts(countsOf(catalogue, projectId), { id, lotId: catalogue.lotOf[id], classId }, -1);
  catalogue.kindOf[id] = 0;
  catalogue.version++;
}

function selectFor(fieldId: number): string {
  const { join, label, number } = labelsIn(fieldId);
  const [sortersClassId, confidence] =
    fieldId === CLASS_FIELD ? ['o.suggested_class_id', 'o.confidence'] : ['NULL', 'NULL'];
  // What many objects share, in the order that `kindFrom` reads.
  const facts = `o.project_id, ifnull(${label}.class_id, 0), ${sortersClassId}, ${label}.label_source, ${label}.labelled_by,
    ${label}.confirmed, c.source = 'sorter'`;
  return `SELECT o.id, iif(o.deleted_at IS NULL AND c.deleted_at IS NULL, json_array(${facts}), NULL),
                 o.capture_id, ifnull(c.lot_id, 0), ${confidence}, ${number}
          FROM objects o INDEXED BY objects_in_brief CROSS JOIN captures c ON c.id = o.capture_id ${join}`;
}

export const CATALOGUE: ObjectIndex<Catalogue, Row> = {
  name: 'catalogue',
  select: selectFor(CLASS_FIELD),
  empty: () => ({
    version: 0,
    kindOf: new Int32Array(1),
    captureOf: new Int32Array(1),
    lotOf: new Int32Array(1),
    sortersConfidences: new Float32Array(),
    numbers: new Float32Array(),
    kinds: [{ projectId: 0, classId: 0, facets: [] }],
    kindsByFacts: new Map(),
    members: new Map(),
    counts: new Map(),
  }),
  revive: (saved) => ({ ...saved, members: revivedEach(saved.members) }),
  store,
  forget,
};

export function catalogueIndex(fieldId: number): ObjectIndex<Catalogue, Row> {
  return fieldId === CLASS_FIELD ? CATALOGUE : { ...CATALOGUE, name: `field${fieldId}`, select: selectFor(fieldId) };
}
