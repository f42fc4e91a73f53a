// Exactly what a run learned from, whatever has been relabelled, renamed or binned since.
import { LabError } from '../../shared/errors.ts';
import type { Outline } from '../../shared/geometry/outline.ts';
import { text } from '../../shared/text.ts';
import { type Capture, findCapture, getCapture } from '../store/captures.ts';
import { listObjects } from '../store/objects.ts';
import { listParts } from '../store/parts.ts';
import { db } from '../store/query.ts';
import { found } from '../workspace/found.ts';
import { getLot } from '../workspace/lots.ts';
import type { PartClass } from '../workspace/partClasses.ts';
import type { Workspace } from '../workspace/workspace.ts';
import type { Basis, LabelledSample, RunPicture } from './report.ts';
import { storedOthers, storedSamples } from './runs.ts';

declare module '../store/schema.ts' {
  interface Tables {
    runPictures: RunPicture & { runId: number; position: number };
  }
}

/** A picture at the moment when a finder or parts were shown it. */
export interface ShownPicture extends Omit<RunPicture, 'outlined'>, Pick<Capture, 'state' | 'partsDone'> {
  objects: { id: number; outline: Outline }[];
  parts: NonNullable<RunPicture['outlined']>['parts'];
}

/** @param partClasses Those that are being learned. */
export function shownPicture(workspace: Workspace, captureId: number, partClasses: PartClass[] = []): ShownPicture {
  const { hash, name, lotId, width, height, mmPerPixel, state, partsDone } = getCapture(workspace, captureId);
  return {
    ...{ captureId, hash, name, width, height, mmPerPixel, state },
    lot: lotId === null ? null : getLot(workspace, lotId).code,
    partsDone: partsDone && partClasses.length > 0,
    objects: listObjects(workspace, captureId),
    parts: listParts(workspace, captureId)
      .map(({ outline, partClassId }) => ({ outline, kind: partClasses.findIndex(({ id }) => id === partClassId) }))
      .filter(({ kind }) => kind >= 0),
  };
}

function pictureOf(workspace: Workspace, sample: LabelledSample): RunPicture {
  const { captureId, picture: hash, lot, width, height, mmPerPixel } = sample;
  const name = findCapture(workspace, captureId)?.name ?? hash;
  return { captureId, hash, name, lot, width, height, mmPerPixel, outlined: null };
}

/** The pictures of a new run's samples, and those that its finder and parts were shown. */
export function picturesFor(workspace: Workspace, samples: LabelledSample[], shown: ShownPicture[]): RunPicture[] {
  const byCapture = Map.groupBy(samples, ({ captureId }) => captureId);
  const pictures = new Map([...byCapture].map(([captureId, [first]]) => [captureId, pictureOf(workspace, first)]));
  for (const { objects, parts, state, partsDone, ...picture } of shown) {
    const labelled = new Set(byCapture.get(picture.captureId)?.map(({ objectId }) => objectId));
    const pieces = objects.filter(({ id }) => !labelled.has(id)).map(({ outline }) => outline);
    pictures.set(picture.captureId, { ...picture, outlined: { pieces, parts, state, partsDone } });
  }
  return [...pictures.values()];
}

/** None for a run of LeafLab 0.3.0 or earlier. */
export function storedPictures(workspace: Workspace, runId: number): RunPicture[] {
  const columns = ['captureId', 'hash', 'name', 'lot', 'width', 'height', 'mmPerPixel', 'outlined'] as const;
  return workspace.all(db.selectFrom('runPictures').select(columns).where('runId', '=', runId).orderBy('position'));
}

export interface LearnedPicture extends RunPicture {
  /** `target` is null for one that has labels only in the run's other fields. */
  samples: (Omit<LabelledSample, 'target'> & { target: number | null })[];
}

/** With the names of that time. Where a run recorded none for its pictures and lots, they have today's. */
export function learnedFrom(workspace: Workspace, runId: number): { basis: Basis; pictures: LearnedPicture[] } {
  const run = workspace.get(db.selectFrom('runs').select('basis').where('id', '=', runId));
  const { basis } = found(run, text('model', '模型'));
  if (basis.isBundleAlone) {
    throw new LabError(
      'This model was imported as a bundle, without its pictures. Import its project to see them.',
      '此模型仅导入了模型包，不含图片。如需查看，请导入整个项目。',
    );
  }
  // A package keeps no id for a capture that was binned, so the content tells such pictures apart.
  const pictures = new Map<string, LearnedPicture>(
    storedPictures(workspace, runId).map((one) => [`${one.captureId} ${one.hash}`, { ...one, samples: [] }]),
  );
  const add = (sample: LabelledSample, target: number | null): void => {
    const key = `${sample.captureId} ${sample.picture}`;
    const picture = pictures.get(key) ?? { ...pictureOf(workspace, sample), samples: [] };
    pictures.set(key, picture);
    picture.samples.push({ ...sample, target });
  };
  for (const sample of storedSamples(workspace, runId)) add(sample, sample.target);
  for (const sample of storedOthers(workspace, runId)) add(sample, null);
  return { basis, pictures: [...pictures.values()] };
}

/** A sample's labels in the run's fields, by the field's name. */
export function valuesOf({ fields = [] }: Basis, sample: Pick<LabelledSample, 'fields'>): Record<string, string> {
  const values = fields.flatMap(({ name, kind, values }, place) => {
    const given = sample.fields?.[place] ?? null;
    return given === null ? [] : [[name, kind === 'number' ? String(given) : values[given].name]];
  });
  return Object.fromEntries(values);
}
