import { onTestFinished } from 'vitest';
import { stationOperations } from '../../src/main/station/operations.ts';
import { createProject, findProject } from '../../src/main/workspace/projects.ts';
import { openServices } from '../../src/main/workspace/services.ts';
import { Workspace } from '../../src/main/workspace/workspace.ts';
import { parseInput } from '../../src/shared/validation.ts';
import { scratchFolder } from '../support/scratch.ts';

/** A project with a station profile, worked through its operations in this process. */
export async function openStation(
  settings: object,
  template: 'leaf-stalk' | 'tea-grade' | 'fresh-shoot' = 'fresh-shoot',
  folder = scratchFolder(),
) {
  const workspace = new Workspace(folder, { create: true });
  const events: [string, unknown][] = [];
  const services = openServices(workspace, (name, data) => events.push([name, data]));
  onTestFinished(services.close);
  const earlier = findProject(workspace, 'Tea');
  const project =
    earlier ??
    createProject(workspace, { name: 'Tea', template, subject: template === 'fresh-shoot' ? 'single' : undefined });
  // biome-ignore lint/suspicious/noExplicitAny: each operation has its own input and output.
  async function call(name: string, input: object = {}, caller: object = {}): Promise<any> {
    const operation = Object(stationOperations)[`station.${name}`];
    return operation.run(
      { ...services, operatorId: null, ...caller },
      parseInput(operation.input, { projectId: project.id, ...input }),
    );
  }
  if (!earlier)
    await call('addProfile', { name: 'Bench', settings: { camera: 'simulated', warmUpSeconds: 0, ...settings } });
  const poll = (order: object = {}) => call('poll', { order: { projectId: project.id, ...order } });
  return { workspace, project, events, call, poll, close: services.close };
}
