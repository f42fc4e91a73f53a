import { setTimeout as sleep } from 'node:timers/promises';
import type { Workspace } from '../../workspace/workspace.ts';

/** Other writers wait for a batch, and take their turn in the pause. */
const [BATCH_MS, PAUSE_MS] = [400, 25];

/** Does each of the steps within some transaction. A cancel or a kill keeps those that were committed. */
export async function inBatches(workspace: Workspace, steps: Generator<unknown>, signal: AbortSignal): Promise<void> {
  const isLastBatch = (): boolean => {
    const until = performance.now() + BATCH_MS;
    do if (steps.next().done) return true;
    while (performance.now() < until);
    return false;
  };
  try {
    signal.throwIfAborted();
    while (!workspace.transact(isLastBatch)) {
      await sleep(PAUSE_MS);
      signal.throwIfAborted();
    }
  } finally {
    steps.return(undefined);
  }
}
