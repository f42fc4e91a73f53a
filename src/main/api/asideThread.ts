import { workerData } from 'node:worker_threads';
import { serveTasks } from '../thread.ts';
import { type Media, parseInput } from '../workspace/operation.ts';
import { openResidence } from '../workspace/residence.ts';
import { Workspace } from '../workspace/workspace.ts';
import { operationsByName } from './operations.ts';

export interface AsideOrder {
  name: string;
  sent: unknown;
  operatorId: number | null;
}

const residence = openResidence(new Workspace(workerData));

function run({ name, sent, operatorId }: AsideOrder): unknown {
  const operation = operationsByName.get(name);
  if (!operation?.isSlow) throw new Error(`${name} cannot run aside`);
  return operation.run({ ...residence, operatorId }, parseInput(operation.input, sent));
}

const tasks = {
  /** So that not even the writing of a long answer falls to the engine. */
  json: async (order: AsideOrder): Promise<string> => JSON.stringify((await run(order)) ?? null),
  media: async (order: AsideOrder): Promise<Media> => (await run(order)) as Media,
};
export type AsideTasks = typeof tasks;

export default serveTasks(tasks);
