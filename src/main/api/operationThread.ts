import { serveTasks, threadData } from '../threads.ts';
import { type Caller, inputOf, type Media } from '../workspace/operation.ts';
import { openServices } from '../workspace/services.ts';
import { Workspace } from '../workspace/workspace.ts';
import { operationsByName } from './operations.ts';

export interface WorkerRequest extends Caller {
  name: string;
  sent: unknown;
}

const services = openServices(new Workspace(threadData));

function run({ name, sent, ...caller }: WorkerRequest): unknown {
  const operation = operationsByName.get(name);
  if (!operation?.isSlow) throw new Error(`${name} cannot run in a worker`);
  const context = { ...services, ...caller };
  return operation.run(context, inputOf(operation, sent, context));
}

const tasks = {
  /** So that not even the writing of a long answer falls to the engine. */
  json: async (order: WorkerRequest): Promise<string> => JSON.stringify((await run(order)) ?? null),
  media: async (order: WorkerRequest): Promise<Media> => (await run(order)) as Media,
};
export type OperationTasks = typeof tasks;

export default serveTasks(tasks);
