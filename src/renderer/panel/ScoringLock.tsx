import { lazy, type ReactNode, Suspense, useEffect } from 'react';
import { useEngineEvent } from '../api/events.ts';
import { queryClient, useQueryOf } from '../api/queries.ts';
import { notice } from '../components/notices.ts';

const Bench = lazy(() => import('./scoring/Bench.tsx'));

/** Shows the scoring screen in place of the workstation while it is locked to scoring. */
export function ScoringLock({ children }: { children: ReactNode }): ReactNode {
  const { data: seats } = useQueryOf('scoring.state', {});
  const locked = Boolean(seats);
  // At once, or the other screens would refresh first and be refused.
  useEngineEvent('locked', () => queryClient.setQueryData(['scoring.state', {}], []));
  useEffect(() => {
    if (!locked) return;
    queryClient.removeQueries({ type: 'inactive' });
    notice.set(undefined);
  }, [locked]);

  if (seats === undefined) return null;
  return seats === null ? children : <Suspense>{<Bench seats={seats} />}</Suspense>;
}
