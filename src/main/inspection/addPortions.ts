import { basename } from 'node:path';
import { inFile } from '../../shared/errors.ts';
import { text } from '../../shared/text.ts';
import { findCubeFiles } from '../cubes/find.ts';
import { openCube } from '../cubes/open.ts';
import { cubesAt, picturesAt } from '../models/predict.ts';
import type { Run } from '../models/runs.ts';
import { PICTURE_MEGABYTES, readLimited } from '../readLimited.ts';
import { addCapture, capturesNamed, type NewCapture, updateCaptures } from '../store/captures.ts';
import { type NewCube, recordCube, storeCube } from '../store/cubes.ts';
import { ingestPicture, objectsOfRegions } from '../store/ingest.ts';
import { db } from '../store/query.ts';
import { boxRegion } from '../vision/region.ts';
import { findingOf } from '../workspace/finders.ts';
import { getLot } from '../workspace/lots.ts';
import type { JobContext } from '../workspace/operation.ts';
import { NewOriginals } from '../workspace/originals.ts';
import { getProject } from '../workspace/projects.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { kindOf } from './portions.ts';

type Content = Pick<NewCapture, 'width' | 'height' | 'original' | 'objects' | 'kind'> & { cube?: NewCube };

async function ingestCube(workspace: Workspace, header: string): Promise<Content> {
  const files = await findCubeFiles(header);
  const [opened, originals] = [await openCube(files), new NewOriginals(workspace)];
  const stored = await storeCube(workspace, originals, files, opened);
  await originals.settle();
  const size = { width: opened.width, height: opened.height };
  return { ...stored, ...size, kind: 'cube', objects: objectsOfRegions([boxRegion(size)], 'whole') };
}

/** A picture counts once in a lot, under whatever name it comes again. One that lay in the bin comes back. */
function record(
  { workspace, operatorId }: JobContext,
  { cube, ...portion }: Content & Pick<NewCapture, 'projectId' | 'name' | 'mmPerPixel'> & { lotId: number },
): void {
  const { projectId, lotId, original, mmPerPixel } = portion;
  if (cube) recordCube(workspace, original, cube);
  const same = db
    .selectFrom('captures')
    .select('id')
    .where('projectId', '=', projectId)
    .where('hash', '=', original.hash);
  const twin = workspace.get(same.where('lotId', '=', lotId).orderBy('deletedAt'));
  if (twin) {
    updateCaptures(workspace, [twin.id], { deletedAt: null, ...(mmPerPixel && { mmPerPixel }) });
    return;
  }
  let { name } = portion;
  // It was added under this lot's code before, and has been moved to another lot since.
  for (let copy = 2; capturesNamed(workspace, projectId, name).some(({ hash }) => hash === original.hash); copy++)
    name = portion.name.replace(/(\.\w+)?$/, ` (${copy})$1`);
  addCapture(workspace, { ...portion, name, operatorId, source: 'import' });
}

/**
 * Adds the pictures or cubes at `paths` to a lot: all or none, since a lot judged by a part of them would look whole.
 * @param lotOf Makes the lot if need be, once the files are known to be sound.
 */
export async function addPortions(
  context: JobContext,
  run: Run,
  { paths, mmPerPixel }: { paths: string[]; mmPerPixel?: number },
  lotOf: () => number,
): Promise<void> {
  const { workspace, signal, report } = context;
  const { projectId } = run;
  const finding = findingOf(workspace, getProject(workspace, projectId));
  const asCubes = kindOf(run) === 'cube';
  const files = asCubes ? await cubesAt(paths) : (await Promise.all(paths.map(picturesAt))).flat();
  const contents: Content[] = [];
  for (const file of files) {
    signal.throwIfAborted();
    report({ stage: text('Adding portions', '正在添加样品'), done: contents.length, total: files.length });
    try {
      contents.push(
        await (asCubes
          ? ingestCube(workspace, file)
          : ingestPicture(workspace, finding, await readLimited(file, PICTURE_MEGABYTES))),
      );
    } catch (error) {
      throw inFile(file, error);
    }
  }
  workspace.transact(() => {
    const { id: lotId, code } = getLot(workspace, lotOf());
    for (const [at, content] of contents.entries()) {
      const name = `${code}/${basename(files[at])}`.normalize('NFC');
      record(context, { ...content, projectId, lotId, name, mmPerPixel });
    }
  });
}
