import { once } from 'node:events';
import { failureOf } from '../../shared/errors.ts';
import type { JobUpdate } from '../../shared/jobs.ts';
import { throttled } from '../../shared/task.ts';
import { log } from '../log.ts';
import { inputOf, type Operation } from '../workspace/operation.ts';
import { Workspace } from '../workspace/workspace.ts';
import type { JobOrder } from './jobRunner.ts';

/** The job's side of JobRunner: takes one order, reports on it, and ends the process. */
export async function serveJob(operations: Record<string, Operation>): Promise<void> {
  const [order] = (await once(process, 'message')) as [JobOrder];
  const cancel = new AbortController();
  process.on('message', () => cancel.abort());
  process.on('disconnect', () => process.exit(1));

  const { signal } = cancel;
  const outcome = await perform(operations[order.name], order, signal).then(
    (result): JobUpdate => ({ state: 'done', result }),
    (error): JobUpdate => {
      if (signal.aborted) return { state: 'cancelled' };
      log('Job %s failed:', order.name, error);
      return { state: 'failed', ...failureOf(error) };
    },
  );
  process.send?.(outcome, () => process.exit(0));
}

async function perform(operation: Operation, order: JobOrder, signal: AbortSignal): Promise<unknown> {
  const { folder, input, operatorId, windowId, remote } = order;
  const workspace = new Workspace(folder);
  try {
    const report = throttled((progress) => process.send?.({ state: 'running', progress } satisfies JobUpdate));
    const context = { workspace, operatorId, windowId, remote, signal, report };
    return await operation.run(context, inputOf(operation, input, context));
  } finally {
    workspace.close();
  }
}
