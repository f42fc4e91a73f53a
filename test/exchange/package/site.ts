import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { operations } from '../../../src/main/api/operations.ts';
import { inputOf } from '../../../src/main/workspace/operation.ts';
import { listProjects } from '../../../src/main/workspace/projects.ts';
import { openServices } from '../../../src/main/workspace/services.ts';
import { Workspace } from '../../../src/main/workspace/workspace.ts';
import { UNWATCHED } from '../../../src/shared/task.ts';
import { scratchFolder } from '../../support/scratch.ts';

/** One factory's workspace for one test, with `person` at work. */
export function openSite(person = 'Ann', folder = scratchFolder()) {
  const services = openServices(new Workspace(folder, { create: true }));
  onTestFinished(() => services.close());
  const { workspace } = services;
  const operatorId = workspace.insert('operators', { name: person, role: 'engineer' });
  const context = { ...services, operatorId, ...UNWATCHED };
  const project = () => listProjects(workspace)[0];
  /** In its first project, unless the input names another. */
  const run = async (name: string, input: object = {}) =>
    operations[name].run(context, inputOf(operations[name], { projectId: project()?.id, ...input }));
  const column = (sql: string, ...values: unknown[]) =>
    workspace.all<object>(sql, ...values).map((row) => Object.values(row).join(' '));

  async function pack(): Promise<string> {
    return (await run('project.export', { out: join(scratchFolder(), 'p.leaflab') })).out;
  }
  return {
    workspace,
    context,
    project,
    run,
    column,
    pack,
    classId: (name: string) => project().classes.find((one) => one.name === name)?.id,
    take: async (from: string | { pack(): Promise<string> }, input = {}) =>
      run('project.import', { path: typeof from === 'string' ? from : await from.pack(), ...input }),
    /** Every row of every table but the log, which notes even an import that adds nothing. */
    dump: () =>
      column("SELECT name FROM pragma_table_list WHERE strict AND schema = 'main' AND name != 'logbook'").map(
        (table) => [table, workspace.all(`SELECT * FROM ${table}`)],
      ),
  };
}

export type Site = ReturnType<typeof openSite>;
