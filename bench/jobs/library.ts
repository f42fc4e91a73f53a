import { join } from 'node:path';
import { libraryOperations } from '../../src/main/library/operations.ts';
import { ensureClass } from '../../src/main/workspace/classes.ts';
import { type Operation, parseInput } from '../../src/main/workspace/operation.ts';
import { createProject } from '../../src/main/workspace/projects.ts';
import { openResidence } from '../../src/main/workspace/residence.ts';
import { Workspace } from '../../src/main/workspace/workspace.ts';
import { type Job, type Lap, timed } from '../job.ts';

const CAPTURES = 100_000;
const LIMIT_MS = 100;

/** Simulated rows: ten objects a capture in three classes, 50 captures a lot, and a twin in every hundred. */
function filledWorkspace(folder: string, captures: number): Workspace {
  const workspace = new Workspace(folder, { create: true });
  const { id } = createProject(workspace, { name: 'bench', subject: 'many' });
  for (const name of ['leaf', 'stalk', 'bud']) ensureClass(workspace, id, name);
  const upTo = (count: number): string =>
    `WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ${count})`;
  workspace.database.exec(`BEGIN;
    ${upTo(captures)} INSERT INTO originals SELECT printf('%064x', i), 1 FROM n;
    ${upTo(captures / 50)} INSERT INTO lots (code, created_at) SELECT 'L' || i, '' FROM n;
    ${upTo(captures)} INSERT INTO captures (project_id, name, kind, hash, width, height, lot_id, source, settings, attributes, created_at)
      SELECT ${id}, 'trays/IMG_' || i || '.jpg', 'image', printf('%064x', i - (i % 100 = 0)), 100, 100, (i + 49) / 50, 'simulated',
             '{}', '{"portion":' || (i % 50) || '}', '2026-01-01T00:00:00Z' FROM n;
    ${upTo(captures * 10)} INSERT INTO objects (project_id, capture_id, origin, class_id, measurements, outline)
      SELECT ${id}, (i + 9) / 10, 'found', 1 + (i % 7 = 0) + (i % 700 = 0), '{}', '[]' FROM n;
    COMMIT`);
  return workspace;
}

const FILTERS = {
  all: {},
  search: { search: 'img_77' },
  lot: { lotId: 7 },
  common: { classId: 1 },
  rare: { classId: 3 },
  unlabelled: { classId: null },
  open: { show: 'open' },
  twins: { show: 'twins' },
};
const REQUESTS: [name: string, operation: Operation, input: object][] = [
  ...Object.entries(FILTERS).map(([name, filter]): [string, Operation, object] => [
    name,
    libraryOperations['captures.find'],
    { projectId: 1, ...filter },
  ]),
  ['page', libraryOperations['captures.cards'], { ids: Array.from({ length: 60 }, (_, i) => 5000 + i) }],
  ['lots', libraryOperations['lots.search'], { search: 'L1' }],
];

/** Each request's milliseconds. */
type Answer = Record<string, number>;

function lapOn(workspace: Workspace): Promise<Lap<Answer>> {
  const context = { ...openResidence(workspace), operatorId: null };
  return timed(async () => {
    const answer: Answer = {};
    for (const [name, operation, input] of REQUESTS) {
      const { seconds } = await timed(async () =>
        JSON.stringify(await operation.run(context, parseInput(operation.input, input))),
      );
      answer[name] = Math.round(seconds * 1000);
    }
    return answer;
  });
}

export const jobs: Job<Answer>[] = [
  {
    name: 'library',
    target: 0.5,
    rounds: 5,
    async prepare(scratch) {
      const [full, tenth] = [CAPTURES, CAPTURES / 10].map((size) => filledWorkspace(join(scratch, String(size)), size));
      return {
        ours: () => lapOn(full),
        peer: () => lapOn(tenth),
        compare: (ours) => ({ ...ours, slowestMs: Math.max(...Object.values(ours)), limitMs: LIMIT_MS }),
        close: () => [full, tenth].forEach((workspace) => void workspace.close()),
      };
    },
  },
];
