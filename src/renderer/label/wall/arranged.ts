import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { atom } from 'nanostores';
import type { ProjectField } from '../../../main/labeling/assist/assistant.ts';
import { CLASS_FIELD, type Field } from '../../../shared/fields.ts';
import type { WallFilter, WallOrder } from '../../../shared/labeling.ts';
import { fetchMedia, mediaUrl } from '../../api/client.ts';
import { useHeldInput } from '../inputQueue.ts';
import { type Arranged, pagesOf } from './pages.ts';

const FIRST_LIMIT = 1000;

export const UNARRANGED: Arranged = {
  known: atom({ ids: new Int32Array(), total: 0 }),
  reach: async () => new Int32Array(),
};

async function arrange(place: ProjectField, arrangement: Arrangement): Promise<Arranged> {
  async function ask(page: object): Promise<ArrayBuffer> {
    return (await fetchMedia(mediaUrl('wall.arrange', { ...place, ...arrangement, ...page }))).arrayBuffer();
  }
  return pagesOf(ask, FIRST_LIMIT);
}

function dependsOnField({ filter, order }: Arrangement): boolean {
  const { classId, state, source, operatorId } = filter;
  return Boolean(classId || state || source || operatorId) || ['doubt', 'confidence', 'number'].includes(order.by);
}

/** For another field than it was made in: a value that was chosen then goes on narrowing the wall, unless it is gone. */
export function carriedTo(field: Field, fields: Field[], arrangement: Arrangement): Arrangement {
  const { classId, where = [] } = arrangement.filter;
  const isIn = ({ classes }: Field, wanted: number): boolean => classes.some(({ id }) => id === wanted);
  const moved = classId && !isIn(field, classId) ? [{ classId }] : [];
  const kept = fields.flatMap((one) => [...moved, ...where].find((condition) => isIn(one, condition.classId)) ?? []);
  const losesOrder = arrangement.order.by === 'number' && field.kind !== 'number';
  if (moved.length === 0 && kept.length === where.length && !losesOrder) return arrangement;
  return {
    filter: { ...arrangement.filter, classId: moved.length > 0 ? undefined : classId, where: kept },
    order: losesOrder ? AS_ADDED : arrangement.order,
  };
}

/** The wall's ids. They hold still while labels change, until a new `round` is asked for. */
export function useArranged(labelled: ProjectField, arrangement: Arrangement, round: number): Arranged {
  const place = dependsOnField(arrangement) ? labelled : { ...labelled, fieldId: CLASS_FIELD };
  const {
    data = UNARRANGED,
    isLoading,
    isPlaceholderData,
  } = useQuery({
    queryKey: ['wall.arrange', place, arrangement, round],
    queryFn: () => arrange(place, arrangement),
    meta: { live: false },
    gcTime: 0,
    structuralSharing: false,
    placeholderData: keepPreviousData,
  });
  useHeldInput(isLoading || isPlaceholderData);
  return data;
}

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
