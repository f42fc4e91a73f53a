import { LabError } from '../../shared/errors.ts';
import { text } from '../../shared/text.ts';
import { measure } from '../vision/measure.ts';
import { regionOf } from '../vision/outlines.ts';
import { addCapture } from '../workspace/captures.ts';
import { ingestPicture } from '../workspace/ingest.ts';
import { ensureLot } from '../workspace/lots.ts';
import type { JobContext } from '../workspace/operation.ts';
import type { Project } from '../workspace/projects.ts';
import { type Doubtful, doubtfulId, doubtfulSchema } from './runtime/doubtful.ts';
import type { Target } from './targets.ts';
import { runtimeClient } from './transports/runtimeClient.ts';

async function addPiece(
  { workspace }: JobContext,
  project: Project,
  sorter: string,
  id: string,
  piece: Doubtful,
): Promise<boolean> {
  // The sorter's outline is kept: finding the piece again in so small a cut-out could give another.
  const ingested = await ingestPicture(workspace, { ...project, subject: 'whole' }, Buffer.from(piece.png, 'base64'));
  const region = regionOf(piece.outline, ingested);
  if (region.area === 0) return false;
  const classId = project.classes.find(({ name }) => name === piece.class)?.id;
  const object =
    project.subject === 'whole'
      ? ingested.objects[0]
      : { origin: 'imported' as const, outline: piece.outline, measurements: measure(region) };
  return addCapture(workspace, {
    ...ingested,
    projectId: project.id,
    name: `${sorter}/${id}.png`,
    source: 'sorter',
    // One sorter's day is one lot, so that evaluation keeps its pieces on one side.
    lotId: ensureLot(workspace, `${sorter} ${piece.at.slice(0, 10)}`),
    mmPerPixel: piece.mmPerPixel,
    takenAt: piece.at,
    settings: { sorter, version: piece.version },
    objects: [{ ...object, suggestion: classId ? { classId, confidence: piece.confidence } : undefined }],
  }).added;
}

/** Moves a runtime's doubtful pieces into the project, unlabelled. Each leaves the sorter only once it is stored here. */
export async function pullDoubtful(
  context: JobContext,
  project: Project,
  target: Target,
): Promise<{ pieces: number; left: number }> {
  if (!target.isRuntime) {
    throw new LabError(
      `${target.name} is reached as files. Only "leaflab sorter", registered by its https:// address, hands pieces back.`,
      `${target.name} 以文件方式连接。只有以 https:// 地址登记的“leaflab sorter”才能回传样本。`,
    );
  }
  const { call, close } = runtimeClient(target.address, target.credentials);
  const ask = async (route: string, id = ''): Promise<unknown> => JSON.parse(String(await call('GET', route, { id })));
  const result = { pieces: 0, left: 0 };
  try {
    const ids = doubtfulId.array().parse(await ask('/doubtful'));
    for (const [done, id] of ids.entries()) {
      context.signal.throwIfAborted();
      context.report({ stage: text('Pulling doubtful pieces', '正在取回存疑样本'), done, total: ids.length });
      const piece = doubtfulSchema.safeParse(await ask('/doubtful/piece', id)).data;
      if (piece && piece.project !== project.name) {
        result.left++;
        continue;
      }
      if (piece && (await addPiece(context, project, target.name, id, piece))) result.pieces++;
      await call('DELETE', '/doubtful/piece', { id });
    }
    return result;
  } finally {
    close();
  }
}
