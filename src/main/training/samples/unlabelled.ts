import type { Workspace } from '../../workspace/workspace.ts';
import { type Dataset, FROM, type Sample, type Sight, sightKey } from '../dataset.ts';

export interface Unlabelled extends Sight {
  /** A sample of the same picture or lot. Where that is held out, this must be too. */
  kin: number | undefined;
}

/** A draw of a project's objects that have no label. Ordered by their pictures' hashes, it hardly changes from run to run. */
export function unlabelledIn(workspace: Workspace, { projectId, samples }: Dataset, most: number): Unlabelled[] {
  const rows = workspace.all<Omit<Sight, 'key'> & Pick<Sample, 'lot'>>(
    `SELECT lots.code AS lot, hash AS picture, width, height, mm_per_pixel AS mmPerPixel, outline
     ${FROM} AND kind = 'image' AND objects.class_id IS NULL ORDER BY hash, objects.id LIMIT :most`,
    { projectId, most },
  );
  const byPicture = new Map(samples.map(({ picture }, sample) => [picture, sample]));
  const byLot = new Map(samples.flatMap(({ lot }, sample) => (lot === null ? [] : [[lot, sample] as const])));
  return rows.map(({ lot, ...sight }) => ({
    ...sight,
    key: sightKey(sight),
    kin: byPicture.get(sight.picture) ?? (lot === null ? undefined : byLot.get(lot)),
  }));
}
