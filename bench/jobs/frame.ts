import { loadModel } from '../../src/main/line/runtime/model.ts';
import { Planner } from '../../src/main/line/runtime/planner.ts';
import { lineSchema } from '../../src/main/line/runtime/settings.ts';
import { percentile } from '../../src/shared/percentiles.ts';
import { sum } from '../../src/shared/vector.ts';
import { FRAME_MM_PER_PIXEL, FRAME_SIZE, saveFrames, sorterFrame } from '../frames.ts';
import { type Job, type Lap, pythonPeer } from '../job.ts';
import { BELT_LINE, demoBundle } from '../sorting.ts';

interface Answer {
  /** Of each frame of the lap. */
  latenciesMs: number[];
  pieces: number;
  /** The ejection lists of all its frames. Times count from the first exposure. */
  shots: [valve: number, arrivesAt: number][];
}

const FRAMES = 8;
/** The frames show unrelated pieces, so they are exposed too far apart for the tracker to join any. */
const FRAME_EVERY_MS = 1000;

function compare(ours: Answer, peer: Answer): number {
  const agreeing = peer.shots.filter(([valve, arrivesAt]) =>
    ours.shots.some((own) => Math.abs(own[0] - valve) <= 1 && Math.abs(own[1] - arrivesAt) <= 0.5),
  ).length;
  // The two sides draw edges by different rules, which tips a piece on the model's boundary now and then.
  const share = agreeing / Math.max(ours.shots.length, peer.shots.length);
  if (share >= 0.95) return share;
  throw new Error(`We eject ${ours.shots.length} pieces and the peer ${peer.shots.length}; ${agreeing} agree`);
}

function figuresOf(laps: Answer[]): [p99Ms: number, piecesPerSecond: number] {
  const latencies = laps.flatMap(({ latenciesMs }) => latenciesMs);
  const pieces = sum(laps.map((lap) => lap.pieces));
  return [Number(percentile(latencies, 0.99).toFixed(2)), Math.round((1000 * pieces) / sum(latencies))];
}

/** One frame at a time, through the runtime's own model thread, tracker and valve map. */
const frame: Job<Answer> = {
  name: 'frame',
  target: 2,
  rounds: 51,
  async prepare(scratch) {
    const frames = Array.from({ length: FRAMES }, (_, seed) => sorterFrame(seed));
    const { bundle } = await demoBundle(scratch);
    const line = lineSchema.parse(BELT_LINE);
    const model = await loadModel(bundle, 1, { ...line, live: false, linear: false });
    const python = pythonPeer<Answer>('frame', await saveFrames(scratch, frames), bundle, JSON.stringify(line));

    async function ours(): Promise<Lap<Answer>> {
      // Both sides find their frames ready in memory. Ours move to the model's thread, as a camera's do.
      const raws = frames.map(({ data }) => ({ ...FRAME_SIZE, format: 'RGB8' as const, data: new Uint8Array(data) }));
      const planner = new Planner(line);
      const answer: Answer = { latenciesMs: [], pieces: 0, shots: [] };
      for (const [index, raw] of raws.entries()) {
        const [start, exposedAt] = [performance.now(), index * FRAME_EVERY_MS];
        const view = { ...FRAME_SIZE, mmPerPixel: FRAME_MM_PER_PIXEL };
        const decisions = planner.plan(await model.judge(raw), view, exposedAt, exposedAt);
        for (const { action, shot } of decisions)
          if (shot && action === 'fire') answer.shots.push([shot.valve, shot.fireAt + shot.pulseMs / 2]);
        answer.latenciesMs.push(performance.now() - start);
        answer.pieces += decisions.length;
      }
      return { seconds: sum(answer.latenciesMs) / 1000, answer };
    }

    const laps = { ours: [] as Answer[], peer: [] as Answer[] };
    const noting = (side: Answer[], run: () => Promise<Lap<Answer>>) => async () => {
      const lap = await run();
      side.push(lap.answer);
      return lap;
    };
    // A line runs for hours, so neither side's first lap counts.
    await Promise.all([ours(), python.peer()]);
    return {
      ours: noting(laps.ours, ours),
      peer: noting(laps.peer, python.peer),
      compare(own, theirs) {
        const [[p99Ms, piecesPerSecond], [peerP99Ms, peerPiecesPerSecond]] = [laps.ours, laps.peer].map(figuresOf);
        const agreement = Number(compare(own, theirs).toFixed(3));
        return { framesALap: FRAMES, p99Ms, peerP99Ms, piecesPerSecond, peerPiecesPerSecond, agreement };
      },
      close: async () => void (await Promise.all([python.close?.(), model.close()])),
    };
  },
};

export const jobs = [frame];
