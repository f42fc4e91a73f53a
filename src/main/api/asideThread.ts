import { workerData } from 'node:worker_threads';
import { serveTasks } from '../thread.ts';
import { parseInput } from '../workspace/operation.ts';
import { openResidence } from '../workspace/residence.ts';
import { Workspace } from '../workspace/workspace.ts';
import { operationsByName } from './operations.ts';

export interface AsideOrder {
  name: string;
  sent: unknown;
  operatorId: number | null;
}

const residence = openResidence(new Workspace(workerData));

const tasks = {
  /** Answers in JSON, so that not even the writing of a long answer falls to the engine. */
  async run({ name, sent, operatorId }: AsideOrder): Promise<string> {
    const operation = operationsByName.get(name);
    if (operation?.kind !== 'query' && operation?.kind !== 'command') throw new Error(`${name} cannot run aside`);
    const output = await operation.run({ ...residence, operatorId }, parseInput(operation.input, sent));
    return JSON.stringify(output ?? null);
  },
};
export type AsideTasks = typeof tasks;

export default serveTasks(tasks);
