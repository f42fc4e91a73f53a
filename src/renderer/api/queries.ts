import {
  keepPreviousData,
  MutationCache,
  type Query,
  QueryCache,
  QueryClient,
  skipToken,
  type UseMutationResult,
  type UseQueryResult,
  useMutation,
  useQuery,
} from '@tanstack/react-query';
import { notifyFailure } from '../components/notices.ts';
import { call, EngineAway, type InputOf, type OperationName, type OutputOf, whileSending } from './client.ts';
import { onEngineEvent } from './events.ts';

/** Changes that arrive within this time cause one refresh. */
const GATHER_MS = 60;

export const queryClient = new QueryClient({
  // A lost engine is shown once, by the shell.
  queryCache: new QueryCache({ onError: (error) => error instanceof EngineAway || notifyFailure(error) }),
  mutationCache: new MutationCache({ onError: notifyFailure }),
  defaultOptions: {
    // The engine is on this computer or the lab's network, whatever the browser thinks of the internet.
    queries: { networkMode: 'always', retry: false, staleTime: Infinity },
    mutations: { networkMode: 'always' },
  },
});

// Queries that the engine's absence failed are asked again, live or not.
onEngineEvent('connected', () => queryClient.refetchQueries({ predicate: ({ state }) => state.status === 'error' }));

/** Whether a change that waits for its refresh was made by this person, and not by others in the lab. */
let gathered: { isOwn: boolean } | undefined;

function refresh(isOwn: boolean): void {
  const predicate = ({ meta }: Query): boolean => meta?.live !== false;
  // A first load runs on, and so does any load while others work, or a slow one would never end. Its answer may be
  // from before the change, so it is asked again.
  for (const { state, promise, queryKey } of queryClient
    .getQueryCache()
    .findAll({ predicate, fetchStatus: 'fetching' })) {
    if (isOwn && state.data !== undefined) continue;
    const again = (): Promise<void> =>
      queryClient.invalidateQueries({ queryKey, exact: true }, { cancelRefetch: false });
    promise?.then(
      () => setTimeout(again),
      () => {},
    );
  }
  void queryClient.invalidateQueries({ predicate }, { cancelRefetch: isOwn });
}

onEngineEvent<'others' | null>('changed', (by) => {
  if (!gathered) {
    setTimeout(() => {
      refresh(Boolean(gathered?.isOwn));
      gathered = undefined;
    }, GATHER_MS);
  }
  gathered = { isOwn: gathered?.isOwn || by === null };
});

interface QueryOptions {
  /** False for an answer too heavy to ask again after every change; its screen then keeps it current. */
  live?: boolean;
  /** Shows the last answer while a new input loads. */
  keepPrevious?: boolean;
}

/** A query's answer, under the key `[name, input]`, kept current as the workspace changes. A null input waits. */
export function useQueryOf<Name extends OperationName<'query'>>(
  name: Name,
  input: InputOf<Name> | null,
  { live = true, keepPrevious = false }: QueryOptions = {},
): UseQueryResult<OutputOf<Name>> {
  return useQuery<OutputOf<Name>>({
    queryKey: [name, input],
    queryFn: input === null ? skipToken : () => call(name, input),
    meta: { live },
    ...(!live && { gcTime: 0 }),
    ...(keepPrevious && { placeholderData: keepPreviousData }),
  });
}

/** A failure is shown without further code. */
export function useCommand<Name extends OperationName<'command'>>(
  name: Name,
): UseMutationResult<OutputOf<Name>, Error, InputOf<Name>> {
  return useMutation<OutputOf<Name>, Error, InputOf<Name>>({ mutationFn: (input) => whileSending(call(name, input)) });
}
