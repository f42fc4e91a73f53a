import { evenlySpaced } from '../../shared/chunks.ts';
import { totalOf } from '../../shared/finding.ts';
import { type Text, text } from '../../shared/text.ts';
import { hashOf } from '../hash.ts';
import type { FinderPicture } from '../recipes/finder/annotations.ts';
import type { Capture } from '../store/captures.ts';
import { withObjects } from '../store/live.ts';
import { loadPicture } from '../store/load.ts';
import { listDismissed, listObjects, type StoredObject } from '../store/objects.ts';
import { type CaptureScope, capturesIn } from '../store/scope.ts';
import { regionOf } from '../vision/outlines.ts';
import { lonePieces, TOUCHING_SHARE } from '../vision/overlapping.ts';
import { isCrowded } from '../vision/partClumps.ts';
import { type StoredFinder, storedFinder, storeFinder } from '../workspace/finders.ts';
import type { JobContext } from '../workspace/operation.ts';
import { getProject } from '../workspace/projects.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { type ShownPicture, shownPicture } from './runPictures.ts';

/** The finder's share of a run's time. */
export const FINDER_SHARE = 0.25;
/** At the pace of one ordinary core, with time to spare. */
const STEPS_A_SECOND = 25;
/** More gain little. */
export const MOST_STEPS = 2000;
/** Of pictures that people have worked on, and of the others. */
const [MOST_MARKED, MOST_UNMARKED] = [32, 12];
const LOOKED_AT = 4;

export const NO_FINDER: StoredFinder = { key: '', report: { chosen: 'plain', pictures: [] } };

type Pictured = Pick<Capture, 'id' | 'hash' | 'state' | 'width' | 'height'>;

const isMarked = ({ origin }: Pick<StoredObject, 'origin'>): boolean => origin !== 'found';

/** What a sorter sent is already one piece. */
function choosePictures(workspace: Workspace, scope: CaptureScope): { marked: Pictured[]; others: Pictured[] } {
  const captures = capturesIn(scope).where('kind', '=', 'image').where('source', '!=', 'sorter');
  const outlined = workspace.all(withObjects(captures).select('captureId').distinct().where('origin', '!=', 'found'));
  const ids = new Set(outlined.map(({ captureId }) => captureId));
  const all = workspace.all(captures.select(['id', 'hash', 'state', 'width', 'height']).orderBy('hash'));
  const hasWork = ({ id, state }: Pictured): boolean => state !== 'open' || ids.has(id);
  // Twins could stand on both sides of the split, so one of each is taken, and a marked one if there is any.
  const twins = [...Map.groupBy(all, ({ hash }) => hash).values()].map((same) => same.find(hasWork) ?? same[0]);
  return {
    marked: evenlySpaced(twins.filter(hasWork), MOST_MARKED),
    others: evenlySpaced(
      twins.filter((capture) => !hasWork(capture)),
      MOST_UNMARKED,
    ),
  };
}

/** From the stored outlines alone, so that tidy projects do not pay for a closer look. */
function showsPiles(workspace: Workspace, captures: Pictured[]): boolean {
  return evenlySpaced(captures, LOOKED_AT).some((capture) => {
    const pieces = listObjects(workspace, capture.id).map(({ outline }) => regionOf(outline, capture));
    return isCrowded(pieces, capture) || lonePieces(pieces).length < (1 - TOUCHING_SHARE) * pieces.length;
  });
}

/** An imported picture is taken to be outlined in full, unless found pieces have been added to it. */
export function cameOutlined(objects: StoredObject[]): boolean {
  return objects.every(isMarked) && objects.some(({ origin }) => origin === 'imported');
}

function finderPicture(workspace: Workspace, { id, hash, state }: Pictured): FinderPicture & { hash: string } {
  const objects = listObjects(workspace, id);
  const finished = state !== 'open' || cameOutlined(objects);
  const outlines = objects.filter((object) => finished || isMarked(object)).map(({ outline }) => outline);
  const dismissed = listDismissed(workspace, id).map(({ outline }) => outline);
  return { captureId: id, hash, finished, outlines, dismissed, load: () => loadPicture(workspace, hash) };
}

export interface TrainedFinder extends StoredFinder {
  /** The pictures that it learned from. None where the plain finder was kept. */
  shown?: ShownPicture[];
}

/** Learns a finder, unless nothing that it learns from has changed. It becomes the project's, unless it kept to a limit. */
export async function trainFinder(context: JobContext, scope: CaptureScope, minutes = 10): Promise<TrainedFinder> {
  const { workspace } = context;
  const project = getProject(workspace, scope.projectId);
  const { subject, segmentation } = project;
  if (subject !== 'many') return NO_FINDER;
  const { marked, others } = choosePictures(workspace, scope);
  const earlier = storedFinder(workspace, project);
  if (marked.length === 0 && !earlier && !showsPiles(workspace, others)) return NO_FINDER;

  const pictures = [...marked, ...others].map((capture) => finderPicture(workspace, capture));
  const seconds = FINDER_SHARE * 60 * minutes;
  const steps = Math.min(MOST_STEPS, Math.ceil(STEPS_A_SECOND * seconds));
  const key = hashOf(JSON.stringify([pictures, segmentation, steps]));
  const shown = pictures.map(({ captureId }) => shownPicture(workspace, captureId));
  if (earlier?.key === key) return { ...earlier, shown: earlier.finder && shown };
  context.report({ stage: text('Checking how pieces are found', '正在检查物料查找效果') });
  const { learnFinder } = await import('../recipes/finder/learn.ts');
  const learned = { key, ...(await learnFinder(pictures, { segmentation, seed: 0, steps, seconds }, context)) };
  if (!scope.limit) storeFinder(workspace, project, learned);
  return { ...learned, shown: learned.finder && shown };
}

/** Under this share of pieces found rightly, the reader is told. */
const WELL_FOUND = 0.9;

export function findingWarnings({ pictures, candidates }: StoredFinder['report']): Text[] {
  const { right, missed, invented } = totalOf(pictures);
  const wrong = missed + invented;
  if (pictures.length === 0 && candidates) {
    return [
      text(
        'No held-out picture has checked outlines, so missed and merged pieces are not in the figures. Mend two or more pictures on Label, and mark them done.',
        '留出的图片中没有核对过轮廓的，因此结果未计入漏检和粘连的物料。请在“标注”中修正至少两张图片并标记完成。',
      ),
    ];
  }
  if (right >= WELL_FOUND * (right + wrong)) return [];
  return [
    text(
      `Finding went wrong ${wrong} times for ${right} pieces found rightly, which lowers the accuracy. Mend more pictures on Label, or spread the material out.`,
      `正确找到 ${right} 个物料，漏检或误检 ${wrong} 处，准确率因此降低。请在“标注”中多修正几张图片，或将物料摊开。`,
    ),
  ];
}
