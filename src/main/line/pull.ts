import { LabError } from '../../shared/errors.ts';
import { findByName } from '../../shared/names.ts';
import { text } from '../../shared/text.ts';
import { addCapture } from '../store/captures.ts';
import { ingestPicture } from '../store/ingest.ts';
import { measure } from '../vision/measure.ts';
import { regionOf } from '../vision/outlines.ts';
import { ensureLot } from '../workspace/lots.ts';
import type { JobContext } from '../workspace/operation.ts';
import type { Project } from '../workspace/projects.ts';
import { type Description, describeVersion } from './delivery/versions.ts';
import { runtimeStatus } from './installedVersion.ts';
import { ownerOf, presentClasses } from './origin.ts';
import { type Doubtful, doubtfulId, doubtfulSchema } from './runtime/doubtful.ts';
import { EXPORTED } from './runtime/repository.ts';
import type { Target } from './targets.ts';
import { withConnection } from './transports/registry.ts';
import { runtimeClient } from './transports/runtimeClient.ts';

async function addPiece(
  { workspace }: JobContext,
  project: Project,
  sorter: string,
  id: string,
  piece: Doubtful,
  { manifest }: Description,
): Promise<boolean> {
  // The sorter's outline is kept: finding the piece again in so small a cut-out could give another.
  const ingested = await ingestPicture(workspace, { ...project, subject: 'whole' }, Buffer.from(piece.png, 'base64'));
  const region = regionOf(piece.outline, ingested);
  if (region.area === 0) return false;
  const place = manifest?.classes.findIndex(({ name }) => name === piece.class) ?? -1;
  const known = manifest && presentClasses(workspace, manifest)[place]?.id;
  const offered = project.classes.filter(({ archived }) => !archived);
  const classId = (known ? offered.find((entry) => entry.id === known) : findByName(offered, piece.class))?.id;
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

/** Finds the version that judged a piece. The piece itself has only the names that were in use then. */
async function versionFinder(target: Target): Promise<(piece: Doubtful) => Promise<Description>> {
  const { running } = await runtimeStatus(target);
  const known = new Map<number, Description>();
  const describe = (version: number): Promise<Description> | Description =>
    running && running.version !== EXPORTED
      ? withConnection(target, (connection) => describeVersion(connection, running.model, version))
      : (running ?? {});
  return async ({ project, version }) => {
    const described = known.get(version) ?? (await describe(version));
    known.set(version, described);
    // A runtime that has changed over has other versions under the same numbers.
    return described.manifest?.project === project ? described : {};
  };
}

/**
 * Moves a runtime's doubtful pieces into the project, unlabelled. Each leaves the sorter only once it is stored here.
 * Those of other projects are `left` there.
 */
export async function pullDoubtful(
  context: JobContext,
  project: Project,
  target: Target,
): Promise<{ pieces: number; left: number }> {
  if (!target.isRuntime) {
    throw new LabError(
      `${target.name} is reached as files. Only "leaflab sorter", registered by its https:// address, hands pieces back.`,
      `${target.name} 以文件方式连接。只有以 https:// 地址登记的“leaflab sorter”才能回传存疑物料。`,
    );
  }
  const versionOf = await versionFinder(target);
  const { call, close } = runtimeClient(target.address, target.credentials);
  const ask = async (route: string, id = ''): Promise<unknown> => JSON.parse(String(await call('GET', route, { id })));
  const result = { pieces: 0, left: 0 };
  try {
    const ids = doubtfulId.array().parse(await ask('/doubtful'));
    for (const [done, id] of ids.entries()) {
      context.signal.throwIfAborted();
      context.report({ stage: text('Pulling doubtful pieces', '正在取回存疑物料'), done, total: ids.length });
      const piece = doubtfulSchema.safeParse(await ask('/doubtful/piece', id)).data;
      const version = piece ? await versionOf(piece) : {};
      const owner = ownerOf(context.workspace, version);
      if (piece && (owner ? owner.id !== project.id : piece.project !== project.name)) {
        result.left++;
        continue;
      }
      if (piece && (await addPiece(context, project, target.name, id, piece, version))) result.pieces++;
      await call('DELETE', '/doubtful/piece', { id });
    }
    return result;
  } finally {
    close();
  }
}
