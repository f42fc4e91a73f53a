import { beforeAll, expect, test } from 'vitest';
import { markedPartClasses } from '../../src/main/models/parts.ts';
import { listObjects } from '../../src/main/store/objects.ts';
import { addPart } from '../../src/main/store/parts.ts';
import { scopeOf } from '../../src/main/store/scope.ts';
import { repeat } from '../../src/main/training/train.ts';
import { getLot, updateLot } from '../../src/main/workspace/lots.ts';
import { ensurePartClass } from '../../src/main/workspace/partClasses.ts';
import { runCli } from '../support/leaflab.ts';
import { type Simulated, simulatedProject } from './projects.ts';

let lab: Simulated;
beforeAll(async () => {
  // Four pictures in each of "lot 0" to "lot 5". Lot n is taken late on March n + 1, and the first four are Hill's.
  lab = await simulatedProject('tea-tray', 24);
  for (let id = 1; id <= 6; id++) {
    updateLot(lab.workspace, { ...getLot(lab.workspace, id), supplier: id <= 4 ? 'Hill' : 'Vale' });
    lab.workspace.run(
      'UPDATE captures SET taken_at = ? WHERE lot_id = ?',
      new Date(2026, 2, id, 23, 30).toISOString(),
      id,
    );
  }
});

test('a run keeps to all that its limit says, and so does its repeat', async () => {
  const run = await lab.train({
    recipe: 'composed',
    limit: { suppliers: ['hill'], since: '2026-03-02', until: '2026-03-05' },
  });
  expect(run.manifest.data).toMatchObject({ lots: ['lot 1', 'lot 2', 'lot 3'], samples: 12 });
  expect(run.plan.limit).toEqual({ suppliers: ['Hill'], since: '2026-03-02', until: '2026-03-05' });
  const again = await repeat(lab.context, run.id);
  expect([again.plan.limit, again.manifest.data.lots]).toEqual([run.plan.limit, run.manifest.data.lots]);
});

test.each([
  [['--lot', 'lot 1', '--lot', 'lto 2'], /"lto 2"/],
  [['--supplier', ' '], /--supplier/],
  [['--since', '2026-02-30'], /--since/],
  [['--supplier', 'Vale', '--until', '2026-03-04'], /No picture.*suppliers Vale; until 2026-03-04/],
  [['--repeat', '1', '--lot', 'lot 1'], /--lot/],
])('train %j is refused', async (options, words) => {
  const { ok, stderr } = await runCli(['train', '-w', lab.workspace.folder, '-p', 'tea-tray', ...options]);
  expect([ok, stderr]).toEqual([false, expect.stringMatching(words)]);
});

test('parts that are marked only outside the limit are not learned', () => {
  const { workspace, projectId } = lab;
  const partClassId = ensurePartClass(workspace, projectId, 'bud');
  addPart(workspace, 1, { partClassId, outline: listObjects(workspace, 1)[0].outline });
  const markedIn = (lot: string) => markedPartClasses(workspace, scopeOf(workspace, projectId, { lots: [lot] })).length;
  expect([markedIn('lot 0'), markedIn('lot 1')]).toEqual([1, 0]);
});
