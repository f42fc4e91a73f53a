import { readAhead } from '../../src/main/store/catalogue/reader.ts';
import { labelObjects } from '../../src/main/store/labels.ts';
import { requestSchema } from '../../src/main/training/request.ts';
import { train } from '../../src/main/training/train.ts';
import { ensureClass } from '../../src/main/workspace/classes.ts';
import { addField } from '../../src/main/workspace/fields.ts';
import { ensureLot, getLot, updateLot } from '../../src/main/workspace/lots.ts';
import { createProject } from '../../src/main/workspace/projects.ts';
import { Workspace } from '../../src/main/workspace/workspace.ts';
import { UNWATCHED } from '../../src/shared/task.ts';
import { text } from '../../src/shared/text.ts';
import { addFrames, FRAMES, PIECES_A_FRAME } from './frames.ts';

export const FACTORY = 'Factory (simulated)';
const CAPTURES_A_LOT = 50;
const CAPTURES_AN_EDIT = 50;
const CAPTURES_A_TRANSACTION = 5000;

function addLots(workspace: Workspace, count: number): void {
  for (let number = 1; number <= count; number++) {
    updateLot(workspace, {
      ...getLot(workspace, ensureLot(workspace, `SIM-${number}`)),
      variety: ['Longjing 43', 'Fuding Dabai', '云抗10号'][number % 3],
      origin: `Garden ${(number % 40) + 1}`,
      attributes: { moisture: (5 + (number % 30) / 10).toFixed(1) },
    });
  }
}

/**
 * Captures `first` to `last` each repeat one of the frames, with its objects. The newest fifth of the project awaits
 * labels; one capture in 500 came from a sorter, one in 1,000 is in the bin, and one object in 700 is of a rare class.
 */
function repeatFrames(workspace: Workspace, span: Record<'first' | 'last' | 'labelledUpTo' | 'rare', number>): void {
  const { first, last, labelledUpTo, rare } = span;
  workspace.database.exec(`
    WITH RECURSIVE n(i) AS (SELECT ${first} UNION ALL SELECT i + 1 FROM n WHERE i < ${last})
    INSERT INTO captures (id, project_id, name, kind, hash, width, height, mm_per_pixel, lot_id, source, settings,
                          attributes, state, created_at, deleted_at)
    SELECT i, project_id, printf('line-%d/IMG_%06d.jpg', 1 + i % 4, i), kind, hash, width, height, mm_per_pixel,
           1 + (i - 1) / ${CAPTURES_A_LOT}, iif(i % 500 = 0, 'sorter', source),
           json_object('portion', 1 + i % ${CAPTURES_A_LOT}, 'quality', json_object('flags', json_array())),
           json_object('shift', iif(i % 3, 'day', '夜班')), iif(i <= ${labelledUpTo}, 'done', 'open'), created_at,
           iif(i % 1000 = 999, created_at, NULL)
    FROM n CROSS JOIN captures ON id = 1 + (i - 1) % ${FRAMES};

    INSERT INTO objects (project_id, capture_id, origin, class_id, label_source, labelled_at, measurements, outline)
    SELECT o.project_id, c.id, origin,
           iif(c.state = 'done', iif((c.id * ${PIECES_A_FRAME} + o.id % ${PIECES_A_FRAME}) % 700 = 1, ${rare}, o.class_id), NULL),
           iif(c.state = 'done', label_source, NULL), iif(c.state = 'done', labelled_at, NULL), measurements, outline
    FROM captures c CROSS JOIN objects o ON o.capture_id = 1 + (c.id - 1) % ${FRAMES}
    WHERE c.id BETWEEN ${first} AND ${last}`);
}

/** Four choices of four values and a number, on every labelled object. The last value of each choice is rare. */
function addFields(workspace: Workspace, projectId: number): void {
  const values = ['none', 'slight', 'moderate', 'severe'].map((name) => ({ name }));
  for (const name of ['damage', 'mould', 'redness', 'dust'])
    addField(workspace, projectId, { name, kind: 'ordered', values });
  addField(workspace, projectId, { name: 'mass (mg)', kind: 'number', values: [] });
  workspace.database.exec(`
    WITH firsts AS MATERIALIZED (SELECT field_id, min(id) AS first, count(*) = 1 AS is_number FROM classes WHERE field_id GROUP BY field_id)
    INSERT INTO field_labels (object_id, capture_id, field_id, class_id, number, label_source, labelled_at)
    SELECT o.id, capture_id, field_id, first + iif(is_number, 0, iif(o.id % 700 = field_id, 3, o.id / field_id % 3)),
           iif(is_number, o.id * 7919 % 5000 / 10.0, NULL), label_source, labelled_at
    FROM objects o NOT INDEXED CROSS JOIN firsts WHERE class_id IS NOT NULL`);
}

/** An operator has gone over the labels of some captures, one edit for each. */
function addHistory(workspace: Workspace, projectId: number, captures: number): void {
  const operatorId = workspace.insert('operators', { name: 'Technician 1', role: 'technician' });
  const words = text('Checked labels', '核对标签');
  for (let captureId = 1; captureId <= captures; captureId += CAPTURES_AN_EDIT) {
    const labelled = workspace.all<{ id: number; classId: number }>(
      'SELECT id, class_id AS classId FROM objects WHERE capture_id = ? AND class_id IS NOT NULL',
      captureId,
    );
    labelObjects(
      { workspace, operatorId },
      { projectId, captureId, words },
      labelled.map(({ id, classId }) => ({ id, label: { classId, source: 'person', operatorId } })),
    );
  }
}

/** Makes a new workspace of one simulated project: ten objects a capture, five fields, lots, an edit history and a trained model. */
export async function buildFactory(folder: string, captures: number): Promise<void> {
  const workspace = new Workspace(folder, { create: true });
  // Nothing here is worth waiting for the disk.
  workspace.database.pragma('synchronous = OFF');
  const project = createProject(workspace, { name: FACTORY, template: 'leaf-stalk', simulated: true });
  await addFrames(workspace, project);
  await train({ workspace, operatorId: null, ...UNWATCHED }, project.id, requestSchema.parse({ recipe: 'tea-shape' }));

  workspace.transact(() => addLots(workspace, Math.ceil(captures / CAPTURES_A_LOT)));
  const rare = ensureClass(workspace, project.id, 'foreign matter', true);
  for (let first = FRAMES + 1; first <= captures; first += CAPTURES_A_TRANSACTION) {
    const last = Math.min(captures, first + CAPTURES_A_TRANSACTION - 1);
    workspace.transact(() => repeatFrames(workspace, { first, last, labelledUpTo: Math.floor(0.8 * captures), rare }));
  }
  workspace.transact(() => addFields(workspace, project.id));
  workspace.transact(() => addHistory(workspace, project.id, captures));
  // As an import ends.
  await readAhead(workspace);
  workspace.close();
}
