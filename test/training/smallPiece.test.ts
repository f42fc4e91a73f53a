import { expect, test } from 'vitest';
import { withBundle } from '../../src/main/bundle/open.ts';
import { runBundle } from '../../src/main/models/bundles.ts';
import { addCapture } from '../../src/main/store/captures.ts';
import { ingestPicture } from '../../src/main/store/ingest.ts';
import { encodePicture } from '../../src/main/vision/encode.ts';
import { findPieces } from '../../src/main/vision/findPieces.ts';
import { getProject } from '../../src/main/workspace/projects.ts';
import { range } from '../../src/shared/vector.ts';
import { DEFAULTS, ellipse, photograph } from '../vision/drawing.ts';
import { simulatedProject } from './projects.ts';

const belt = (pieces) =>
  photograph(
    [238, 238, 235],
    pieces.map((piece) => [piece, [70, 120, 35]]),
  );
const leaves = (turn: number) => range(6).map((at) => ellipse(60 + 100 * (at % 3), at < 3 ? 45 : 195, 36, 20, turn));
const fines = (turn: number) => range(6).map((at) => ellipse(35 + 50 * at, 120, 6, 5, turn));

test('a class of fines that was taught alone is found on a busy belt of whole leaf', async () => {
  const { workspace, projectId, classIds, train } = await simulatedProject('loose-tea', 0);
  for (const at of range(8)) {
    const png = await encodePicture(belt([leaves, fines][at % 2](at / 10)), 'png');
    const { objects, ...stored } = await ingestPicture(workspace, getProject(workspace, projectId), png);
    const label = { classId: classIds[at % 2], source: 'simulation' };
    const labelled = objects.map((object) => ({ ...object, label }));
    addCapture(workspace, { ...stored, projectId, name: `${at}.png`, source: 'simulated', objects: labelled });
  }
  const run = await train({ recipe: 'tea-shape' });
  const mixed = belt([...leaves(0), ...fines(0), ellipse(60, 100, 3)]);

  const verdicts = await withBundle(runBundle(workspace, run), (bundle) => bundle.classify(mixed));
  expect(verdicts.map(({ classIndex }) => classIndex).join('')).toBe('000111111000');
  expect(findPieces(mixed, 'many', DEFAULTS)).toHaveLength(6);
});
