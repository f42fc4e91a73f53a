import pLimit from 'p-limit';
import { inFile } from '../../shared/errors.ts';
import type { Outline } from '../../shared/geometry/outline.ts';
import { text } from '../../shared/text.ts';
import { fieldAnswers } from '../bundle/fields.ts';
import { type Bundle, withBundle } from '../bundle/open.ts';
import { runBundle } from '../models/bundles.ts';
import { examineCapture } from '../models/judge.ts';
import type { Run } from '../models/runs.ts';
import type { Capture } from '../store/captures.ts';
import { labOf } from '../vision/lab.ts';
import { outlineOf } from '../vision/outlines.ts';
import { partOutlines } from '../vision/parts.ts';
import type { JobContext } from '../workspace/operation.ts';
import type { Folder } from '../workspace/originals.ts';
import { type Judgement, rulerOf } from './portions.ts';

/** Pictures that are decoded on other threads while this one classifies. */
const AHEAD = 3;

/** One outline for each piece, and then one for each class of part. */
type Outlined = Judgement & { outlines: Outline[] };

async function judge(workspace: Folder, bundle: Bundle, capture: Capture): Promise<Outlined> {
  const { source, verdicts, refusals } = await examineCapture(workspace, bundle, capture, rulerOf(capture));
  const measured = await bundle.withParts(source, verdicts);
  return {
    doubts: refusals,
    outlines: [
      ...verdicts.map(({ region }) => outlineOf(region)),
      ...partOutlines(measured, bundle.manifest.parts?.classes.length),
    ],
    pieces: measured.map(({ region, measurements: { x, y, area, width }, outputs, parts, unknown, scale }) => ({
      ...{ x, y, width },
      area: capture.mmPerPixel ? area : area * (scale / (bundle.manifest.mmPerPixel ?? 1)) ** 2,
      unknown: unknown || undefined,
      colour: 'wavelengths' in source ? null : labOf(source, region),
      outputs: [...(outputs.probabilities ?? outputs.value)],
      fields: fieldAnswers(bundle.manifest, outputs),
      parts,
    })),
  };
}

/** Hands over each capture as it is judged, so that a cancel loses little. */
export async function judgePortions(
  { workspace, signal, report }: JobContext,
  run: Run,
  captures: readonly Capture[],
  keep: (capture: Capture, judgement: Outlined) => void,
): Promise<void> {
  if (captures.length === 0) return;
  let done = 0;
  await withBundle(runBundle(workspace, run), async (bundle) => {
    const limit = pLimit(AHEAD);
    const judgeOne = async (capture: Capture): Promise<void> => {
      signal.throwIfAborted();
      report({ stage: text('Judging portions', '正在判定样品'), done: done++, total: captures.length });
      const judgement = await judge(workspace, bundle, capture).catch((error) => {
        throw inFile(capture.name, error);
      });
      keep(capture, judgement);
    };
    // All must have ended before the bundle closes.
    const outcomes = await Promise.allSettled(captures.map((capture) => limit(judgeOne, capture)));
    for (const outcome of outcomes) if (outcome.status === 'rejected') throw outcome.reason;
  });
}
