import { skipToken, useQuery } from '@tanstack/react-query';
import type { ObjectFacts } from '../../../main/labeling/objectFacts.ts';
import { call, type OutputOf } from '../../api/client.ts';
import { queryClient } from '../../api/queries.ts';
import { PieceIndex } from '../canvas/pieces.ts';
import { useHeldInput } from '../inputQueue.ts';

/** A capture, and the field that is being labelled. */
export type PicturePlace = Record<'projectId' | 'fieldId' | 'captureId', number>;

/** A capture as the canvas shows it. */
export interface Opened extends Omit<NonNullable<OutputOf<'label.open'>>, 'objects'> {
  facts: Map<number, ObjectFacts>;
  pieces: PieceIndex;
  parts: PieceIndex;
  /** By the part's id. */
  partClassIds: Map<number, number>;
}

/** An outline never changes, so only those that are new since the last answer are asked for. */
async function open(place: PicturePlace): Promise<Opened | null> {
  const answer = await call('label.open', place);
  if (!answer) return null;
  const { objects, ...others } = answer;
  const parts = answer.hasParts ? await call('parts.list', { captureId: place.captureId }) : [];
  const partClassIds = new Map(parts.map(({ id, partClassId }) => [id, partClassId]));
  const rest = { ...others, partClassIds, parts: new PieceIndex(parts) };
  const facts = new Map(objects.map((object) => [object.id, object]));
  const last = queryClient.getQueryData<Opened>(['label.open', place])?.pieces ?? new PieceIndex([]);
  const kept = last.among(facts.keys());
  if (kept.length === facts.size && kept.length === last.all.length) return { ...rest, facts, pieces: last };
  const known = new Set(kept.map(({ id }) => id));
  const added = await call('label.outlines', {
    captureId: place.captureId,
    ids: [...facts.keys()].filter((id) => !known.has(id)),
  });
  return { ...rest, facts, pieces: new PieceIndex([...kept, ...added].sort((a, b) => a.id - b.id)) };
}

/** Null if the project has no such capture. The last one stays on show while the next loads, and input waits for it. */
export function useOpened(
  projectId: number,
  fieldId: number,
  captureId: number | undefined,
): Opened | null | undefined {
  const { data, isLoading, isPlaceholderData } = useQuery({
    queryKey: ['label.open', { projectId, fieldId, captureId }],
    queryFn: captureId ? () => open({ projectId, fieldId, captureId }) : skipToken,
    placeholderData: (last) => (captureId && last) || undefined,
    structuralSharing: false,
    gcTime: 0,
  });
  useHeldInput(isLoading || isPlaceholderData);
  return data;
}

/** The capture as it is now. It asks for itself, since the query's own request may be from before the last edit. */
export async function reopen(place: PicturePlace): Promise<Opened | null | undefined> {
  const queryKey = ['label.open', place];
  await queryClient.cancelQueries({ queryKey });
  const old = queryClient.getQueryData<Opened>(queryKey);
  const opened = await open(place);
  const latest = queryClient.getQueryData<Opened>(queryKey);
  return old && latest === old ? queryClient.setQueryData<Opened | null>(queryKey, opened) : latest;
}
