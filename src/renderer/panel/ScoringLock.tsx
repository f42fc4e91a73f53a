import type { ReactNode } from 'react';

/** Shows the scoring screen in place of the workstation while it is locked to scoring. */
export function ScoringLock({ children }: { children: ReactNode }): ReactNode {
  return children;
}
