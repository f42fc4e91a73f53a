import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { mediaUrl } from '../../api/client.ts';
import { createStore, type Store } from '../../components/store.ts';
import { fetchMedia } from '../fetchMedia.ts';
import { inTurn } from '../saves.ts';
import type { Arrangement } from './arrangement.ts';

export interface Known {
  /** From the first, as far as anyone has looked. */
  ids: Int32Array;
  /** As it was when the wall was arranged, until every id is known. */
  total: number;
}

export interface Arranged {
  known: Store<Known>;
  /** Makes `ids` at least this long, if so many pass the filter, and gives them. */
  reach(length: number): Promise<Int32Array>;
}

const FIRST_LIMIT = 1000;

export const UNARRANGED: Arranged = {
  known: createStore({ ids: new Int32Array(), total: 0 }),
  reach: async () => new Int32Array(),
};

/** The ids that are known keep their places, though labelling may since have filtered them out or moved them. */
function extended(known: Known, fresh: Known): Known {
  const seen = new Uint8Array(1 + known.ids.reduce((highest, id) => Math.max(highest, id), 0));
  for (const id of known.ids) seen[id] = 1;
  const joined = new Int32Array(known.ids.length + fresh.ids.length);
  joined.set(known.ids);
  let { length } = known.ids;
  for (const id of fresh.ids) if (id >= seen.length || seen[id] === 0) joined[length++] = id;
  const ids = joined.subarray(0, length);
  return { ids, total: fresh.ids.length === fresh.total ? ids.length : Math.max(known.total, ids.length + 1) };
}

async function arrange(projectId: number, arrangement: Arrangement): Promise<Arranged> {
  async function ask(limit: number): Promise<Known> {
    const response = await fetchMedia(mediaUrl('wall.arrange', { projectId, ...arrangement, limit }));
    const answer = new Int32Array(await response.arrayBuffer());
    return { total: answer[0], ids: answer.subarray(1) };
  }
  await inTurn(async () => {});
  const known = createStore(await ask(FIRST_LIMIT));
  let turn: Promise<unknown> = Promise.resolve();
  function reach(length: number): Promise<Int32Array> {
    const reached = turn.then(async () => {
      if (known.get().ids.length < Math.min(length, known.get().total)) {
        // Doubling keeps a long scroll to a few requests.
        known.set(extended(known.get(), await ask(2 ** Math.ceil(Math.log2(2 * length)))));
      }
      return known.get().ids;
    });
    turn = reached.catch(() => {});
    return reached;
  }
  return { known, reach };
}

/** The wall's ids. They hold still while labels change, until a new `round` is asked for. */
export function useArranged(projectId: number, arrangement: Arrangement, round: number): Arranged {
  const { data = UNARRANGED } = useQuery({
    queryKey: ['wall.arrange', projectId, arrangement, round],
    queryFn: () => arrange(projectId, arrangement),
    meta: { live: false },
    gcTime: 0,
    structuralSharing: false,
    placeholderData: keepPreviousData,
  });
  return data;
}
