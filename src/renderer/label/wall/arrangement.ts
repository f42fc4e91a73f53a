import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { WallFilter, WallOrder } from '../../../shared/labeling.ts';
import { mediaUrl } from '../../api/client.ts';
import { fetchMedia } from '../fetchMedia.ts';
import { inTurn } from '../saves.ts';

export interface Arrangement {
  filter: WallFilter;
  order: WallOrder;
}

const AS_ADDED: WallOrder = { by: 'added', descending: false };

/** The queues that other places link to, as /label/wall/<name>. */
export const QUEUES = {
  all: { filter: {}, order: AS_ADDED },
  doubtful: { filter: { state: 'unlabelled' }, order: { by: 'doubt', descending: false } },
  disputed: { filter: { state: 'disputed' }, order: { by: 'confidence', descending: true } },
  sorter: { filter: { state: 'sorter' }, order: AS_ADDED },
} satisfies Record<string, Arrangement>;

/** The wall's ids. They hold still while labels change, until a new `round` is asked for. */
export function useArranged(projectId: number, arrangement: Arrangement, round: number): Int32Array | undefined {
  const url = mediaUrl('wall.arrange', { projectId, ...arrangement });
  return useQuery({
    queryKey: [url, round],
    async queryFn() {
      await inTurn(async () => {});
      return new Int32Array(await (await fetchMedia(url)).arrayBuffer());
    },
    meta: { live: false },
    gcTime: 0,
    placeholderData: keepPreviousData,
  }).data;
}
