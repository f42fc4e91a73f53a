import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Random } from '../../src/main/learn/random.ts';
import { loadModel } from '../../src/main/line/runtime/model.ts';
import { Planner } from '../../src/main/line/runtime/planner.ts';
import { lineSchema } from '../../src/main/line/runtime/settings.ts';
import { fileOf, storedBackbones } from '../../src/main/models/backbones.ts';
import { exportBundle } from '../../src/main/models/bundles.ts';
import { regionIn } from '../../src/main/store/sample.ts';
import { readDataset } from '../../src/main/training/dataset.ts';
import { requestSchema } from '../../src/main/training/request.ts';
import { train } from '../../src/main/training/train.ts';
import { encodePicture } from '../../src/main/vision/encode.ts';
import type { Picture } from '../../src/main/vision/picture.ts';
import type { Region } from '../../src/main/vision/region.ts';
import { chunksOf } from '../../src/shared/chunks.ts';
import { mean, range } from '../../src/shared/vector.ts';
import { FRAME_MM_PER_PIXEL, FRAME_SIZE, saveFrames } from '../frames.ts';
import { type Job, type Lap, pythonPeer, timed } from '../job.ts';
import { importInto, type PhotoSet, realSet } from '../sets.ts';
import { BELT_LINE } from '../sorting.ts';
import { photosOf } from '../unseen.ts';

/** For each frame, the centre and the class of each piece. */
type Answer = [x: number, y: number, classIndex: number][][];

interface Piece {
  picture: Picture;
  region: Region;
  target: number;
}

const [ACROSS, DOWN, CELL] = [20, 10, 102];
const PIECES = ACROSS * DOWN;
/** The set's pink paper. */
const PAPER = [175, 80, 120];

const cellAt = (x: number, y: number): number => Math.floor(y / CELL) * ACROSS + Math.floor(x / CELL);

/** Real pieces on plain paper, one in each cell of a grid. */
function frameOf(pieces: Piece[]): Picture {
  const data = new Uint8Array(3 * FRAME_SIZE.width * FRAME_SIZE.height).map((_, at) => PAPER[at % 3]);
  for (const [cell, { picture, region }] of pieces.entries()) {
    const { runs, box } = region;
    const left = CELL * (cell % ACROSS) + ((CELL - box.width) >> 1) - box.x;
    const top = CELL * Math.floor(cell / ACROSS) + ((CELL - box.height) >> 1) - box.y;
    for (let at = 0; at < runs.length; at += 3) {
      const [row, start, end] = [runs[at], runs[at + 1], runs[at + 2]];
      const levels = picture.data.subarray(3 * (row * picture.width + start), 3 * (row * picture.width + end));
      data.set(levels, 3 * ((top + row) * FRAME_SIZE.width + left + start));
    }
  }
  return { ...FRAME_SIZE, data };
}

/** Full frames, the last of which is filled up from the first. */
function fullFrames(pieces: Piece[]): Piece[][] {
  const mixed = new Random(0).shuffled(pieces);
  const count = PIECES * Math.ceil(mixed.length / PIECES);
  return chunksOf(
    range(count).map((at) => mixed[at % mixed.length]),
    PIECES,
  );
}

/** Balanced. A piece that was not found counts as wrong. */
function accuracyOf(answer: Answer, frames: Piece[][]): number {
  const marks = frames.flatMap((pieces, frame) => {
    const given = new Map(answer[frame].map(([x, y, classIndex]) => [cellAt(x, y), classIndex]));
    return pieces.map(({ target }, cell) => ({ target, right: Number(given.get(cell) === target) }));
  });
  const recalls = [...Map.groupBy(marks, ({ target }) => target).values()].map((own) =>
    mean(own.map(({ right }) => right)),
  );
  return Number(mean(recalls).toFixed(3));
}

