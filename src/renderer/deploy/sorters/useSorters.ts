import { useEffect, useState } from 'react';
import type { Standing } from '../../../main/line/standing.ts';
import type { OutputOf } from '../../api/client.ts';
import { useQueryOf } from '../../api/queries.ts';

export type Sorter = OutputOf<'sorters.list'>[number];

export interface WatchedSorter extends Sorter {
  /** Absent while the sorter is being asked. */
  standing?: Standing;
}

const ASK_EVERY_MS = 1000;

/** The sorters with what each says of itself. They are all asked anew after a push or a rollback, and on `recheck`. */
export function useSorters(projectId: number, lastDeployedAt = ''): { sorters?: WatchedSorter[]; recheck(): void } {
  const [recheckedAt, setRecheckedAt] = useState(Date.now);
  const since = Math.max(recheckedAt, Date.parse(lastDeployedAt) || 0);
  const { data: sorters } = useQueryOf('sorters.list', {});
  const { data: sighted, refetch } = useQueryOf('sorters.watch', { projectId, since }, { live: false });
  const watching = Boolean(sorters?.length);
  useEffect(() => {
    if (!watching) return;
    const timer = setInterval(refetch, ASK_EVERY_MS);
    return () => clearInterval(timer);
  }, [watching, refetch]);

  return {
    sorters: sorters?.map((sorter) => ({
      ...sorter,
      standing: sighted?.find(({ sorterId, outdated }) => sorterId === sorter.id && !outdated)?.standing,
    })),
    recheck: () => setRecheckedAt(Date.now()),
  };
}
