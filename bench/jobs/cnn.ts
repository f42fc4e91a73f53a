import { existsSync } from 'node:fs';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { classificationMetrics } from '../../src/main/learn/evaluation/metrics.ts';
import { groupHoldOut, type Split } from '../../src/main/learn/evaluation/splits.ts';
import { likeliest } from '../../src/main/learn/probabilities.ts';
import { compactCnn } from '../../src/main/recipes/networks/compactCnn.ts';
import { decodePicture } from '../../src/main/vision/decode.ts';
import { UNWATCHED } from '../../src/shared/task.ts';
import { pick } from '../../src/shared/vector.ts';
import { shared } from '../../test/support/needs.ts';
import { type CropSet, cropOf, lessonOf, samplesOf, simulatedShoots } from '../crops.ts';
import { type Job, pythonPeer, timed } from '../job.ts';

const SIDE = 96;
/** We train afresh for each of these in turn until the peer's accuracy is reached, and every attempt's time counts. */
const EPOCHS = [16, 32, 64];

interface Answer {
  /** Balanced, on held-out lots. */
  accuracy: number;
  epochs: number;
}

async function photographs(folder: string): Promise<CropSet> {
  const rows = parse<Record<string, string>>(await readFile(join(folder, 'labels.csv')), { columns: true });
  const numbered = (column: string): number[] =>
    rows.map((row) => [...new Set(rows.map((all) => all[column]))].indexOf(row[column]));
  const crops: Uint8Array[] = [];
  for (const { file } of rows) crops.push(cropOf(await decodePicture(await readFile(join(folder, file))), SIDE));
  return { crops, labels: numbered('class'), lots: numbered('lot') };
}

async function reach(goal: number, set: CropSet, { train, test }: Split, seed: number): Promise<Answer> {
  for (const epochs of EPOCHS) {
    const trainer = await compactCnn.prepare(samplesOf(set), { side: SIDE, epochs, gpu: false }, UNWATCHED);
    const outputs = await (await trainer.fit(lessonOf(set, train, seed), UNWATCHED)).predict(test);
    const accuracy = classificationMetrics(
      pick(set.labels, test),
      likeliest(outputs),
      outputs.columns,
    ).balancedAccuracy;
    if (accuracy >= goal) return { accuracy, epochs };
  }
  throw new Error(`The peer's accuracy of ${goal} was not reached`);
}

/** Both sides get the same crops and the same held-out lots. Each round has its own seed. */
const cnn: Job<Answer> = {
  name: 'cnn',
  target: 3,
  packages: ['torch'],
  async prepare(scratch) {
    const folder = shared('data', 'coffee-leaf');
    const real = existsSync(folder);
    const set = real ? await photographs(folder) : simulatedShoots(1200, SIDE);
    const split = groupHoldOut(set.labels, set.lots, 0.3);
    const [crops, task] = [join(scratch, 'crops.bin'), join(scratch, 'task.json')];
    await writeFile(crops, set.crops);
    await writeFile(task, JSON.stringify({ crops, side: SIDE, labels: set.labels, ...split }));
    const { peer, close } = pythonPeer<Answer>('cnn', task);
    const goals: number[] = [];
    return {
      close,
      async peer() {
        const lap = await peer();
        goals.push(lap.answer.accuracy);
        return lap;
      },
      ours: () => timed(() => reach(goals[goals.length - 1], set, split, goals.length - 1)),
      compare: (ours, peer) => ({
        data: real ? 'coffee-leaf' : 'simulated shoots',
        ...ours,
        peerAccuracy: peer.accuracy,
      }),
    };
  },
};

export const jobs = [cnn];
