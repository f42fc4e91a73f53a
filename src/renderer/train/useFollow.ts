import { useLocation } from 'wouter';
import { call } from '../api/client.ts';
import { pathOf } from './runs/naming.ts';

/** Opens a run that a job has just made, unless the user has meanwhile gone to another screen. */
export function useFollow(): (runId: number | undefined) => Promise<void> {
  const [, navigate] = useLocation();
  return async (runId) => {
    const run = runId && (await call('runs.get', { runId }));
    if (run && window.location.hash.startsWith('#/train')) navigate(pathOf(run));
  };
}
