// A model that was trained without some of a set's lots, and what it makes of pictures.

import { type Examination, examine } from '../src/main/bundle/examine.ts';
import { type Bundle, withBundle } from '../src/main/bundle/open.ts';
import { stratifiedGroupFolds } from '../src/main/learn/evaluation/splits.ts';
import { runBundle } from '../src/main/models/bundles.ts';
import { updateCaptures } from '../src/main/store/captures.ts';
import { loadPicture } from '../src/main/store/load.ts';
import { readDataset } from '../src/main/training/dataset.ts';
import { requestSchema } from '../src/main/training/request.ts';
import { train } from '../src/main/training/train.ts';
import type { Picture } from '../src/main/vision/picture.ts';
import type { JobContext } from '../src/main/workspace/operation.ts';
import { now } from '../src/main/workspace/workspace.ts';
import { evenlySpaced } from '../src/shared/chunks.ts';
import { mean, pick } from '../src/shared/vector.ts';
import { CONDITIONS } from './conditions.ts';

export interface Imported {
  context: JobContext;
  projectId: number;
}

/** A picture whose pieces are all of one class. */
export interface Photo {
  captureId: number;
  class: string;
  /** Held out from training, with the rest of its lot: a third of each class. */
  unseen: boolean;
  load(): Promise<Picture>;
}

export function photosOf({ context: { workspace }, projectId }: Imported): Photo[] {
  const { samples, classes } = readDataset(workspace, { projectId }, 'image', null);
  const firsts = [...Map.groupBy(samples, ({ captureId }) => captureId).values()].map(([first]) => first);
  const [targets, lots] = [firsts.map(({ target }) => target), firsts.map(({ lot, picture }) => lot ?? picture)];
  const unseen = new Set(pick(firsts, stratifiedGroupFolds(targets, lots, 3, 0)[0].test));
  return firsts.map((sample) => ({
    captureId: sample.captureId,
    class: classes[sample.target].name,
    unseen: unseen.has(sample),
    load: () => loadPicture(workspace, sample.picture),
  }));
}

/** Trains with these pictures in the bin. */
export async function trainedWithout<Result>(
  { context, projectId }: Imported,
  photos: Photo[],
  request: object,
  work: (bundle: Bundle) => Promise<Result>,
): Promise<Result> {
  const ids = photos.map(({ captureId }) => captureId);
  updateCaptures(context.workspace, ids, { deletedAt: now() });
  const run = await train(context, projectId, requestSchema.parse({ protocol: 'none', ...request })).finally(() =>
    updateCaptures(context.workspace, ids, { deletedAt: null }),
  );
  return withBundle(runBundle(context.workspace, run), work, { threads: 1 });
}

const MOST_EXAMINED = 500;

/** As `predict` would, with no word of the scale. */
export async function examineAll(
  bundle: Bundle,
  photos: Photo[],
  condition = 'as taken',
): Promise<(Examination & { photo: Photo })[]> {
  const results = [];
  for (const photo of evenlySpaced(photos, MOST_EXAMINED))
    results.push({ photo, ...(await examine(bundle, await CONDITIONS[condition](await photo.load()))) });
  return results;
}

/** For each condition: the balanced accuracy of the likeliest class, and the shares called unknown and refused. */
export async function steadinessOf(bundle: Bundle, photos: Photo[]): Promise<Record<string, Record<string, number>>> {
  const rows: Record<string, Record<string, number>> = {};
  for (const condition of Object.keys(CONDITIONS)) {
    const pictures = await examineAll(bundle, photos, condition);
    const pieces = pictures.flatMap(({ photo, verdicts }) => verdicts.map((verdict) => ({ photo, ...verdict })));
    const recalls = [...Map.groupBy(pieces, ({ photo }) => photo.class)].map(([name, own]) =>
      shareOf(own, ({ classIndex }) => bundle.manifest.classes[classIndex].name === name),
    );
    rows[condition] = {
      balancedAccuracy: Number(mean(recalls).toFixed(3)),
      unknown: shareOf(pieces, ({ unknown }) => unknown),
      refused: shareOf(pictures, ({ refusals }) => refusals.length > 0),
    };
  }
  return rows;
}

export function shareOf<Item>(items: Item[], counts: (item: Item) => boolean): number {
  return Number((items.filter(counts).length / items.length).toFixed(3));
}
