import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { renderScene } from '../../src/main/devices/simulated/scenes.ts';
import { encodePicture } from '../../src/main/vision/encode.ts';
import type { Workspace } from '../../src/main/workspace/workspace.ts';
import { presetSchemes } from '../../src/shared/panel/presets.ts';
import type { Served } from '../support/leaflab.ts';
import { scratchFolder } from '../support/scratch.ts';

/** Something that the engine acknowledged: a query that must find a row ever after. */
export type Receipt = [sql: string, ...values: unknown[]];

/** Gets ready, and gives one step of work to repeat until the engine dies. No step undoes an earlier one. */
type Activity = (engine: Served, workspace: Workspace, round: number) => Promise<() => Promise<Receipt>>;

const FRAME = { width: 480, height: 360 };
const QUICK = {
  recipe: 'tea-shape',
  protocol: 'none',
  settings: { studies: [], folds: 2, learners: [{ name: 'tree' }] },
};

async function simulatedFolder(seeds: number[]) {
  const folder = scratchFolder();
  for (const seed of seeds) {
    const { picture } = renderScene('loose-tea', { seed, size: FRAME });
    await writeFile(join(folder, `${seed}.jpg`), await encodePicture(picture, 'jpeg'));
  }
  return folder;
}

export const ACTIVITIES: Record<string, Activity> = {
  async import(engine, _, round) {
    let step = 0;
    const paths = [await simulatedFolder(Array.from({ length: 12 }, (_, index) => 100 * round + index))];
    return async () => {
      const project = `import ${round}.${step++}`;
      await engine.job('dataset.import', { paths, project, subject: 'many' });
      return [
        'SELECT 1 FROM captures JOIN projects p ON p.id = project_id WHERE p.name = ? GROUP BY p.id HAVING count(*) = 12',
        project,
      ];
    };
  },

  async capture(engine, _, round) {
    const { id: projectId } = await engine.call('projects.create', { name: `capture ${round}` });
    return async () => {
      const camera = `simulated:loose-tea?size=${FRAME.width}x${FRAME.height}`;
      const { id, hash, pieces } = await engine.call('station.capture', { projectId, camera, lot: `lot ${round}` });
      return [
        'SELECT 1 FROM captures c WHERE id = ? AND hash = ? AND (SELECT count(*) FROM objects WHERE capture_id = c.id) = ?',
        id,
        hash,
        pieces,
      ];
    };
  },

  async labelling(engine, workspace, round) {
    const name = `labelling ${round}`;
    const { id: projectId, classes } = await engine.call('projects.create', { name, template: 'leaf-stalk' });
    await engine.job('dataset.import', { paths: [await simulatedFolder([1])], project: name });
    const ids = workspace
      .all<{ id: number }>('SELECT id FROM objects WHERE project_id = ?', projectId)
      .map(({ id }) => id);
    let step = 0;
    return async () => {
      await engine.call('objects.label', { projectId, ids, classId: classes[step++ % classes.length].id });
      // Every edit is in the history, and a later one that was cut short has changed all of the objects or none.
      const sql = `SELECT 1 FROM objects WHERE project_id = @projectId GROUP BY class_id
        HAVING count(class_id) = @objects AND (SELECT count(*) FROM edits WHERE project_id = @projectId) >= @step`;
      return [sql, { projectId, objects: ids.length, step }];
    };
  },

  async scoring(engine, workspace, round) {
    const name = `scoring ${round}`;
    const [preset] = presetSchemes('en').values();
    const schemeId = await engine.call('schemes.confirm', { scheme: { ...preset, name } });
    const lotIds = [await engine.call('lots.save', { code: name })];
    const tasters = Array.from({ length: 100 }, (_, index) => `Taster ${index + 1}`);
    const tastingId = await engine.call('tastings.begin', { name, schemeId, lotIds, tasters, replicates: 6 });
    const cups = workspace.all<{ id: number }>(
      'SELECT cups.id FROM cups JOIN seats ON seats.id = seat_id WHERE tasting_id = ?',
      tastingId,
    );
    let step = 0;
    return async () => {
      const [cupId, attribute] = [
        cups[step % cups.length].id,
        Math.floor(step++ / cups.length) % preset.factors.length,
      ];
      const value = 60 + (cupId % 40);
      await engine.call('tastings.setScore', { tastingId, cupId, attribute, value });
      return ['SELECT 1 FROM scores WHERE cup_id = ? AND attribute = ? AND value = ?', cupId, attribute, value];
    };
  },

  async training(engine) {
    const demo = (await engine.call('projects.list')).find(({ name }: { name: string }) => name.startsWith('Demo'));
    const projectId = demo?.id ?? (await engine.job('demo.build')).projectId;
    return async () => {
      const { runId } = await engine.job('training.train', { projectId, ...QUICK });
      return ["SELECT 1 FROM run_files WHERE run_id = ? AND name = 'model.onnx'", runId];
    };
  },
};