/** The pieces of each picture, with a third of the pictures held out. */
async function piecesOf(set: PhotoSet, folder: string): Promise<Record<'seen' | 'held', Piece[][]>> {
  const { context, projectId } = await importInto(folder, set);
  const { samples } = readDataset(context.workspace, { projectId }, 'image', null);
  const [seen, held]: Piece[][][] = [[], []];
  for (const { captureId, unseen, load } of photosOf({ context, projectId })) {
    const picture = await load();
    const pieces = samples
      .filter((sample) => sample.captureId === captureId)
      .map((sample) => ({ picture, region: regionIn(sample), target: sample.target }));
    (unseen ? held : seen).push(pieces.filter(({ region: { box } }) => Math.max(box.width, box.height) < CELL - 4));
  }
  context.workspace.close();
  return { seen: seen.filter(({ length }) => length > 0), held };
}

/** Trains `auto` on each picture's pieces, laid on the same paper as the peer's, and exports the line's model. */
async function lineBundle(pictures: Piece[][], scratch: string): Promise<string> {
  const [folder, out] = [join(scratch, 'laid'), join(scratch, 'bundle')];
  const rows = ['file,class,lot'];
  await mkdir(folder);
  for (const [lot, pieces] of pictures.entries()) {
    await writeFile(join(folder, `${lot}.png`), await encodePicture(frameOf(pieces), 'png'));
    rows.push(`${lot}.png,kind ${pieces[0].target},${lot}`);
  }
  await writeFile(join(folder, 'labels.csv'), rows.join('\n'));
  const { context, projectId } = await importInto(join(scratch, 'workspace'), {
    name: 'laid',
    folder,
    subject: 'many',
  });
  const run = await train(context, projectId, requestSchema.parse({}));
  await exportBundle(context.workspace, { projectId, runId: (run.forLine ?? run).id, out });
  context.workspace.close();
  return out;
}

/** Both sides learn from two thirds of grain-frames' pictures, and sort frames that are made of the other pictures' grains. */
const frameLine: Job<Answer> = {
  name: 'frame-line',
  target: 4,
  rounds: 7,
  packages: ['torch', 'timm', 'onnx'],
  async prepare(scratch) {
    const set = realSet('grain-frames');
    const weights = storedBackbones().find(({ architecture }) => architecture === 'mobilenet');
    if (!set || !weights) return { figures: { skipped: 'It needs grain-frames, and "leaflab backbone fetch".' } };
    const { seen, held } = await piecesOf(set, join(scratch, 'photographs'));
    const bundle = await lineBundle(seen, scratch);

    const [taught, tested] = [seen.flat(), held.flat()].map(fullFrames);
    const frames = [...taught, ...tested].map(frameOf);
    const task = join(scratch, 'task.json');
    const labels = taught.map((pieces) => pieces.map(({ target }) => target));
    const given = { frames: await saveFrames(scratch, frames), weights: fileOf(weights), line: BELT_LINE };
    await writeFile(task, JSON.stringify({ ...given, labels, paper: PAPER, across: ACROSS, cell: CELL }));
    const python = pythonPeer<Answer>('frame_line', task);
    const line = lineSchema.parse(BELT_LINE);
    const model = await loadModel(bundle, 1, { ...line, live: false, linear: false });
    const targets = model.manifest.classes.map(({ name }) => Number(name.split(' ')[1]));

    function ours(): Promise<Lap<Answer>> {
      const raws = frames
        .slice(taught.length)
        .map(({ data }) => ({ ...FRAME_SIZE, format: 'RGB8' as const, data: data.slice() }));
      const planner = new Planner(line);
      return timed(async () => {
        const answer: Answer = [];
        for (const [index, raw] of raws.entries()) {
          const pieces = await model.judge(raw);
          planner.plan(pieces, { ...FRAME_SIZE, mmPerPixel: FRAME_MM_PER_PIXEL }, 1000 * index, 1000 * index);
          answer.push(pieces.map(({ x, y, classIndex }) => [x, y, targets[classIndex]]));
        }
        return answer;
      });
    }

    // The peer trains in its first lap, and neither side's counts.
    await Promise.all([ours(), python.peer()]);
    return {
      ours,
      peer: python.peer,
      compare(own, theirs) {
        const [accuracy, peerAccuracy] = [own, theirs].map((answer) => accuracyOf(answer, tested));
        return {
          framesALap: tested.length,
          accuracy,
          peerAccuracy,
          asAccurate: accuracy < peerAccuracy ? 'no' : 'yes',
        };
      },
      close: async () => void (await Promise.all([python.close?.(), model.close()])),
    };
  },
};

export const jobs = [frameLine];
