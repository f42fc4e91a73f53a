// A delivery whose end nobody saw: it was cancelled or cut off, or its process died. Only the sorter can tell.

import { text } from '../../shared/text.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { withdraw } from './delivery/deliver.ts';
import { closeDeployment, pendingDeployments } from './deployments.ts';
import type { Target } from './targets.ts';
import { sameLocation } from './transports/address.ts';
import { withConnection } from './transports/registry.ts';

const STOPPED = text(
  'It was stopped before the sorter took the model. The sorter is unchanged.',
  '分选机接收模型前已中止，分选机未作任何改动。',
);

/** Asks a sorter how such deliveries ended, and mends the history. They stay in doubt while it cannot be reached. */
export async function settlePending(workspace: Workspace, target: Target): Promise<void> {
  try {
    const doubts = pendingDeployments(workspace).filter(({ location }) => sameLocation(location, target.location));
    for (const { id, pending, outcome } of doubts) {
      const version = await withConnection(target, (connection) => withdraw(connection, pending));
      closeDeployment(workspace, id, {
        ...outcome,
        ...(version ? { state: 'delivered', version, error: undefined } : { state: 'cancelled', error: STOPPED }),
      });
    }
  } catch {
    // Whatever the caller asks of the sorter next meets the same fault, and reports it.
  }
}
