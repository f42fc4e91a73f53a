import { deserialize, serialize } from 'node:v8';
import { evenlySpaced } from '../../shared/chunks.ts';
import { type Text, text } from '../../shared/text.ts';
import { hashOf } from '../hash.ts';
import type { PartsPicture } from '../recipes/parts/examples.ts';
import type { LearnedParts } from '../recipes/parts/learn.ts';
import { Cache } from '../store/cache.ts';
import { findRegions } from '../store/finding.ts';
import { liveParts } from '../store/live.ts';
import { loadPicture } from '../store/load.ts';
import { listObjects } from '../store/objects.ts';
import { listParts } from '../store/parts.ts';
import { type CaptureScope, capturesIn } from '../store/scope.ts';
import type { Picture } from '../vision/picture.ts';
import type { Finding } from '../workspace/finders.ts';
import type { JobContext } from '../workspace/operation.ts';
import { listPartClasses, type PartClass } from '../workspace/partClasses.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { type ShownPicture, shownPicture } from './runPictures.ts';

/** The parts' share of a run's time. */
export const PARTS_SHARE = 0.3;
/** At the pace of one ordinary core. */
const STEPS_A_SECOND = 33;
/** More gain little. */
const MOST_STEPS = 6000;
const MOST_PICTURES = 300;
/** Under this overlap with people's marks, the reader is told. */
const WELL_FOUND = 0.6;

export interface TrainedParts extends LearnedParts {
  classes: PartClass[];
  /** The pictures that they were learned from. */
  shown?: ShownPicture[];
}

const imagesOf = (scope: CaptureScope) => capturesIn(scope).where('kind', '=', 'image');

/** Those of which a part is marked. */
export function markedPartClasses(workspace: Workspace, scope: CaptureScope): PartClass[] {
  const marked = liveParts().select('parts.id').where('captureId', 'in', imagesOf(scope).select('id'));
  return listPartClasses(workspace, scope.projectId).filter(({ id }) =>
    workspace.get(marked.where('partClassId', '=', id)),
  );
}

/** One of each set of twins, which could otherwise stand on both sides of the split. */
function picturesOf(
  workspace: Workspace,
  scope: CaptureScope,
  classes: PartClass[],
): (PartsPicture & { hash: string; id: number })[] {
  const withParts = liveParts().select('captureId').where('partClasses.projectId', '=', scope.projectId);
  const rows = workspace.all(
    imagesOf(scope)
      .leftJoin('lots', 'lots.id', 'lotId')
      .select(['captures.id', 'hash', 'partsDone', 'code as lot'])
      .where((row) => row.or([row('partsDone', '=', true), row('captures.id', 'in', withParts)]))
      .orderBy('hash'),
  );
  const distinct = [...Map.groupBy(rows, ({ hash }) => hash).values()].map(([first]) => first);
  return evenlySpaced(distinct, MOST_PICTURES).map(({ id, hash, lot, partsDone }) => ({
    id,
    hash,
    lot,
    done: partsDone,
    pieces: listObjects(workspace, id).map(({ outline }) => outline),
    parts: listParts(workspace, id).map(({ outline, partClassId }) => ({
      outline,
      kind: classes.findIndex((own) => own.id === partClassId),
    })),
    load: () => loadPicture(workspace, hash),
  }));
}

/**
 * Learns a project's parts, unless nothing that they are learned from has changed. Undefined if no piece has any.
 * @param time.spare Nothing else needs the run's minutes, so a slow computer may take twice the share.
 */
export async function trainParts(
  context: JobContext,
  scope: CaptureScope,
  { finder, ...finding }: Finding,
  { minutes = 10, spare = false },
): Promise<TrainedParts | undefined> {
  const { workspace } = context;
  const classes = markedPartClasses(workspace, scope);
  if (classes.length === 0) return undefined;
  const pictures = picturesOf(workspace, scope, classes);
  const seconds = PARTS_SHARE * 60 * minutes;
  const steps = Math.min(MOST_STEPS, Math.ceil(STEPS_A_SECOND * seconds));
  const segmentation = { ...finding.segmentation, keepBorder: true };
  const find = (picture: Picture) => findRegions(picture, { ...finding, segmentation, finder });
  const request = { kinds: classes.length, seed: 0, steps, seconds: (spare ? 2 : 1) * seconds, find };
  const taught = pictures.map(({ id, ...picture }) => hashOf(JSON.stringify(picture)));
  const shown = pictures.map(({ id }) => shownPicture(workspace, id, classes));
  const key = hashOf(JSON.stringify([taught, finding, finder && hashOf(finder.model), request]));
  const cache = new Cache(workspace, 'outlines');
  try {
    const { learnParts } = await import('../recipes/parts/learn.ts');
    const kept = await cache.getOrMake(key, async () => serialize(await learnParts(pictures, request, context)));
    const learned: LearnedParts | undefined = deserialize(kept);
    return learned && { ...learned, classes, shown };
  } finally {
    cache.close();
  }
}

export function partsWarnings({ classes, report }: TrainedParts): Text[] {
  return classes.flatMap(({ name }, kind) => {
    const scores = report.scores[kind];
    if (!scores) {
      return text(
        `No held-out piece has a marked "${name}", so that part is not scored, and Inspect gives no figure for it. Mark it in more pictures.`,
        `留出的物料中没有标注“${name}”，该局部区域未经评估，检验时不给出结果。请在更多图片中标注。`,
      );
    }
    if (scores.iou >= WELL_FOUND) return [];
    return text(
      `The part "${name}" is found poorly. Mark it in more pictures, and check that no marked piece lacks one.`,
      `局部区域“${name}”的查找效果较差。请在更多图片中标注，并检查已标注的物料有无遗漏。`,
    );
  });
}
