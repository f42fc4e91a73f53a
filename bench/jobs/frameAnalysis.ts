import { findPieces } from '../../src/main/vision/findPieces.ts';
import { measure } from '../../src/main/vision/measure.ts';
import { segmentationSchema } from '../../src/shared/segmentation.ts';
import { saveFrames, sorterFrame } from '../frames.ts';
import { type Job, pythonPeer, timed } from '../job.ts';

/** Each piece of a lap's last frame. */
type Pieces = [x: number, y: number, length: number][];

const FRAMES = 8;
/** In pixels. The two sides draw the edge by different rules: ours by default settings, the peer's by Otsu. */
const TOLERANCE = 3;

function compare(ours: Pieces, peer: Pieces): Record<string, number> {
  const agreeing = peer.filter((theirs) =>
    ours.some((own) => own.every((value, i) => Math.abs(value - theirs[i]) <= TOLERANCE)),
  ).length;
  if (ours.length !== peer.length || agreeing < 0.98 * peer.length) {
    throw new Error(`We found ${ours.length} pieces and OpenCV ${peer.length}; ${agreeing} agree`);
  }
  return { framesALap: FRAMES, pieces: ours.length, agreeing };
}

const frameAnalysis: Job<Pieces> = {
  name: 'frame-analysis',
  target: 2,
  rounds: 31,
  async prepare(scratch) {
    const frames = Array.from({ length: FRAMES }, (_, seed) => sorterFrame(seed));
    const segmentation = segmentationSchema.parse({});
    const lap = (): Pieces =>
      frames
        .map((frame) => findPieces(frame, 'many', segmentation).map(measure))
        [FRAMES - 1].map(({ x, y, length }) => [x, y, length]);
    return { ...pythonPeer('frames', await saveFrames(scratch, frames)), ours: () => timed(lap), compare };
  },
};

export const jobs = [frameAnalysis];
