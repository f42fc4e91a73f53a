import { samplesOf } from '../../store/live.ts';
import { type Sample, sampleKey } from '../../store/sample.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import type { Dataset } from '../dataset.ts';
import { IN_ANY_FIELD } from '../fields/labels.ts';

export interface Unlabelled extends Sample {
  /** A sample of the same picture or lot. Where that is held out, this must be too. */
  kin: number | undefined;
}

/** A draw of a project's objects that have no label. Ordered by their pictures' hashes, it hardly changes from run to run. */
export function unlabelledIn(workspace: Workspace, { projectId, samples, field }: Dataset, most: number): Unlabelled[] {
  const classless = samplesOf(projectId, 'image').where('objects.classId', 'is', null);
  const unlabelled = field === undefined ? classless : classless.where(({ not }) => not(IN_ANY_FIELD));
  const rows = workspace.all(unlabelled.orderBy('hash').orderBy('objects.id').limit(most));
  const byPicture = new Map(samples.map(({ picture }, sample) => [picture, sample]));
  const byLot = new Map(samples.flatMap(({ lot }, sample) => (lot === null ? [] : [[lot, sample] as const])));
  return rows.map(({ lot, ...sample }) => ({
    ...sample,
    key: sampleKey(sample),
    kin: byPicture.get(sample.picture) ?? (lot === null ? undefined : byLot.get(lot)),
  }));
}
