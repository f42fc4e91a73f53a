import type { WallFilter, WallOrder } from '../../../shared/labeling.ts';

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
